"""Real processes over TCP on loopback."""

import socket
from random import Random

import pytest

from protocol.node.messages import Fetch
from tests.support.bare_watcher import BareWatcher
from tests.support.programs import play_one, play_out, run


def seat_both(host, guest):
    assert host.expect("state")["digest"] == guest.expect("state")["digest"]
    return [host, guest]


def test_two_processes_with_different_hash_seeds_finish_with_equal_digests(start_host, start):
    host = start_host(env={"PYTHONHASHSEED": 1})
    guest = start("join", host.address, env={"PYTHONHASHSEED": 2})
    assert sum(play_out(seat_both(host, guest), Random(1))["scores"]) == 48
    assert host.seen("move") == guest.seen("move")
    assert [p.seen("joined")[0]["seats"] for p in (host, guest)] == [[0], [1]]
    assert host.seen("joined")[0]["id"] == guest.seen("joined")[0]["id"]
    assert (host.finish(), guest.finish()) == (0, 0)


@pytest.mark.parametrize(
    "password", [[], ["--password", "sesame"]], ids=["no password", "password"]
)
def test_a_game_survives_a_tenth_of_frames_dropped_doubled_and_swapped(
    start_host, start, proxy, password
):
    host = start_host(*password)
    middle = proxy(host.port, rate=0.1, seed=1)
    guest = start("join", middle.address, *password)
    play_out(seat_both(host, guest), Random(1))
    assert host.seen("move") == guest.seen("move")
    assert all(middle.counts[fate] for fate in ("drop", "double", "swap"))


@pytest.mark.parametrize("host_exits", [False, True])
def test_a_lost_last_move_is_recovered_with_no_further_input(start_host, start, proxy, host_exits):
    host = start_host("--rule", "cups=1", "--rule", "beads=1")
    middle = proxy(host.port)
    guest = start("join", middle.address)
    seat_both(host, guest)
    # Frames are sealed, but one that holds an entry is longer than a heartbeat.
    middle.drop_if = lambda way, frame: len(frame) > 160 and not middle.counts["drop"]
    host.send("1")
    if host_exits:
        assert host.finish() == 0
    else:
        guest.expect("link", status="gap")
    assert guest.expect("over") == host.expect("over")
    assert middle.counts["drop"] == 1


def test_one_port_serves_ipv4_and_ipv6(start):
    host = start("host", "mancala", "--port", 0, "--no-announce", "--seats", "remote,remote")
    port = host.expect("listening")["port"]
    guests = [start("join", f"{ip}:{port}", "--name", "ana") for ip in ("127.0.0.1", "[::1]")]
    host.process.stdin.close()
    over = play_out(seat_both(*guests), Random(2))
    assert guests[0].state["names"] == ["ana", "ana (2)"]
    assert host.expect("over") == over and host.wait() == 0


def test_a_guest_can_play_the_hosts_bot_and_undo_without_being_kept_waiting(start_host, start):
    host = start_host("--seats", "bot,remote")
    guest = start("join", host.address)
    opening = host.expect("state")  # The bot may have moved before the guest has caught up.
    turn = guest.expect("state", to_move=[1])
    guest.send(turn["legal"][0], "undo")
    guest.expect("answered", what="undo", accepted=True)
    assert guest.expect("state")["view"] == turn["view"]
    guest.send("undo all", "go")
    assert guest.expect("state")["view"] == opening["view"]
    assert guest.expect("move")["seat"] == 0


def test_undo_redo_and_again_need_consent(pair):
    host, guest = pair
    start = host.state["view"]
    for _ in range(6):
        play_one(pair, Random(3))
    reached = host.state["view"]

    guest.send("undo all")
    ask = host.expect("ask")
    assert ask.pop("detail").startswith("Ben asks to undo 6 moves. The first is move 1")
    assert ask == {"event": "ask", "id": 1, "what": "undo", "seat": 1}
    host.send("no")
    assert not any(program.expect("answered")["accepted"] for program in pair)

    for asker, other, line, view in [
        (guest, host, "undo all", start),
        (host, guest, "redo all", reached),
    ]:
        asker.send(line)
        other.expect("ask")
        other.send("yes")
        assert [program.expect("state")["view"] for program in pair] == [view, view]

    guest.send("resign")
    assert host.expect("over")["losers"] == guest.expect("over")["losers"] == [1]
    host.send("again")
    guest.expect("ask", what="again")
    guest.send("again")
    assert [program.expect("state")["to_move"] for program in pair] == [[1], [1]]


def test_chat_arrives_as_inert_text_even_if_its_sender_leaves_at_once(pair):
    host, guest = pair
    guest.send("say hi \x1b[2J\u202e<b>李</b>")
    assert guest.finish() == 0
    assert host.expect("chat") == {"event": "chat", "name": "Ben", "text": "hi [2J<b>李</b>"}
    assert "Ben left" in host.expect("link", status="lost")["detail"]


def test_a_move_out_of_turn_is_refused_and_not_queued(pair):
    host, guest = pair
    guest.send("1")
    assert "not your turn" in guest.expect("refused")["reason"]
    host.send("1")
    guest.expect("state")
    guest.send("2")
    assert host.expect("move", seat=1)["move"] == "2"


def test_a_watcher_catches_up_mid_game_and_cannot_play(pair, start):
    host, rng = pair[0], Random(4)
    for _ in range(5):
        play_one(pair, rng)
    watcher = start("join", host.address, "--watch")
    assert watcher.expect("joined")["seats"] == []
    state = watcher.expect("state")
    assert (state["digest"], state["seat"], state["legal"]) == (host.state["digest"], None, [])
    for line in ("1", "undo", "resign", "close"):
        watcher.send(line)
        assert ("Only the host" if line == "close" else "watching") in watcher.expect("refused")[
            "reason"
        ]
    watcher.process.stdin.close()
    play_out([*pair, watcher], rng)
    assert watcher.wait() == 0 and watcher.seen("move") == host.seen("move")


def test_a_watcher_after_a_rematch_is_not_told_that_the_game_is_over(pair, start):
    host, guest = pair
    host.send("resign", "again")
    guest.expect("ask")
    guest.send("yes")
    state = host.expect("state", to_move=[1])
    watcher = start("join", host.address, "--watch")
    assert watcher.expect("state", "over")["seq"] == state["seq"]


def test_a_password_is_checked_and_everything_after_it_is_sealed(start_host, start, proxy):
    host = start_host(env={"NETGAME_PASSWORD": "open sesame"})
    assert "wrong password" in run("join", host.address, "--password", "barley").stderr
    assert "needs a password" in run("join", host.address).stderr
    middle = proxy(host.port)
    guest = start("join", middle.address, "--name", "Benedict", "--password", "open sesame")
    seat_both(host, guest)
    guest.send("say a secret")
    assert host.expect("chat")["text"] == "a secret"
    traffic = b"".join(middle.carried)
    assert not any(word in traffic for word in (b"sesame", b"secret", b"Benedict", b"entries"))


def test_junk_and_a_watcher_that_stops_reading_delay_nobody(pair):
    host, rng = pair[0], Random(5)
    for _ in range(20):
        play_one(pair, rng)
    with socket.create_connection(("127.0.0.1", host.port)) as junk:
        junk.sendall(rng.randbytes(1000))
    with BareWatcher(host.port) as deaf:
        deaf.send(*[Fetch(deaf.table, 1)] * 450)
        play_out(pair, rng)
    assert not any(program.seen("link") for program in pair)
