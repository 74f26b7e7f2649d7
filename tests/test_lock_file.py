"""Nobody needs a compiler: every locked package has a wheel for each system that it is used on."""

import tomllib

import pytest
from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

from tests.support.programs import ROOT

PACKAGES = tomllib.loads((ROOT / "uv.lock").read_text())["package"]
SYSTEMS = {
    "Windows": ("win32", "AMD64", ["win_amd64"]),
    "Linux": ("linux", "x86_64", [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 32)]),
    "Apple silicon": ("darwin", "arm64", list(tags.mac_platforms((14, 0), "arm64"))),
    "Intel Mac": ("darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
}


def needed(package, facts):
    for wanted in package.get("dependencies", []):
        if "marker" not in wanted or Marker(wanted["marker"]).evaluate(facts):
            [found] = [
                other
                for other in PACKAGES
                if other["name"] == wanted["name"]
                and wanted.get("version") in (None, other["version"])
            ]
            yield found
            yield from needed(found, facts)


@pytest.mark.parametrize("minor", [11, 12, 13, 14])
@pytest.mark.parametrize("system", SYSTEMS)
def test_every_dependency_has_a_wheel(system, minor):
    platform, machine, platforms = SYSTEMS[system]
    facts = {
        "sys_platform": platform,
        "platform_machine": machine,
        "python_version": f"3.{minor}",
        "python_full_version": f"3.{minor}.0",
    }
    usable = {
        *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
        *tags.compatible_tags((3, minor), platforms=platforms),
    }
    [netgame] = [package for package in PACKAGES if package["name"] == "netgame"]
    packages = list(needed(netgame, facts))
    assert {"pynacl", "cffi", "cryptography"} <= {package["name"] for package in packages}
    for package in packages:
        names = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
        assert any(parse_wheel_filename(name)[3] & usable for name in names), package["name"]
