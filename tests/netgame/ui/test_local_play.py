"""One process, through the JSON lines and the plain front end."""

import json
import os
import select
import signal
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from engines.registry import GAMES
from netgame.ui.jsonlines import event_line
from tests.engines.test_mancala import PERFECT
from tests.support.programs import NETGAME, environment, events_of, run

HOT_SEAT = ("--seats", "human:Ana,human:Ben")


def play(*args, lines=""):
    result = run("play", "mancala", "--ui", "json", *args, lines=lines)
    assert (result.returncode, result.stderr) == (0, "")
    return result


def views(result):
    return [state["view"] for state in events_of(result, "state")]


def test_a_whole_game_from_a_pipe():
    game = PERFECT["games"][-1]
    events = events_of(play(*HOT_SEAT, lines="".join(f"{cup}\r\n" for cup in game["line"])))
    kinds = [event["event"] for event in events]
    assert kinds == ["joined", "state", *["move", "state"] * len(game["line"]), "over", "room"]
    assert events[0]["seats"] == [0, 1]
    last, over = events[-3:-1]
    assert (last["to_move"], last["legal"], last["view"]["stores"]) == ([], [], [29, 19])
    assert over == {
        "event": "over",
        "seq": last["seq"],
        "digest": last["digest"],
        "winners": [0],
        "losers": [1],
        "scores": [29, 19],
        "reason": "played",
        "audited": True,
        "blamed": [],
        "series": [1, 0],
        "detail": "Ana won 29-19. Well played, Ana!",
    }


def test_the_state_is_for_whoever_is_to_move():
    result = play(
        *HOT_SEAT, "--variant", "kalah", "--rule", "cups=3", "--rule", "beads=2", lines="3"
    )
    assert events_of(result, "joined")[0]["variant"] == "kalah"
    state = events_of(result, "state")[-1]
    assert (state["seat"], state["to_move"], state["legal"]) == (1, [1], ["1", "2", "3"])
    assert state["view"] == {"cups": [[2, 2, 0], [3, 2, 2]], "stores": [1, 0]}


def test_bots_play_to_the_end_with_no_input_and_a_seed_repeats_the_game():
    first, second, other = (play("--seats", "bot,bot:random", "--seed", n) for n in (1, 1, 2))
    assert views(first) == views(second) != views(other)
    assert sum(events_of(first, "over")[0]["scores"]) == 48


def test_each_line_waits_for_the_bots_reply():
    result = play("--seed", 1, lines="1\nstate\n")
    *_, after_reply, repeated = events_of(result, "state")
    assert after_reply == repeated and repeated["to_move"] == [0]


def test_refused_lines_change_nothing():
    bad = ["7", "x", "undo", "redo", "yes", "go", "again", "say", "@9 1", "\x00\x1b", "1" * 100_000]
    result = play(*HOT_SEAT, lines="\n".join([*bad, "", "state"]))
    assert [e["input"][:9] for e in events_of(result, "refused")] == [line[:9] for line in bad]
    first, again = events_of(result, "state")
    assert first == again


def test_a_move_that_answers_an_old_state_is_refused():
    result = play(*HOT_SEAT, lines="@1 3\n@1 1\n@2 1\n")
    assert [event["move"] for event in events_of(result, "move")] == ["3", "1"]
    [refused] = events_of(result, "refused")
    assert refused["input"] == "@1 1" and "Too late" in refused["reason"]


def test_undo_and_redo_go_all_the_way_and_reopen_a_finished_game():
    line = [str(cup) for cup in PERFECT["games"][-1]["line"]]
    result = play(*HOT_SEAT, lines="\n".join([*line, "undo", "undo all", "redo 2", "redo all"]))
    seen = views(result)
    assert seen[-4:] == [seen[len(line) - 1], seen[0], seen[2], seen[len(line)]]
    assert len(events_of(result, "move")) == len(line) and len(events_of(result, "over")) == 2


def test_after_undo_all_a_bot_waits_for_go():
    waiting = play("--seats", "bot,human", "--seed", 3, lines="undo all\nstate\n")
    assert views(waiting)[-2:] == [views(waiting)[0]] * 2
    going = play("--seats", "bot,human", "--seed", 3, lines="undo all\ngo\n")
    assert len(events_of(going, "move")) == 2 * len(events_of(waiting, "move"))


def test_resigning_loses_and_a_rematch_moves_the_first_seat_on():
    result = play(*HOT_SEAT, lines="1\nresign\nagain\n")
    [over] = events_of(result, "over")
    assert (over["reason"], over["winners"], over["losers"]) == ("resigned", [0], [1])
    assert (
        events_of(result, "state")[-1]["to_move"] == [1] and views(result)[-1] == views(result)[0]
    )


def test_nothing_is_read_after_quit():
    assert not events_of(play(*HOT_SEAT, lines="quit\n1\n"), "move")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_quits_with_the_game_saved(start, number):
    program = start("play", "mancala", *HOT_SEAT)
    program.send("1")
    state = program.expect("state", seq=2)
    program.process.send_signal(number)
    assert program.wait() == 0
    assert start("resume").expect("state") == state


def test_a_reader_that_goes_away_is_no_error():
    command = [*NETGAME, "play", "mancala", "--ui", "json", *HOT_SEAT]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, env=environment(), **pipes) as process:
        assert json.loads(process.stdout.readline())["event"] == "joined"
        process.stdout.close()
        assert process.communicate(b"1\n", timeout=30)[1] == b""
    assert process.returncode == 0


def test_output_that_cannot_be_written_is_a_failure():
    with Path("/dev/full").open("w") as full:
        command = [*NETGAME, "play", "mancala", "--ui", "json"]
        result = subprocess.run(command, env=environment(), stdout=full, stderr=subprocess.PIPE)
    assert result.returncode == 1 and b"Could not write" in result.stderr


def test_a_signal_quits_even_while_nothing_reads_the_output():
    reader, writer = os.pipe()
    command = [*NETGAME, "play", "mancala", "--ui", "json"]
    with subprocess.Popen(
        command, env=environment(), stdin=subprocess.PIPE, stdout=writer
    ) as process:
        process.stdin.write(b"state\n" * 2000)
        process.stdin.flush()
        while select.select([], [writer], [], 0)[1]:
            select.select([reader], [], [], 1)
        while True:  # The first signal may come just before the write that sticks.
            process.terminate()
            with suppress(subprocess.TimeoutExpired):
                assert process.wait(2) == 0
                break
    os.close(reader), os.close(writer)


def test_plain_is_the_default_off_a_terminal_and_asks_before_resigning():
    result = run("play", "mancala", *HOT_SEAT, lines="6\n9\nresign\nno\n1\nresign\nyes\n")
    for expected in [
        "1. Ana sowed cup 6, ending in Ben's 3.",
        "Ana [ 4] [ 4] [ 4] [ 4] [ 4] [ 0]  store 1\nBen [ 4] [ 4] [ 4] [ 5] [ 5] [ 5]  store 0",
        "YOUR MOVE, Ben. Sow cup 1, 2, 3, 4, 5 or 6.",
        "There is no cup 9.",
        "2. Ben sowed cup 1",
        "Ana resigned.",
        "Ben won.",
    ]:
        assert expected in result.stdout
    assert result.stdout.isascii() and "\x1b" not in result.stdout


def test_the_console_falls_back_to_plain_and_plain_copes_with_any_name():
    args = ("play", "mancala", "--ui", "console", "--name", "李")
    result = run(*args, env={"PYTHONIOENCODING": "ascii"})
    assert result.returncode == 0 and "plain" in result.stderr and "YOUR MOVE, ?." in result.stdout


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_variant_has_its_own_rules_page(game):
    pages = [run("rules", game.name, "--variant", variant).stdout for variant in game.variants]
    assert len({page.split("Options:")[0].partition("\n")[2] for page in pages}) == len(pages)
    assert all(len(line) < 80 for page in pages for line in page.splitlines())


@pytest.mark.parametrize("text", ["plain", "Zoë ♠", "lone \udc80", 'a "quote"\n'])
def test_an_event_is_written_in_ascii_as_the_json_module_would(text):
    fields = {"text": text, "view": {0: [1.5, None, (True,)], "empty": {}}}
    assert event_line("chat", **fields) == json.dumps({"event": "chat", **fields})
