"""What a peer proved before it saved is not proved again, and anything else is."""

from unittest import mock

import pytest

from netgame.errors import Failure
from protocol.actions import Answer, Ask, Mix, Resign
from protocol.deck import proofs, shuffle
from tests.support.card_worlds import card_world, play_until


@pytest.fixture
def guest():
    world = card_world(guests=1)
    play_until(world, lambda match: match.timeline.step.moves > 5)
    return world.nodes[1]


def proofs_checked_in_loading(node):
    with (
        mock.patch.object(shuffle, "verify", wraps=shuffle.verify) as shuffles,
        mock.patch.object(proofs, "_verify", wraps=proofs._verify) as others,
    ):
        log = node.saved.load()[1]
    was, now = node.peer.log.match, log.match
    assert log.digest_at(log.head) == node.peer.log.digest_at(was.seq)
    assert node.peer.dealer.known(now, 1) == node.peer.dealer.known(was, 1)
    assert (now.deck.slots, now.deck.shares) == (was.deck.slots, was.deck.shares)
    return shuffles.call_count + others.call_count


def test_a_log_without_stamps_is_proved_once(guest):
    assert proofs_checked_in_loading(guest) == 0
    guest.disk.sql.execute("UPDATE entries SET stamp = NULL")
    assert proofs_checked_in_loading(guest) > 10
    assert proofs_checked_in_loading(guest) == 0


def test_a_damaged_stamp_costs_only_the_proof(guest):
    guest.disk.sql.execute("UPDATE entries SET stamp = zeroblob(16)")
    assert proofs_checked_in_loading(guest) > 10


def test_one_wrong_bit_in_a_saved_proof_is_noticed(guest):
    entry = next(item.entry for item in guest.peer.log.since(0) if isinstance(item.action, Mix))
    body = entry.body[:-9] + bytes([entry.body[-9] ^ 1]) + entry.body[-8:]
    guest.disk.sql.execute("UPDATE entries SET body = ? WHERE seq = ?", (body, entry.seq))
    with pytest.raises(Failure, match=f"damaged.*Entry {entry.seq}"):
        guest.saved.load()


def play_games(world, count):
    """Each is resigned after three moves. It stops three moves into one more."""
    host, guest = world.nodes
    for _ in range(count):
        play_until(world, lambda match: match.timeline.step.moves >= 3)
        for node, action in (guest, Resign(1)), (host, Ask("again")):
            node.propose(action)
            world.settle()
        guest.propose(Answer(guest.peer.log.match.request.seq, True))
    play_until(world, lambda match: match.timeline.step.moves >= 3)
    return world


def facts(log):
    match, tally = log.match, log.tally
    step = match.timeline.step
    return (
        (log.entries, match.state.digest(), match.seats, match.wins, match.deck.slots),
        (step.moves, step.turns, [past.move for past in step.past]),
        {number: (end.result, end.state.digest()) for number, end in tally.endings.items()},
        ([item.entry for item in tally.successions], tally.asked, tally.latest_by),
    )


@pytest.mark.parametrize(
    ("game", "variant"),
    {
        "durak": "podkidnoy",
        "basra": "house",
        "crazy-eights": "classic",
        "bismarck": "house",
    }.items(),
)
def test_a_log_of_several_deals_is_the_same_when_resumed_and_plays_on(toy_deck, game, variant):
    world = play_games(card_world(game, variant, guests=1), 2)
    for node in world.nodes:
        before = facts(node.peer.log)
        node.crash()
        node.boot()
        assert facts(node.peer.log) == before
    world.settle(10)
    assert play_games(world, 1).host.peer.log.match.wins == [3, 0]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET body = CAST(body || x'00' AS BLOB) WHERE seq = 5",
        "UPDATE entries SET signature = zeroblob(64) WHERE seq = 5",
        "UPDATE entries SET author = zeroblob(32) WHERE seq = 5",
        "UPDATE entries SET digest = zeroblob(32) WHERE seq = 5",
        "UPDATE entries SET digest = 'text' WHERE seq = 5",
        "UPDATE entries SET seq = 0 WHERE seq = 1",
        "DELETE FROM entries WHERE seq = 5",
    ],
)
def test_damage_to_an_earlier_deal_is_noticed(toy_deck, damage):
    host = play_games(card_world(guests=1), 1).host
    host.disk.sql.execute(damage)
    with pytest.raises(Failure, match="damaged"):
        host.saved.load()
