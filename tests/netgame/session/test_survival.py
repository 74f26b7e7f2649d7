"""Stand-ins and new hosts, with real processes."""

import json
import signal
from random import Random

import pytest

from netgame.store.records import read_record
from tests.support.evening import people, score, together
from tests.support.games import SHORT_PACK
from tests.support.programs import Brisk, events_of, play_one, run, with_bots


@pytest.fixture
def table(start_host, start, tmp_path):
    """Ana hosts, and each has a data folder of their own. All have read the first state."""

    def table(game="durak", names=("Ben", "Cleo"), *options, guests=()):
        def home(name):
            return {"NETGAME_HOME": tmp_path / name}

        options += SHORT_PACK if game == "durak" else ()
        ana = start_host("--players", len(names) + 1, *options, game=game, env=home("Ana"))
        programs = [ana]
        for name in names:
            programs.append(start("join", ana.address, "--name", name, *guests, env=home(name)))
            programs[-1].expect("joined")
        for name, program in zip(["Ana", *names], programs, strict=True):
            program.env = home(name)
            program.expect("state")
        return programs

    return table


def hand(program):
    return program.state["view"]["hands"][program.state["seat"]]


def lose_host(host, *guests):
    host.kill()
    for guest in guests:
        guest.expect("link", status="lost")


def take_over(heir, name, *others):
    heir.send("takeover")
    for program in (heir, *others):
        program.expect("host", name=name)
    heir.address = f"127.0.0.1:{heir.expect('listening')['port']}"
    for program in others:
        program.send("say here")
        heir.expect("chat", text="here")


def finish_with_a_bot(programs, names):
    """The last of the named guests dies, and the others play on. Returns their `over`."""
    *staying, gone = programs
    play_one(programs, rng := Brisk(1))
    views, seat = [each.state["view"] for each in staying], len(names)
    gone.kill()
    staying[-1].expect("room", where=lambda room: people(room, "away")[names[-1]])
    staying[-1].send(f"Stand in  {names[-1].upper()} easy")
    for other in staying[:-1]:
        assert names[-1] in other.expect("ask", what="standin", seat=1)["detail"]
        other.send("yes")
    for program, view in zip(staying, views, strict=True):
        program.expect("answered", what="standin", accepted=True)
        program.expect("standin", seat=seat, bot="easy")
        assert program.expect("state")["view"] == view
    over, *others = with_bots(staying, rng)
    assert all(other == over for other in others)
    assert not over["audited"] and f"made by {names[-1]} before" in over["detail"]
    assert over.get("uncounted") == (None if seat in over["losers"] else [seat])
    assert score(staying[0]).get(names[-1]) == ((0, 0, 1) if seat in over["losers"] else None)
    return over


@pytest.mark.parametrize("game", ["basra", "bismarck"])
def test_someone_who_is_left_alone_keeps_their_hand_and_finishes_with_a_bot(table, game):
    finish_with_a_bot(table(game, ["Ben"], "--think", "0.01"), ["Ben"])


def test_those_who_stay_finish_with_a_bot_and_its_person_is_back_for_the_rematch(
    table, start, tmp_path
):
    names, seat = ["Ben", "Cleo"], 2
    *staying, gone = programs = table("durak", names, "--think", "0.01")
    over = finish_with_a_bot(programs, names)

    back = start("resume", env=gone.env)
    assert back.expect("over") == over and back.state["seat"] is None
    staying[0].expect("room", where=lambda room: people(room, "away")[names[-1]] is False)
    for program in staying:
        program.send("again")
    back.expect("standin", seat=seat, bot=None)
    assert all(back.expect("state", seat=seat)["view"]["hands"][seat])

    game_id, record = back.seen("joined")[0]["id"], tmp_path / "record.json"
    run("export", game_id, record, env=gone.env, check=True)
    assert json.loads(run("verify", record, "--json").stdout)["writer"] == names[-1]
    replay = run("replay", record, "--ui", "json")
    assert [event["bot"] for event in events_of(replay, "standin")] == ["easy", None]
    assert events_of(replay, "over")[0] == over


def test_in_mancala_a_person_has_the_seat_the_moment_they_return(table, start):
    ana, ben = table("mancala", ["Ben"], "--think", "0.01")
    ben.send("leave")
    assert ben.expect("standin", seat=1)["bot"] == "normal" and ben.wait() == 0
    ana.send("1")
    ana.expect("move", seat=1)
    ben = start("resume", env=ben.env)
    for program in (ana, ben):
        program.expect("standin", seat=1, bot=None)
    ben.expect("state", seat=1)
    ana.send("resign")
    assert ana.expect("over")["left"] == [1] and score(ana)["Ben"] == (0, 0, 1)


def test_someone_who_is_back_from_an_agreed_stand_in_by_the_end_has_the_win(table, start):
    ana, ben = table("mancala", ["Ben"])
    ben.kill()
    ana.expect("link", status="lost")
    ana.send("standin")
    ana.expect("standin", seat=1, bot="normal")
    start("resume", env=ben.env)
    ana.expect("standin", seat=1, bot=None)
    ana.send("resign")
    assert not {"uncounted", "left"} & ana.expect("over").keys() and score(ana)["Ben"] == (1, 0, 0)


def test_a_bots_win_is_nobodys_in_the_standings_the_stats_and_the_list_of_games(table):
    ana, ben = table("mancala", ["Ben"])
    ben.kill()
    ana.expect("link", status="lost")
    ana.send("standin")
    ana.expect("standin")
    ana.send("resign")
    over = ana.expect("over")
    assert (over["winners"], over["series"]) == ([1], [0, 0]) and "nobody's" in over["detail"]
    assert score(ana) == {"Ana": (0, 0, 1)}
    assert [row["name"] for row in json.loads(run("stats", "--json", env=ana.env).stdout)] == [
        "Ana"
    ]
    assert json.loads(run("games", "--json", env=ana.env).stdout)[0]["winners"] == []


def test_a_no_keeps_the_seat_and_so_does_coming_back(table, start):
    ana, ben, cleo = table()
    for line, reason in [
        ("standin", "Nobody is away"),
        ("standin Cleo", "Cleo is not away"),
        ("standin Cloe", "No player is called 'Cloe'"),
        ("standin Cleo tough", "no bot called 'tough'"),
        ("takeover", "Ana, the host, is here"),
        ("handover", "Only the host"),
    ]:
        ben.send(line)
        assert reason in ben.expect("refused")["reason"]
    cleo.kill()
    ana.expect("link", status="lost")
    ana.send("standin")
    ben.expect("ask")
    ben.send("no")
    ana.expect("answered", what="standin", accepted=False)
    ana.send("standin")
    ben.expect("ask")
    cleo = start("resume", env=cleo.env)
    ben.expect("answered", what="standin", accepted=False)
    assert all(cleo.expect("state")["view"]["hands"][2]) and not ana.seen("standin")


def test_a_missing_showdown_cannot_void_a_loss(table):
    ana, ben, cleo = table()
    cleo.process.send_signal(signal.SIGSTOP)
    ben.send("resign")
    cleo.kill()
    ben.expect("waiting", seats=[2])
    ben.send("standin")
    ana.expect("ask")
    ana.send("yes")
    over = ana.expect("over")
    assert (over["reason"], over["losers"], over["uncounted"]) == ("resigned", [1], [2])


def test_a_locked_evening_outlasts_three_hosts_and_the_first_comes_back_to_its_seat(table, start):
    password = ("--password", "sesame")
    ana, ben, cleo, dev = everyone = table(
        "durak", ["Ben", "Cleo", "Dev"], *password, guests=password
    )
    ana.send("say first", "resign")
    for program in everyone:
        program.expect("over")
    ana.send("next")
    together(everyone, "durak")
    play_one(everyone, rng := Random(2))
    first_hand = hand(ana)

    lose_host(ana, ben, cleo, dev)
    take_over(ben, "Ben", cleo, dev)
    ben.send("handover to cleo")
    for program in (ben, cleo, dev):
        program.expect("host", name="Cleo")
    cleo.expect("listening")
    assert "Connected to Ben, the new host." in [event["detail"] for event in dev.seen("link")]
    for program in (ben, dev):
        program.send("say moved")
        cleo.expect("chat", text="moved")
    lose_host(cleo, ben, dev)
    dev.send("takeover")
    assert "Waiting up to 10 s for Ana and Ben" in dev.expect("remark")["text"]
    ana = start("resume", env=ana.env)
    for program in (dev, ben, ana):
        program.expect("host", name="Dev")
    dev.address = f"127.0.0.1:{dev.expect('listening')['port']}"
    cleo = start("resume", env=cleo.env)
    cleo.expect("host", name="Dev")
    everyone = [dev, ana, ben, cleo]
    for program in everyone:
        program.send("say back", "state")
    for _ in everyone[1:]:
        dev.expect("chat", text="back")
    ben.send("resign")
    for program in everyone:
        assert program.expect("over")["audited"]
    assert [state["view"]["hands"][0] for state in ana.seen("state")[:2]] == [first_hand] * 2

    dev.send("next podkidnoy cards=24")
    assert together(everyone, "durak")[0]["variant"] == "podkidnoy"
    play_one(everyone, rng)
    assert score(ana) == {"Ana": (1, 0, 1), "Ben": (1, 0, 1), "Cleo": (2, 0, 0), "Dev": (2, 0, 0)}
    eli = start("join", dev.address, "--wait", "--name", "Eli", *password)
    assert eli.expect("chat")["text"] == "first"


def test_a_pending_move_lands_once_at_the_new_host(table):
    ana, ben = table("mancala", ["Ben"], "--think", "0.01")
    while ben.state["to_move"] != [1]:
        play_one([ana, ben], Random(1))
    lose_host(ana, ben)
    ben.send(move := ben.state["legal"][0], "takeover", "standin")
    ben.expect("pending", input=move)
    ben.expect("host", name="Ben")
    assert ben.expect("listening")["port"] == ana.port
    ben.expect("move", seat=1, move=move)
    ben.expect("standin", seat=0)
    ben.expect("state", to_move=[1])
    [over] = with_bots([ben], Random(1))
    assert over["reason"] == "played"


def test_a_host_that_dozed_sets_its_move_aside_and_carries_on_as_a_guest(
    start_host, start, tmp_path
):
    ana = start_host(env={"NETGAME_HOME": tmp_path / "Ana"})
    ben = start("join", ana.address, "--name", "Ben")
    for program in (ana, ben):
        program.expect("state")
    ben.kill()
    ana.expect("link", status="lost")
    ana.send("2")
    ana.expect("move")
    ana.process.send_signal(signal.SIGSTOP)
    ben = start("resume")
    ben.expect("link", status="lost")
    take_over(ben, "Ben")
    assert ben.address != ana.address
    ana.process.send_signal(signal.SIGCONT)
    told = ana.expect("remark", where=lambda remark: "set aside" in remark["text"])["text"]
    assert "1 move that you saw was set aside: 1. You sowed" in told
    kept = ana.expect("remark", where=lambda remark: "is kept in" in remark["text"])["text"]
    ana.expect("host", name="Ben")
    assert ana.expect("state")["to_move"] == [0]
    report = json.loads(run("verify", kept.rpartition(" in ")[2], "--json").stdout)
    assert report["ok"] and "set aside after a takeover" in report["note"]
    ben.send("state")
    ben.expect("state")
    ana.send("3")
    ben.expect("move", seat=0, move="3")


def test_a_host_that_leaves_hands_on_the_table_and_its_seat(table, start):
    ana, ben, cleo = table("crazy-eights", ["Ben", "Cleo"], "--think", "0.01")
    hands = [hand(ben), hand(cleo)]
    ana.send("leave")
    assert ana.wait() == 0
    for program in (ben, cleo):
        program.expect("host", name="Ben")
        program.expect("standin", seat=0)
        program.expect("state")
    assert [hand(ben), hand(cleo)] == hands
    with_bots([ben, cleo], Brisk(1))
    ben.send("next mancala")
    together([ben, cleo], "mancala")
    ana = start("resume", env=ana.env)
    ana.expect("over")
    assert ana.expect("joined", game="mancala")["seats"] == []


def test_a_lobby_is_handed_over_and_filled_by_its_new_host(start_host, start):
    ana = start_host("--seats", "human,remote,bot,remote", *SHORT_PACK, game="durak")
    ben = start("join", ana.address, "--name", "Ben")
    ben.expect("joined")
    ana.send("handover")
    ben.expect("host", name="Ben")
    address = f"127.0.0.1:{ben.expect('listening')['port']}"
    ana.send("handover")
    assert "Only the host" in ana.expect("refused")["reason"]
    cleo = start("join", address, "--name", "Cleo")
    for program in (ana, ben, cleo):
        assert program.expect("state")["names"] == ["Ana", "Ben", "Basil", "Cleo"]


def test_a_new_table_is_in_the_present_format(table, tmp_path):
    programs = table("mancala", ["Ben"])
    play_one(programs, Random(1))
    run("export", programs[0].seen("joined")[0]["id"], tmp_path / "r.json", env=programs[0].env)
    assert read_record(tmp_path / "r.json").log.match.log_format == 3
