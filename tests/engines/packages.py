"""Other people's packages, laid out as pip would install them."""

import re
import tomllib
from pathlib import Path

from tests.support.programs import ROOT

_PAGE = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
TRICKS_WHIST, JSON_BOT = re.findall(r"```python\n(.*?)```", _PAGE, re.S)
_PROJECT = tomllib.loads(re.findall(r"```toml\n(.*?)```", _PAGE, re.S)[0])
WHIST = Path(__file__).with_name("whist_by_hand.py").read_text(encoding="utf-8")
MATCHES = Path(__file__).with_name("matches.py").read_text(encoding="utf-8")


def install(site, module, source, entry_points):
    """Returns the environment in which a program finds the package."""
    info = site / f"{module}-1.dist-info"
    info.mkdir(parents=True)
    (site / f"{module}.py").write_text(source, encoding="utf-8")
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {module}\nVersion: 1\n")
    lines = []
    for group, points in entry_points.items():
        lines += [f"[{group}]", *(f"{name} = {place}" for name, place in points.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))
    return {"PYTHONPATH": f"{ROOT}:{site}"}


def install_whist(site, source=WHIST):
    """Install the package that the manual of release 0.2.0 had."""
    points = {
        "netgame.games": {"german-whist": "whist:WHIST"},
        "netgame.bots": {"german-whist.thrifty": "whist:thrifty"},
    }
    return install(site, "whist", source, points)


def install_tricks_whist(site, source=TRICKS_WHIST):
    """Install the package in docs/extending.md."""
    [module] = _PROJECT["tool"]["setuptools"]["py-modules"]
    return install(site, module, source, _PROJECT["project"]["entry-points"])
