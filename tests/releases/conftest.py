import pytest

from scripts.install_releases import program


@pytest.fixture
def old(release, tmp_path):
    """Options that make `start` run that release, with a data folder of its own."""
    if not program(release).exists():
        pytest.skip(f"release {release} is not installed: run scripts/install-releases")
    env = {"PYTHONPATH": "", "NETGAME_HOME": tmp_path / "old"}
    return {"command": [program(release)], "env": env}
