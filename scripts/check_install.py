"""Install netgame in a new environment, and play with that copy.

`wheel` is built from the files as they are; `git` has pip install the last commit.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from random import Random

from engines.registry import GAMES
from netgame.language import ENGLISH, codes, language
from netgame.ui.web.files import text_of
from scripts.environment import UV
from tests.support.programs import ROOT, Program, environment, play_out
from tests.support.sockets import PageSocket, fetch
from tests.support.terminal import Terminal

_LATE_IMPORTS = "import netgame, zeroconf, platformdirs, wcwidth; print(netgame.__file__)"


def install(way: str, folder: Path) -> Path:
    """Returns the new environment's folder of programs."""
    programs = folder / "venv/bin"
    run = partial(subprocess.run, check=True)
    if way == "wheel":
        uv = [str(UV), "--quiet"]
        run([*uv, "build", "--out-dir", folder, ROOT])
        run([*uv, "venv", "--python", sys.executable, programs.parent])
        run([*uv, "pip", "install", "--python", programs / "python", *folder.glob("*.whl")])
    else:
        run([sys.executable, "-m", "venv", programs.parent])
        run([programs / "pip", "install", "--quiet", f"git+{ROOT.as_uri()}"])
    return programs


def try_out(programs: Path, folder: Path) -> None:
    env = {"PYTHONPATH": "", "NETGAME_HOME": folder / "home", "NETGAME_NO_BROWSER": "1"}
    netgame = [str(programs / "netgame")]

    def output(*command: str | Path) -> str:
        return subprocess.check_output(command, env=environment(**env), text=True)

    def start(*arguments: object) -> Program:
        return Program(*arguments, "--password", "tea", command=netgame, env=env)

    assert Path(output(programs / "python", "-c", _LATE_IMPORTS)).is_relative_to(folder)
    for name, game in GAMES.items():
        assert output(*netgame, "rules", name).startswith(f"{game.title} ({game.setup().variant})")
    for code in codes():
        title = language(code).reader(GAMES["durak"].title)
        assert output(*netgame, "rules", "durak", "--lang", code).startswith(title), code

    with start("host", "basra", "--bind", "127.0.0.1", "--port", 0, "--ui", "web") as host:
        address = f"127.0.0.1:{host.expect('listening')['port']}"
        url = host.expect("web")["url"]
        assert "<title>netgame</title>" in fetch(url).text
        for file in (ROOT / "netgame/ui/web/static").iterdir():
            served = fetch(f"{url.rpartition('/')[0]}/static/{file.name}")
            assert served.text == text_of(file.name, ENGLISH), file.name
        with start("join", address) as guest, PageSocket(url) as page:
            for program in (host, guest):
                program.expect("state")
            assert play_out([host, guest], Random(1))["audited"]
            page.until(lambda shown: shown["status"]["mood"] == "over")

    phone = ["--seats", "human,web", "--bind", "127.0.0.1"]
    with Terminal("play", "mancala", *phone, command=netgame, env=env) as console:
        console.wait_for("Scan for seat 2", "█")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/check-install", description=__doc__)
    parser.add_argument("ways", nargs="+", choices=["wheel", "git"])
    for way in parser.parse_args().ways:
        with tempfile.TemporaryDirectory() as name:
            os.chdir(folder := Path(name).resolve())
            try_out(install(way, folder), folder)
            os.chdir(ROOT)
        print(
            f"Installed from {way}: it plays a networked game, shows the rules and serves the page."
        )


if __name__ == "__main__":
    main()
