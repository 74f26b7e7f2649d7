"""What a peer gave away about the cards, in parts of the log that have been set aside.

A share that let someone else see a slot there must never add up to this peer's own card here.
"""

from collections.abc import Sequence

from engines.cards import Pass, Show, Showdown, Turn
from engines.registry import default_bot
from protocol.actions import Leave, Reshuffle
from protocol.deck.fresh import FreshDeck
from protocol.deck.joint import JointDeck
from protocol.entries import Logged
from protocol.log import Log
from protocol.match.match import Match
from protocol.wire import Record


class Exposure(Record, frozen=True):
    masks: frozenset[bytes] = frozenset()
    """The B of each slot for which it gave a share, or whose card it showed by passing it."""
    deals: frozenset[bytes] = frozenset()
    """The digest at which each deal began whose showdown it took part in."""
    keys: frozenset[bytes] = frozenset()
    """Its keys for shuffles that were under way where the logs parted, and that it then opened.

    A later shuffler could mix the same pile again, knowing now where some of the cards lie.
    """
    locked: frozenset[tuple[bytes, int]] = frozenset()
    """Like `masks`, for the slots that it showed to its own phones, each with that phone's seat."""

    def __bool__(self) -> bool:
        return bool(self.masks or self.deals or self.keys or self.locked)

    def adding(self, log: Log, lost: Sequence[Logged], key: bytes) -> "Exposure":
        """Whatever was due is taken to have been sent, even if the log never got it."""
        masks, deals, keys = set(self.masks), set(self.deals), set(self.keys)
        locked = set(self.locked)
        first = lost[0].before.deck if lost[0].before else None
        mixing = first.keys.get(key) if isinstance(first, JointDeck) and first.is_mixing else None
        for match in (item.after for item in lost):
            deck, request = match.deck, match.deck_request
            if not isinstance(deck, JointDeck) or key not in match.seat_keys:
                continue
            is_shown = deck.has_cards and not deck.mixing
            if mixing and deck.keys.get(key) == mixing and is_shown:
                keys.add(mixing.data)
            if isinstance(request, Pass) and _is_being_shown(deck, request, match):
                masks |= _passed_away(lost[0].before, match, key)
                deck, request = deck.transit, Show(request.grants)
            if isinstance(request, Show | Turn):
                due = deck.due_shares(request, match.seat_keys, key)
                masks |= {deck.slots[slot].B.data for slot, lock in due if not lock}
                locked |= {(deck.slots[slot].B.data, lock.seat) for slot, lock in due if lock}
            elif isinstance(request, Showdown):
                deals.add(_deal_of(log, deck))
        return Exposure(frozenset(masks), frozenset(deals), frozenset(keys), frozenset(locked))

    def remedy(self, log: Log, key: bytes) -> Leave | Reshuffle | None:
        """What this peer must log before it does anything else with the cards."""
        match = log.match
        deck, request, seats = match.deck, match.deck_request, match.seats_of(key)
        if not (isinstance(deck, JointDeck) and match.playing and seats):
            return None
        if match.state.request == Showdown():  # Nothing is left to hide.
            return None
        is_stacked = key in deck.keys and deck.keys[key].data in self.keys
        coming = request.grants if isinstance(request, Show) else ()
        grants = {*deck.shown, *coming}
        hand = {slot for seat, slot in grants if seat in seats}
        if isinstance(deck, FreshDeck):
            hand &= deck.holders.keys()
            deck = deck.old
        slot_of = {cipher.B.data: slot for slot, cipher in deck.slots.items()}
        exposed = {slot_of[B] for B in self.masks if B in slot_of}
        to_phones = {(seat, slot_of[B]) for B, seat in self.locked if B in slot_of}
        exposed |= {slot for _, slot in to_phones - grants}
        hand -= deck.opened.keys()
        if is_stacked or hand & exposed or _deal_of(log, deck) in self.deals:
            # A new hand for the asking would be a way to cheat, so a bot is dealt one instead.
            return None if key == match.host else Leave(seats[0], default_bot(match.game), True)
        return Reshuffle() if exposed & deck.unseen and not request else None


def _is_being_shown(deck: JointDeck, request: Pass, match: Match) -> bool:
    return not any(deck.to_remask(request, match.seat_keys, key) for key in match.seat_keys)


def _passed_away(fork: Match | None, match: Match, key: bytes) -> set[bytes]:
    """Find the B, where the logs parted, of each card that a peer then passed to another.

    It is no harm if all had passed by then, since the same cards will go the same way. Otherwise
    the receiver has seen part of the giver's hand, and may now pass differently.
    """
    deck, request, owners = match.deck, match.deck_request, match.seat_keys
    assert isinstance(deck, JointDeck) and isinstance(request, Pass)
    if not (fork and isinstance(fork.deck, JointDeck)) or fork.state.request == request:
        return set()
    givers, slots = deck.givers_of(request), fork.deck.with_hands.slots
    gone = (s for seat, s in request.grants if owners[givers[s]] == key != owners[seat])
    return {slots[slot].B.data for slot in gone if slot in slots}


def _deal_of(log: Log, deck: JointDeck) -> bytes:
    return log.digest_at(deck.first_began_at or deck.began_at)
