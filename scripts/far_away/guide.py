"""The commands and settings that docs/tunnels.md gives, so that they are run as written."""

import re
import shlex
from textwrap import dedent

from tests.support.programs import ROOT

FORWARDED, SSH, HTTPS = "Forward a port", "Use a server with SSH", "Use HTTPS"
NEW_HOST = "Bring them back"


def block(heading: str, language: str) -> str:
    """Give all the code in one language from under a heading."""
    guide = (ROOT / "docs/tunnels.md").read_text(encoding="utf-8")
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#+ |\Z)", guide, re.MULTILINE | re.DOTALL)
    assert section, f"the guide has no heading {heading!r}"
    return "".join(map(dedent, re.findall(rf"```{language}\n(.*?)```", section[1], re.DOTALL)))


def arguments(heading: str, program: str) -> list[str]:
    """Give what follows these words in the first command under a heading that starts with them."""
    lines = block(heading, "sh").splitlines()
    command = next(line for line in lines if line.startswith(f"{program} "))
    return shlex.split(command.removeprefix(program))
