"""Who wins and loses when a game is cut short."""

import pytest

from netgame.store.records import read_record
from protocol.actions import Play, Resign
from tests.protocol.deck.test_cheating import RIGGINGS, rigged
from tests.simulator.world import World
from tests.support.card_worlds import agreed_result, card_world, legal, play_until
from tests.support.programs import ROOT
from tests.support.screens import Screen


def test_a_host_does_not_win_by_having_its_own_bot_cheat():
    world = World(0, "crazy-eights", ("human", "bot", "remote"))
    ben = Screen(world.join("Ben"))
    world.settle()
    dealer = world.host.peer.dealer
    while True:
        match = world.host.peer.log.match
        [seat] = match.to_move
        node = world.nodes[seat == 2]
        move = match.state.legal(seat, node.peer.dealer.known(match, seat))[0]
        if seat == 1 and move.held:
            break
        node.propose(node.peer.dealer.play(match, seat, move))
        world.settle()
    [opening] = dealer.play(match, 1, move).cards
    forged = type(opening)(opening.slot, opening.card, bytes(len(opening.proof)))
    world.host.propose(Play(1, move.text, (forged,)))
    result = agreed_result(world)
    assert (result.reason, result.blamed) == ("forfeit", (1,))
    assert (result.outcome.winners, result.outcome.losers) == ((2,), (0, 1))
    assert "Ana lost too" in ben.status and "You won" in ben.status


def test_every_liar_is_named():
    world = card_world("crazy-eights", "house")
    for liar in (1, 2):
        play_until(world, lambda match, s=liar: match.to_move == {s} and legal(world, s)[0].held)
        world.nodes[liar].propose(Play(liar, "draw"))
    world.settle()
    world.host.propose(Resign(0))
    result = agreed_result(world)
    assert (result.blamed, result.outcome.winners) == ((1, 2), (0,))
    status = Screen(world.host).status
    for name in ("Ben", "Cleo"):
        assert f'{name} forfeited. The cards in hand did not allow the move "draw"' in status


def test_partners_lose_together_by_resignation_and_are_warned_of_it(toy_deck):
    world = card_world("basra", "egyptian", guests=3)
    world.settle(5)
    ben = Screen(world.nodes[1])
    ben.type("resign")
    assert "Resign and lose, with Dev? That ends the game for everyone" in ben.status
    assert "shows every hand" in ben.status
    ben.type("yes")
    outcome = agreed_result(world).outcome
    assert (outcome.winners, outcome.losers) == ((0, 2), (1, 3))


def test_partners_lose_together_by_forfeit(toy_deck):
    result = agreed_result(
        card_world("basra", "egyptian", 3, dealers={2: rigged(RIGGINGS["doubled"])})
    )
    assert (result.blamed, result.outcome.winners, result.outcome.losers) == ((2,), (1, 3), (0, 2))


@pytest.mark.parametrize(
    ("record", "reason", "blamed"),
    [
        ("two-liars", "forfeit", (1, 2)),
        ("withheld", "closed", (1,)),
        ("resigned-in-showdown", "played", ()),
    ],
)
def test_a_verdict_in_a_log_from_the_first_release_still_verifies(record, reason, blamed):
    result = read_record(ROOT / "tests" / "data" / "verdicts" / f"{record}.json").log.match.result
    assert (result.reason, result.blamed) == (reason, blamed)
