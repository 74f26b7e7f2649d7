"""This release beside each earlier one, as scripts/install-releases installed it."""

import subprocess
from random import Random

import pytest

from protocol.version import RELEASE
from scripts.install_releases import COMMITS
from tests.support.programs import ROOT, environment, play_one, run

each_release = pytest.mark.parametrize("release", COMMITS)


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
@pytest.mark.parametrize("upgraded", ["host", "guest"])
def test_when_only_one_end_of_a_saved_game_has_upgraded_both_are_told(
    old, release, upgraded, start_host, start, tmp_path
):
    ends = {"host": old, "guest": old | {"env": old["env"] | {"NETGAME_HOME": tmp_path / "ben"}}}
    host = start_host(**ends["host"])
    for each in sit_down(host, start("join", host.address, **ends["guest"])):
        each.kill()
    ends[upgraded] = {"env": {"NETGAME_HOME": ends[upgraded]["env"]["NETGAME_HOME"]}}
    host = start("resume", **ends["host"])
    host.expect("listening")
    guest = start("resume", **ends["guest"])
    told = guest.expect("error", "link", where=lambda event: "upgrade" in str(event))
    words, remark = told.get("message") or told["detail"], host.expect("remark")["text"]
    assert (RELEASE if upgraded == "host" else release) in words and release in remark
    is_guest_told, is_host_told = ("you should upgrade" in text.lower() for text in (words, remark))
    assert (is_guest_told, is_host_told) == (upgraded == "host", upgraded == "guest")


@each_release
def test_an_old_release_says_to_upgrade_for_a_new_export(old, start_host, start, tmp_path):
    ana = start_host()
    ben = start("join", ana.address, "--name", "Ben")
    play_one(sit_down(ana, ben), Random(1))
    run("export", ana.seen("joined")[0]["id"], path := tmp_path / "game.json", check=True)
    command, env = [*old["command"], "verify", path], environment(**old["env"])
    verified = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert "Upgrade netgame" in verified.stderr
