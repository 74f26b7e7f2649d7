"""What a peer proved before it saved is not proved again, and anything else is."""

from unittest import mock

import pytest

from netgame.errors import Failure
from protocol.actions import Mix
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
    with pytest.raises(Failure, match=f"damaged.*entry {entry.seq}"):
        guest.saved.load()
