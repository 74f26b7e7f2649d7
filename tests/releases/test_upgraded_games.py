"""What a real earlier release left unfinished goes on to the end, once everyone has upgraded."""

import json
from random import Random

import pytest
from websockets.sync.client import connect as plain_socket

from scripts.install_releases import COMMITS
from tests.support.evening import finish, people, score, together
from tests.support.games import SHORT_PACK
from tests.support.programs import Brisk, play_one, play_out, run, with_bots
from tests.support.sockets import FEEDS, PageSocket, beside

each_release = pytest.mark.parametrize("release", COMMITS)
with_rooms = pytest.mark.parametrize("release", ["0.2.0"])
"""0.1.0 had no rooms, doors, stand-ins or changes of host."""


@pytest.fixture
def old_table(old, release, start_host, start, tmp_path):
    """Ana hosts with the old release, and each person has a data folder of their own."""

    def old_table(game, names, *options, password=(), waiting=()):
        def own(name):
            return old | {"env": old["env"] | {"NETGAME_HOME": tmp_path / name}}

        if game == "durak":  # 0.1.0 had no rule for the size of the pack.
            options += ("--variant", "podkidnoy") if release == "0.1.0" else SHORT_PACK
        programs = [ana := start_host(*options, *password, game=game, **own("Ana"))]
        for name in names:
            how = [*password, "--wait"] if name in waiting else password
            programs.append(start("join", ana.address, "--name", name, *how, **own(name)))
            programs[-1].expect("joined")
        for name, program in zip(["Ana", *names], programs, strict=True):
            program.env = {"NETGAME_HOME": tmp_path / name}
        return programs

    return old_table


@pytest.fixture
def old_page(cleanup):
    """Open a page's socket as those releases had it: unsealed, with the token in its path."""

    def old_page(url, device):
        page, origin = PageSocket.__new__(PageSocket), url.rpartition("/")[0]
        opening = plain_socket(
            f"ws{url[4:]}/socket?{device}", origin=origin, proxy=None, max_queue=None
        )
        page.socket, page.frames = cleanup.enter_context(opening), []
        page.state = {name: [] for name in FEEDS}
        return page

    return old_page


@pytest.fixture
def upgrade(start):
    """Kill them all, and resume each with this release, in order."""

    def upgrade(*programs):
        for program in programs:
            program.kill()
        resumed = [start("resume", env=program.env) for program in programs]
        for was, now in zip(programs, resumed, strict=True):
            now.env = was.env
        return resumed

    return upgrade


def play_some(programs, moves=3):
    for program in programs:
        program.expect("state")
    for _ in range(moves):
        play_one(programs, Random(1))


def meet(programs, before):
    """Each shows the state that it had, and is heard by the first."""
    for number, (program, was) in enumerate(zip(programs, before, strict=True)):
        assert program.expect("state") == was.state
        program.send(f"say {number}")
    heard = {
        programs[0].expect("chat", where=lambda e: e["text"].isdigit())["text"] for _ in before
    }
    assert len(heard) == len(programs)


def assert_verified(program, path):
    run("export", program.seen("joined")[-1]["id"], path, env=program.env, check=True)
    assert json.loads(run("verify", path, "--json").stdout)["ok"]


@each_release
@pytest.mark.parametrize("game", ["mancala", "durak"])
def test_a_game_goes_on_to_the_end_and_the_room_to_another(old_table, upgrade, game, tmp_path):
    play_some(before := old_table(game, ["Ben"], "--players", 2), 5)
    meet(programs := upgrade(*before), before)
    assert play_out(programs, Brisk(1)).get("audited", game == "mancala")
    assert_verified(programs[1], tmp_path / "game.json")
    programs[0].send("next kalah")
    together(programs, "mancala")
    assert [sum(row) for row in score(programs[1]).values()] == [1, 1]


@each_release
def test_a_lobby_fills_after_the_upgrade(old_table, upgrade, start):
    ana, ben = upgrade(*old_table("durak", ["Ben"], "--players", 3))
    cleo = start("join", f"127.0.0.1:{ana.expect('listening')['port']}", "--name", "Cleo")
    play_some([ana, ben, cleo])
    assert ana.state["names"] == ["Ana", "Ben", "Cleo"]


@each_release
def test_at_a_locked_table_members_come_back_by_key_and_a_newcomer_knocks(
    old_table, upgrade, start
):
    play_some(before := old_table("mancala", ["Ben"], password=("--password", "sesame")))
    ana, ben = upgrade(*before)
    address = f"127.0.0.1:{ana.expect('listening')['port']}"
    meet([ana, ben], before)
    assert not ana.seen("ask")
    cleo = start("join", address, "--watch", "--name", "Cleo")
    ask = ana.expect("ask", what="admit", name="Cleo")
    assert cleo.expect("knocking")["code"] == ask["code"] and not cleo.seen("joined")
    ana.send("yes")
    cleo.expect("state")
    assert play_out([ana, ben, cleo], Random(1))["reason"] == "played"


def play_out_with_phone(programs, phone):
    rng, host = Brisk(1), programs[0]
    while host.state["to_move"]:
        if any(program.state["seat"] in program.state["to_move"] for program in programs):
            play_one(programs, rng)
            continue
        choices = phone.reach(host.state)["layout"]["choices"]
        move = rng.choice([choice["move"] for choice in choices if not choice["risky"]])
        assert phone.type(move) == {"moved": True}
        for program in programs:
            program.expect("state")
    phone.until(lambda page: page["status"]["mood"] == "over")
    return host.expect("over")


def hand_on(phone, state):
    return phone.reach(state)["layout"]["seats"][phone.state["people"][0]]["hand"]


@each_release
def test_a_phone_has_its_cards_at_its_new_link_and_plays_to_the_end(
    old_table, upgrade, connect, old_page
):
    before = old_table("durak", ["Ben"], "--seats", "human,remote,web")
    url = before[0].expect("web")["url"]
    phone = old_page(url, "cleo").sit("Cleo")
    play_some(before, 0)
    hand = hand_on(phone, before[0].state)
    ana, ben = upgrade(*before)
    again = ana.expect("web")["url"]
    meet([ana, ben], before)
    phone = connect(again, device="cleo")
    assert hand_on(phone, ana.state) == hand
    assert play_out_with_phone([ana, ben], phone)["audited"]


@with_rooms
def test_a_phone_that_came_by_the_door_scans_again_and_plays_to_the_end(
    old_table, upgrade, connect, old_page
):
    [was] = old_table("durak", [], "--players", 2, "--door")
    door = was.expect("door")["url"]
    token = old_page(door, "cleo").ask("sit", name="Cleo")["go"]
    phone = old_page(f"{door.rpartition('/')[0]}/{token}", "cleo")
    hand = hand_on(phone, was.expect("state"))
    [ana] = upgrade(was)
    door = ana.expect("door")["url"]
    page = connect(door, device="cleo")
    page.ask("sit", name="Cleo")
    ana.send(f"yes {ana.expect('ask', what='reclaim')['id']}")
    while "go" not in (message := page.read()):
        pass
    phone = connect(beside(door, message["go"]), device="cleo")
    assert hand_on(phone, ana.state or ana.expect("state")) == hand
    assert play_out_with_phone([ana], phone)["audited"]


@with_rooms
def test_a_stand_in_plays_on_and_its_person_comes_back_for_the_result(old_table, upgrade):
    ana, ben, cleo = old_table("durak", ["Ben", "Cleo"], "--players", 3, "--think", 0.01)
    play_some([ana, ben, cleo])
    cleo.kill()
    ana.expect("link", status="lost")
    ana.send("standin")
    ben.expect("ask", what="standin")
    ben.send("yes")
    for program in (ana, ben):
        program.expect("standin", seat=2)
        program.expect("state")
    ana, ben = upgrade(ana, ben)
    for program in (ana, ben):
        assert program.expect("standin", seat=2)["bot"]
        program.expect("state")
    over, other = with_bots([ana, ben], Brisk(1))
    assert over == other and over["reason"] == "played"
    [cleo] = upgrade(cleo)
    assert cleo.expect("over") == over


@with_rooms
@pytest.mark.parametrize("password", [(), ("--password", "sesame")], ids=["open", "locked"])
def test_a_room_at_its_third_table_keeps_its_score_and_whoever_is_waiting(
    old_table, upgrade, password
):
    before = old_table("mancala", ["Ben", "Cleo"], password=password, waiting=["Cleo"])
    play_some(before, 0)
    for _ in range(2):
        finish(before[1], before[0], before[2])
        before[0].send("next mancala with Ana, Ben")
        together(before, "mancala")
    play_one(before, Random(1))
    standings = score(before[0])
    meet(programs := upgrade(*before), before)
    assert score(programs[2]) == standings and standings["Ben"] == (0, 0, 2)
    play_out(programs, Random(1))
    programs[0].send("next")
    together(programs, "mancala")
    assert "Cleo" in programs[0].state["names"]
    assert sum(score(programs[1])["Ben"]) == 3


@with_rooms
def test_a_guest_that_was_left_a_table_behind_completes_its_game_and_catches_up(old_table, upgrade):
    play_some(before := old_table("mancala", ["Ben"]))
    ana, ben = before
    ben.kill()
    ana.send("resign", "next kalah with Ana, bot")
    present = ana.expect("joined", variant="kalah")["id"]
    ana, ben = upgrade(ana, ben)
    assert ben.expect("over")["winners"] == [1]
    ben.expect("joined", id=present)
    ana.expect("room", where=lambda room: people(room, "away").get("Ben") is False)


@with_rooms
@pytest.mark.parametrize("how", ["takeover", "handover", "takeover, unknown to the old host"])
def test_a_table_that_had_changed_host_goes_on_under_the_new_one(
    old, old_table, upgrade, start, how, tmp_path
):
    play_some(before := old_table("durak", ["Ben", "Cleo"], "--players", 3))
    ana, ben, cleo = before
    if how == "handover":
        ana.send("handover to Ben")
    else:
        ana.kill()
        for guest in (ben, cleo):
            guest.expect("link", status="lost")
        ben.send("takeover")
    for program in (ben, cleo):
        program.expect("host", name="Ben")
    if how == "takeover":
        ana, env = start("resume", command=old["command"], env=old["env"] | ana.env), ana.env
        ana.env = env
    if "unknown" not in how:
        ana.expect("host", name="Ben")
    cleo.send("say here")
    ben.expect("chat", text="here")

    ben, cleo = upgrade(ben, cleo)
    cleo.send("say again")
    ben.expect("chat", text="again")
    [ana] = upgrade(ana)
    ana.send("say back")
    ben.expect("chat", text="back")
    programs = [ana, ben, cleo]
    for program, was in zip(programs, before, strict=True):
        program.send("say ready", "state")
        program.expect("chat", text="ready", name=was.state["names"][was.state["seat"]])
        assert program.expect("state")["view"] == was.state["view"]
    if "unknown" in how:  # The hardest case plays to the end. An audit opens every hand anyway.
        assert play_out(programs, Brisk(1))["audited"]
    else:
        for _ in range(3):
            play_one(programs, Brisk(1))
        cleo.send("resign")
        assert all(program.expect("over")["audited"] for program in programs)
    assert_verified(ana, tmp_path / "game.json")
    ben.send("next mancala")
    together(programs, "mancala")
