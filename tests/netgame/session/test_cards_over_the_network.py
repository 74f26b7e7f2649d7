"""Card games between real processes."""

import re
import signal
from contextlib import suppress
from random import Random

import pytest

from tests.support.games import SHORT_PACK
from tests.support.programs import play_one, play_out, run


class Autoplayer:
    """Answers each state at once, without waiting for any other peer, as a person would."""

    def __init__(self):
        self.program, self.latest, self.playing = None, None, False

    def __call__(self, event):
        if event["event"] == "state":
            self.latest = event
            self._answer()

    def start(self, program):
        self.program, self.playing = program, True
        self._answer()
        return program

    def _answer(self):
        state = self.latest
        if self.playing and state and state["seat"] in state["to_move"]:
            with suppress(BrokenPipeError):
                self.program.send(f"@{state['seq']} {state['legal'][0]}")


def autoplaying(start, *args, **options):
    player = Autoplayer()
    return player.start(start(*args, on_event=player, **options))


def assert_no_leak(program):
    *playing, last = program.seen("state")
    for state in playing:
        for seat, hand in enumerate(state["view"]["hands"]):
            assert all(hand) if seat == state["seat"] else not any(hand)
    assert all(card for hand in last["view"]["hands"] for card in hand)


@pytest.mark.parametrize(
    ("game", "variant", "seats", "target"),
    [
        ("basra", "egyptian", "remote,bot,human,bot", 30),
        ("crazy-eights", "house", "remote", None),
        ("crazy-eights", "classic", "human,remote,bot", 0),
        ("durak", "perevodnoy", "bot,remote,human", None),
        ("bismarck", "house", "remote,bot", None),
        ("hearts", "standard", "bot,remote,human,bot", 27),  # One deal cannot reach it.
        ("spades", "standard", "remote,bot,bot,human", 0),
    ],
)
def test_each_game_is_played_to_an_audited_end_with_a_watcher(
    start_host, start, game, variant, seats, target
):
    rules = [] if target is None else ["--rule", f"target={target}"]
    host = autoplaying(start_host, "--variant", variant, "--seats", seats, *rules, game=game)
    watcher = start("join", host.address, "--watch")
    watcher.expect("joined")
    guest = autoplaying(start, "join", host.address)
    over = host.expect("over")
    assert guest.expect("over") == watcher.expect("over") == over
    assert (over["reason"], over["audited"]) == ("played", True) and "Deal verified" in over[
        "detail"
    ]
    assert host.seen("move") == guest.seen("move") == watcher.seen("move")
    assert not any(event["move"].startswith(("lack", "show")) for event in host.seen("move"))
    for program in (host, guest, watcher):
        assert_no_leak(program)


def test_five_processes_finish_durak_through_a_lossy_proxy_with_one_killed(
    start_host, start, proxy, tmp_path
):
    host = autoplaying(start_host, "--variant", "podkidnoy", "--players", 5, game="durak")
    middle = proxy(host.port, rate=0.1, seed=2)
    homes = [{"NETGAME_HOME": tmp_path / f"guest {n}"} for n in range(4)]
    guests = [autoplaying(start, "join", middle.address, env=home) for home in homes]
    for _ in range(8):
        guests[0].expect("move")
    guests[0].kill()
    guests[0] = autoplaying(start, "resume", env=homes[0])
    while host.expect("move", "over")["event"] == "move":
        pass
    [over] = host.seen("over")
    assert (over["reason"], over["audited"]) == ("played", True)
    assert all(guest.expect("over") == over for guest in guests)
    assert all(middle.counts[fate] > 20 for fate in ("drop", "double", "swap"))


def test_while_a_share_is_missing_all_see_whose_and_the_host_can_deal_again_with_a_bot(
    start_host, start
):
    host = start_host("--players", 3, game="crazy-eights")
    ben = start("join", host.address, "--name", "Ben")
    ben.expect("joined")
    cleo = start("join", host.address, "--name", "Cleo")
    for program in (host, ben, cleo):
        program.expect("state")
    cleo.kill()
    host.send(host.state["legal"][0])
    assert host.expect("waiting")["seats"] == ben.expect("waiting")["seats"] == [2]
    assert len(host.seen("state")) == 1

    host.send("close", "again bots")
    over = ben.expect("over")
    assert (over["reason"], over["audited"]) == ("closed", False)
    ben.expect("ask", what="again")
    ben.send("yes")
    assert ben.expect("state")["names"] == ["Ana", "Ben", "Basil"] and all(
        ben.state["view"]["hands"][1]
    )


def test_a_resignation_opens_every_hand_even_if_its_player_leaves_at_once(start_host, start):
    host = start_host(game="bismarck")
    assert "Deal verified" in run("join", host.address, lines="resign\nyes\n").stdout
    assert host.expect("over")["audited"]
    assert_no_leak(host)


def test_both_ends_resume_with_the_same_hands(start_host, start):
    host = start_host(game="basra")
    # With a hash seed of its own it is no fork, so it checks every proof for itself.
    guest = start("join", host.address, "--name", "Ben", env={"PYTHONHASHSEED": 1})
    both, rng = [host, guest], Random(1)
    for program in both:
        program.expect("state")
    play_one(both, rng)
    for program in both:
        program.kill()
    resumed = [start("resume", "--name", name) for name in ("Ana", "Ben")]
    assert [program.expect("state") for program in resumed] == [host.state, guest.state]
    assert play_out(resumed, rng)["audited"]
    for program in resumed:
        assert_no_leak(program)


def test_the_lobby_says_which_cards_the_host_can_see(terminal):
    seats = ("--seats", "human:Ana,bot,remote")
    console = terminal("host", "durak", "--bind", "127.0.0.1", "--port", 0, *seats)
    console.wait_for("The host's program can see only the cards of Ana and Basil.")


def test_the_console_says_while_it_is_shuffling_and_when_the_deal_is_verified(terminal, start):
    table = ("durak", "--players", 3, *SHORT_PACK)
    console = terminal("host", *table, "--bind", "127.0.0.1", "--port", 0)
    console.wait_for("netgame join", "Waiting for")
    address = re.search(r"netgame join (\S+)", console.text)[1]
    slow = start("join", address, "--name", "Ben")
    slow.expect("joined")
    slow.process.send_signal(signal.SIGSTOP)
    start("join", address, "--name", "Cleo")
    console.wait_until(lambda: "Shuffling ... (Ben" in console.text)
    slow.process.send_signal(signal.SIGCONT)
    console.wait_for("bout 1")
    console.press("resign\r", "yes\r")
    console.wait_for("Deal verified.")
