"""Hearts and Spades between real processes, with the rest of an evening."""

import json
from random import Random

from tests.engines.test_hearts import MIXED
from tests.support.programs import events_of, play_one, run, with_bots

ONE_DEAL = ("--rule", "target=0")


def seated(start_host, start, game, guests, *options):
    host = start_host("--name", "Ana", *ONE_DEAL, *options, game=game)
    programs = [host]
    for name in guests:
        programs.append(start("join", host.address, "--name", name))
        programs[-1].expect("joined")
    for program in programs:
        program.expect("state")
    return programs


def own_hand(program):
    return set(program.state["view"]["hands"][program.state["seat"]])


def replace_the_host(host, heir, *others):
    host.kill()
    heir.expect("link", where=lambda event: event["status"] == "lost")
    heir.send("takeover")
    for program in (heir, *others):
        program.expect("host")
    heir.send("standin")
    for program in others:
        program.expect("ask")
        program.send("yes")
    for program in (heir, *others):
        program.expect("standin")
        program.expect("state")


def test_hearts_goes_on_when_its_host_dies_in_the_pass_and_counts_in_the_standings(
    start_host, start
):
    programs = _, ben, cleo, dev = seated(start_host, start, "hearts", ["Ben", "Cleo", "Dev"])
    dealt, passes = [own_hand(p) for p in programs], [p.state["legal"][-1] for p in programs]
    given = [set(move.split()[1:]) for move in passes]
    for mover in (1, 2):
        programs[mover].send(passes[mover].lower())
        for program in programs:
            assert program.expect("move")["move"] == "pass"
            program.expect("state")
    assert own_hand(cleo) == dealt[2] - given[2] and cleo.state["to_move"] == [0, 3]
    replace_the_host(*programs)
    dev.send(passes[3])
    for program in (ben, cleo, dev):
        program.expect("state", where=lambda state: len(state["view"]["hands"][2]) == 13)
    assert own_hand(cleo) == dealt[2] - given[2] | given[1]
    assert own_hand(dev) == dealt[3] - given[3] | given[2]
    assert not any(f'"{card}"' in json.dumps(dev.seen("state")) for card in given[1] - {"2C"})

    over, *same = with_bots([ben, cleo, dev], Random(1))
    assert same == [over, over] and over["reason"] == "played" and sum(over["scores"]) in (26, 78)
    assert over["scores"] == ben.state["view"]["totals"]
    ben.send("standings")
    rows = ben.expect("room", where=lambda room: "chat" in room and room["standings"])["standings"]
    losses = {row["name"]: row["losses"] for row in rows}
    assert [losses[n] for n in ("Ben", "Cleo", "Dev")] == [s in over["losers"] for s in (1, 2, 3)]


def test_spades_goes_on_when_its_host_dies_in_the_bidding(start_host, start):
    seats = ("--seats", "human,remote,remote,bot")
    programs = _, ben, cleo = seated(start_host, start, "spades", ["Ben", "Cleo"], *seats)
    hands = [own_hand(program) for program in programs]
    for _ in range(2):
        play_one(programs, Random(3))
    bids = ben.state["view"]["bids"]
    replace_the_host(*programs)
    assert cleo.state["view"]["bids"] == bids and cleo.state["to_move"] == [2]
    assert [own_hand(program) for program in programs[1:]] == hands[1:]
    over, _ = with_bots([ben, cleo], Random(1))
    assert over["reason"] == "played" and over["scores"][:2] == over["scores"][2:]


def test_a_pass_is_undone_redone_replayed_and_reviewed_with_its_cards():
    options = ("hearts", "--deck", MIXED, "--seats", "human,bot,bot,bot", "--think", 0.01)
    lines = "pass 2S 3S 4S\nundo\nredo\nundo\npass 2H 3H 4H\nresign\nreview\n"
    played = run("play", *options, "--ui", "json", lines=lines, check=True)
    assert not events_of(played, "refused")
    [review] = events_of(played, "review")
    assert [each["move"] for each in review["moves"]] == ["pass 2H 3H 4H"]
    replayed = run("replay", review["id"], "--ui", "json", check=True)
    assert {event["move"] for event in events_of(replayed, "move")} == {"pass"}
    first, *_, last = (state["view"]["hands"] for state in events_of(replayed, "state"))
    assert {"2H", "3H", "4H"} <= {*first[0]} & {*last[1]} and "2S" in last[0]


def test_the_clock_passes_for_someone_who_is_too_slow(start):
    program = start("play", "hearts", "--seats", "human,bot,bot,bot", "--clock", 1)
    dealt = set(program.expect("state")["view"]["hands"][0])
    assert program.expect("timeout")["seat"] == 0 and program.expect("move")["move"] == "pass"
    program.expect("state", where=lambda state: len(state["view"]["hands"][0]) == 13)
    assert len(own_hand(program) - dealt) == 3
