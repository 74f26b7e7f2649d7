"""This release beside each earlier one, as scripts/install-releases installed it."""

import subprocess
from random import Random

import pytest

from protocol.version import RELEASE
from scripts.install_releases import COMMITS, program
from tests.support.programs import ROOT, environment, play_one, play_out, run

each_release = pytest.mark.parametrize("release", COMMITS)


@pytest.fixture
def old(release, tmp_path):
    """Options that make `start` run that release, with a data folder of its own."""
    if not program(release).exists():
        pytest.skip(f"release {release} is not installed: run scripts/install-releases")
    env = {"PYTHONPATH": "", "NETGAME_HOME": tmp_path / "old"}
    return {"command": [program(release)], "env": env}


@each_release
def test_it_is_the_old_release_that_runs(old):
    [command] = old["command"]
    said = subprocess.check_output([command, "--version"], env=environment(**old["env"]), cwd=ROOT)
    assert said.decode().split() == ["netgame", command.parents[2].name]


def sit_down(*programs):
    for each in programs:
        each.expect("state")
    return list(programs)


@each_release
@pytest.mark.parametrize("password", [[], ["--password", "sesame"]], ids=["open", "locked"])
def test_an_old_guest_and_its_host_are_both_told_who_should_upgrade(
    old, release, password, start_host, start
):
    host = start_host(*password)
    message = start("join", host.address, *password, **old).expect("error")["message"]
    remark = host.expect("remark")["text"]
    assert "You should upgrade" in message and "They should upgrade" in remark
    assert all(release in text and RELEASE in text for text in (message, remark))


@each_release
@pytest.mark.parametrize("password", [[], ["--password", "sesame"]], ids=["open", "locked"])
def test_an_old_host_and_its_guest_are_both_told_who_should_upgrade(
    old, release, password, start_host, start
):
    host = start_host(*password, **old)
    message = start("join", host.address, *password).expect("error")["message"]
    remark = host.expect("remark")["text"]
    assert "The host should upgrade" in message and "You should upgrade" in remark
    assert all(release in text and RELEASE in text for text in (message, remark))


@each_release
def test_both_old_stores_are_resumed_in_mid_deal(old, start_host, start, tmp_path):
    bens = {**old, "env": old["env"] | {"NETGAME_HOME": tmp_path / "ben"}}
    host = start_host("--players", 2, game="durak", **old)
    programs = sit_down(host, start("join", host.address, "--name", "Ben", **bens))
    for _ in range(5):
        play_one(programs, Random(1))
    for each in programs:
        each.kill()
    resumed = []
    for was, options in zip(programs, (old, bens), strict=True):
        resumed.append(start("resume", env={"NETGAME_HOME": options["env"]["NETGAME_HOME"]}))
        assert resumed[-1].expect("state") == was.state
    assert play_out(resumed, Random(1))["audited"]


@each_release
def test_an_old_release_says_to_upgrade_for_a_new_export(old, start_host, start, tmp_path):
    ana = start_host()
    ben = start("join", ana.address, "--name", "Ben")
    play_one(sit_down(ana, ben), Random(1))
    run("export", ana.seen("joined")[0]["id"], path := tmp_path / "game.json", check=True)
    command, env = [*old["command"], "verify", path], environment(**old["env"])
    verified = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert "Upgrade netgame" in verified.stderr
