"""Logs of formats 1 and 2 mean what they did, and go on in format 3."""

import pytest

from protocol.actions import (
    Admit,
    AllowHints,
    Leave,
    Open,
    Overrule,
    Play,
    Player,
    RaiseFormat,
    Remove,
)
from protocol.keys import Identity
from protocol.log import Log
from protocol.refusals import NotAllowed, TooLate, Unsupported

ANA, BEN = Identity(bytes(32)), Identity(bytes([1]) * 32)


def do(log, who, *actions):
    for action in actions:
        log.append(log.sign(who, action))
    return log


def with_ben(log_format, game="mancala", seats=2):
    players = (Player(ANA.key, "Ana"), *[None] * (seats - 1))
    opening = Open(log_format, game, 1, "house", (), "Ana", players)
    return do(Log(ANA.key), ANA, opening, Admit(1, Player(BEN.key, "Ben")))


@pytest.mark.parametrize(
    ("log_format", "actions", "was_sent_away"),
    [
        (1, [Remove(1)], True),
        (1, [AllowHints(True), Remove(1)], False),
        (1, [AllowHints(True), AllowHints(False), Remove(1)], True),
        (3, [Remove(1)], True),
        (3, [AllowHints(True), Remove(1)], True),
        (3, [Overrule(), Remove(1)], True),
        (3, [Remove(1, has_left=True)], False),
    ],
)
def test_only_an_old_log_says_with_hints_that_someone_left(log_format, actions, was_sent_away):
    log = do(with_ben(log_format, "durak", 3), ANA, *actions)
    assert (log.match.vacated is None) == was_sent_away


@pytest.mark.parametrize(("log_format", "ruling"), [(1, AllowHints(True)), (3, Overrule())])
def test_the_host_can_overrule_a_leave_that_is_on_its_way(log_format, ruling):
    log = with_ben(log_format)
    leave = log.sign(BEN, Leave(1, "random"))
    do(log, ANA, ruling, Play(0, "1"))
    with pytest.raises(TooLate):
        log.append(leave)
    assert do(log, BEN, leave.action).match.stand_ins.keys() == {1}


def test_a_guest_can_neither_overrule_nor_raise_the_format():
    for action in (Overrule(), RaiseFormat(3)):
        with pytest.raises(NotAllowed):
            do(with_ben(1), BEN, action)
    with pytest.raises(Unsupported):
        do(with_ben(3), ANA, RaiseFormat(4))


def test_leaving_an_old_game_was_no_loss_and_raising_its_format_does_not_make_it_one():
    log = do(with_ben(1), BEN, Leave(1, "random"))
    do(log, ANA, Play(0, "1"), Play(1, "1"), RaiseFormat(3))
    assert not log.match.own_results and not log.tally.endings
    raised = do(do(with_ben(1), ANA, RaiseFormat(3)), BEN, Leave(1, "random"))
    assert raised.match.own_results == {1: -1}


def test_a_move_that_was_signed_before_the_format_was_raised_still_lands():
    log = do(with_ben(1), ANA, Play(0, "1"))
    move = log.sign(BEN, Play(1, "1"))
    assert do(log, ANA, RaiseFormat(3)).append(move).after.timeline.step.moves == 2
