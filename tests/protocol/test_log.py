"""The log and the rules of the table, with no network."""

import pytest
from msgspec.structs import replace

from protocol.actions import Admit, Answer, Ask, Close, Go, Open, Play, Player, Resign
from protocol.entries import BadEntry, Proposal
from protocol.keys import Identity
from protocol.log import Log
from protocol.refusals import NotAllowed, TooLate, Unsupported
from protocol.wire import ProtocolError

ANA, BEN, EVE = (Identity(bytes([n]) * 32) for n in range(3))
HUMAN, BOT = Player(ANA.key, "Ana"), Player(ANA.key, "Bot", "random")


def opening(*seats):
    return Open(3, "mancala", 1, "house", (), "Ana", seats)


def do(log, who, *actions):
    for action in actions:
        log.append(log.sign(who, action))
    return log


def local(*seats):
    return do(Log(ANA.key), ANA, opening(*seats))


@pytest.fixture
def log():
    return do(local(HUMAN, None), ANA, Admit(1, Player(BEN.key, "Ben")))


def entries(log):
    return [item.entry for item in log.since(0)]


def moves(log):
    return log.match.timeline.step.moves


def test_a_copy_folds_to_the_same_game(log):
    do(do(log, ANA, Play(0, "1")), BEN, Play(1, "2"))
    copy = Log(ANA.key, entries(log))
    assert (copy.match.state, copy.digest_at(4)) == (log.match.state, log.digest_at(4))


@pytest.mark.parametrize("field", ["author", "body", "signature", "digest"])
def test_a_change_to_any_byte_of_an_entry_is_caught_at_that_entry(log, field):
    *earlier, last = entries(do(log, ANA, Play(0, "1")))
    copy, value = Log(ANA.key, earlier), getattr(last, field)
    for at in range(len(value)):
        altered = value[:at] + bytes([value[at] ^ 1]) + value[at + 1 :]
        with pytest.raises(BadEntry, match="Entry 3"):
            copy.extend(replace(last, **{field: altered}))
    assert copy.extend(last).entry.seq == 3


def test_the_host_cannot_move_for_a_guest(log):
    do(log, ANA, Play(0, "1"))
    with pytest.raises(NotAllowed, match="not your seat"):
        do(log, ANA, Play(1, "2"))
    signed = log.sign(ANA, Play(1, "2"))
    with pytest.raises(ProtocolError):
        log.append(Proposal.read(BEN.key, signed.body, signed.signature))


def test_a_move_signed_on_a_fork_is_worthless_on_this_log(log):
    fork = do(Log(ANA.key, entries(log)), ANA, Play(0, "2"))
    with pytest.raises(ProtocolError):
        do(log, ANA, Play(0, "1")).append(fork.sign(BEN, Play(1, "1")))


def test_a_resent_move_lands_once_even_when_it_would_be_legal_again(log):
    do(log, ANA, Play(0, "1"))
    proposal = log.sign(BEN, Play(1, "1"))
    log.append(proposal)
    do(log, ANA, Play(0, "6"))
    log.judge(log.sign(BEN, Play(1, "1")))
    with pytest.raises(TooLate):
        log.append(proposal)


def test_a_move_does_not_outlive_an_undo():
    log = do(local(BOT, None), ANA, Admit(1, Player(BEN.key, "Ben")), Play(0, "1"))
    do(log, BEN, Play(1, "3"))
    seen = log.head
    do(log, BEN, Ask("undo", 1))
    log.follow(BEN.key, Play(1, "1"), log.head)
    with pytest.raises(TooLate):
        log.follow(BEN.key, Play(1, "1"), seen)


def test_an_undo_that_crosses_another_persons_move_does_not_take_that_one_back(log):
    do(log, ANA, Play(0, "3"))
    proposal = log.sign(BEN, Ask("undo", 1))
    do(log, ANA, Play(0, "1"))
    with pytest.raises(TooLate):
        log.append(proposal)


def test_a_resignation_may_cross_a_move(log):
    proposal = log.sign(BEN, Resign(1))
    do(log, ANA, Play(0, "1")).append(proposal)
    result = log.match.result
    assert (result.reason, result.outcome.winners, result.outcome.losers) == (
        "resigned",
        (0,),
        (1,),
    )


@pytest.mark.parametrize(
    ("who", "action"),
    [
        (BEN, Play(1, "1")),
        (ANA, Play(0, "7")),
        (ANA, Play(0, "cup 1")),
        (ANA, Play(5, "1")),
        (EVE, Play(0, "1")),
        (EVE, Ask("undo")),
        (BEN, Resign(0)),
        (BEN, Close()),
        (ANA, Admit(1, Player(EVE.key, "Eve"))),
        (ANA, opening(HUMAN, None)),
        (ANA, Ask("undo", 1)),
        (ANA, Ask("redo", 1)),
        (ANA, Ask("again")),
        (ANA, Answer(1, True)),
        (ANA, Go()),
    ],
)
def test_what_is_not_allowed_leaves_the_log_as_it_was(log, who, action):
    with pytest.raises(NotAllowed):
        do(log, who, action)
    assert log.head == 2


@pytest.mark.parametrize("change", [{"log_format": 99}, {"rules_version": 99}, {"game": "chess"}])
def test_a_log_from_another_release_is_told_apart_from_a_bad_one(change):
    with pytest.raises(Unsupported):
        do(Log(ANA.key), ANA, replace(opening(HUMAN, None), **change))


def test_undo_waits_for_the_other_peer(log):
    start = log.match.state
    do(log, ANA, Play(0, "1"), Ask("undo", 1))
    with pytest.raises(NotAllowed):
        do(log, ANA, Answer(4, True))
    assert moves(log) == 1
    assert do(log, BEN, Answer(4, True)).match.state == start


@pytest.mark.parametrize(
    ("who", "action"), [(BEN, Answer(4, False)), (ANA, Answer(4, False)), (BEN, Play(1, "1"))]
)
def test_a_no_or_a_move_ends_a_request(log, who, action):
    do(do(log, ANA, Play(0, "1"), Ask("undo", 1)), who, action)
    assert log.match.request is None and moves(log) >= 1


def test_asking_for_the_same_thing_at_once_is_agreement(log):
    do(log, ANA, Resign(0))
    proposal = log.sign(BEN, Ask("again"))
    do(log, ANA, Ask("again")).append(proposal)
    assert log.match.playing and log.match.to_move == {1}


def test_undo_takes_the_bots_replies_with_a_persons_move_and_redo_brings_both_back():
    log = do(local(HUMAN, BOT), ANA, Play(0, "1"), Play(1, "3"), Play(1, "1"), Play(0, "2"))
    end = log.match.state
    steps = [Ask("undo", 1), Ask("undo", 1), Ask("redo", 1), Ask("redo", 1), Ask("undo", 2)]
    assert [moves(do(log, ANA, step)) for step in steps] == [3, 0, 3, 4, 0]
    assert do(log, ANA, Ask("redo")).match.state == end


def test_a_bot_waits_for_go_after_undo_all():
    log = do(local(BOT, HUMAN), ANA, Play(0, "1"), Play(1, "1"), Ask("undo"))
    assert (moves(log), log.match.paused) == (0, True)
    assert (moves(do(log, ANA, Ask("redo", 1))), log.match.paused) == (1, False)
    assert not do(log, ANA, Ask("undo"), Go()).match.paused


def test_a_new_move_forgets_what_could_be_redone():
    log = do(local(HUMAN, HUMAN), ANA, Play(0, "1"), Ask("undo", 1), Play(0, "2"))
    with pytest.raises(NotAllowed, match="nothing to redo"):
        do(log, ANA, Ask("redo", 1))


def test_a_resignation_can_be_undone_but_a_closed_game_cannot():
    log = do(local(HUMAN, HUMAN), ANA, Play(0, "1"), Resign(1), Ask("undo", 1))
    assert log.match.playing and moves(log) == 1
    with pytest.raises(NotAllowed, match="closed"):
        do(log, ANA, Close(), Ask("undo", 1))


def test_only_the_host_can_seat_a_bot_for_a_rematch(log):
    do(log, ANA, Close())
    with pytest.raises(NotAllowed):
        do(log, BEN, Ask("again", stand_ins=((0, BOT),)))
    do(log, ANA, Ask("again", stand_ins=((1, BOT),)))
    assert log.match.playing and log.match.names == ["Ana", "Bot"]


@pytest.mark.parametrize("player", [Player(BEN.key, "Ben", "random"), Player(ANA.key, "Ana 2")])
def test_the_host_cannot_seat_a_guest_as_a_bot_or_itself_as_a_guest(player):
    with pytest.raises(NotAllowed, match="new guest"):
        do(local(HUMAN, None), ANA, Admit(1, player))
