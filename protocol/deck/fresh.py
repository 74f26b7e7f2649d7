"""Dealing afresh the cards that nobody at the table has seen, when a peer's secret has gone.

Those cards are "what went into a shuffle, less what has been opened, less the hands that stay",
and that is worked out under encryption. The peers make new keys, and then for each shuffle:

    mix     they shuffle its unopened cards, which are the candidates
    blind   each in turn multiplies the candidates and the held cards by one secret k
    tags    all give their shares of those, which opens each card M only as the tag k1 k2 ... M

A held slot takes the candidate with the same tag, and the other slots take the rest in order. Last,
every hand is shown to its seat again. Nothing is left under the old keys, which are never revealed.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Literal, NamedTuple

from engines.cards import Card, DeckRequest, Known, Show, Shuffle, Slot
from engines.words import Message
from protocol.actions import Blind, DeckWork, Follow, Lock, Tags
from protocol.deck import group, proofs
from protocol.deck.base import Deck, Owners
from protocol.deck.group import BadElement, Checker, Point
from protocol.deck.joint import JointDeck, or_cheating
from protocol.deck.shuffle import Cipher, Pile
from protocol.refusals import NotAllowed

AFRESH = Shuffle((), range(0))
"""What a table seems to be waiting for meanwhile."""


class Holder(NamedTuple):
    seat: int
    peer: bytes


class Batch(NamedTuple):
    """What is unopened of one shuffle."""

    cards: tuple[Card, ...]
    held: tuple[Slot, ...]
    unseen: tuple[Slot, ...]


@dataclass(frozen=True, kw_only=True, eq=False)
class FreshDeck(JointDeck):
    """The new deck, while it is being made."""

    old: JointDeck
    holders: Mapping[Slot, Holder]
    """Whose each card is that stays in its hand."""
    batches: tuple[Batch, ...]
    """Those that have yet to be done."""
    candidates: Pile = ()
    blinded: Pile = ()
    """The candidates, and then the held cards."""
    is_blinded: bool = False
    tag_shares: Mapping[int, Sequence[Point]] = field(default_factory=dict)
    """By their place in `blinded`."""

    @property
    def own_request(self) -> DeckRequest:
        return AFRESH

    @property
    def is_mixing(self) -> bool:
        return True

    @property
    def stage(self) -> Shuffle | Show | Literal["blind", "tags"]:
        if not self.batches:
            return Show(tuple(grant for grant in self.shown if grant[1] not in self.opened))
        if not self.candidates:
            return Shuffle(self.batches[0].cards, range(0))
        return "tags" if self.is_blinded else "blind"

    def hand_of(self, seat: int) -> list[Slot]:
        return [slot for slot in self.old.hand_of(seat) if slot in self.holders]

    @property
    def with_hands(self) -> JointDeck:
        return self.old

    @property
    def redealt(self) -> set[Slot]:
        """The slots that may come to hold another card."""
        return self.slots.keys() - self.opened.keys() - self.holders.keys()

    def awaited(self, request: DeckRequest, owners: Owners) -> frozenset[bytes]:
        match self.stage:
            case "blind":
                return super().awaited(AFRESH, owners)  # In turn, as for a shuffle.
            case "tags":
                return frozenset(owners) - self.done
            case stage:
                return super().awaited(stage, owners)

    def worked(
        self, request: DeckRequest, owners: Owners, author: bytes, work: DeckWork, checker: Checker
    ) -> tuple[Deck, Known | None]:
        match self.stage, work:
            case Shuffle() | Show() as stage, _:
                return super().worked(stage, owners, author, work, checker)
            case "blind", Blind():
                deck = self._blinded(author, work, checker)
            case "tags", Tags():
                deck = self._tagged(author, work, checker)
            case _:
                raise NotAllowed(Message("That is not what the fresh deal needs next."))
        if set(owners) - (done := self.done | {author}):
            return replace(deck, done=done), None
        deck = replace(deck, done=frozenset())
        return (deck._bound() if self.is_blinded else replace(deck, is_blinded=True)), None

    def interrupted(self) -> Deck:
        """A showdown needs it finished."""
        return self

    @property
    def to_blind(self) -> list[Point]:
        return [point for cipher in self.blinded for point in cipher]

    def to_tag(self, author: bytes) -> dict[Lock | None, list[int]]:
        """Find the places in `blinded` of a peer's held cards: its own, and then each phone's."""
        places: dict[Lock | None, list[int]] = {None: []}
        for at, slot in enumerate(self.batches[0].held, start=len(self.candidates)):
            if (holder := self.holders[slot]).peer == author:
                places.setdefault(self.old.locks.get(holder.seat), []).append(at)
        return places

    def relocked(self, author: bytes, follow: Follow, checker: Checker) -> JointDeck:
        """The fresh deal must then begin again."""
        if follow.proofs or self.hand_of(follow.lock.seat):
            return replace(self, old=self.old.relocked(author, follow, checker))
        return self

    def trust_multiples(self, author: bytes, points: Sequence[Point], proof: bytes) -> None:
        self.sound_shuffles.add(self._fingerprint(author, points, proof))

    def _fingerprint(self, author: bytes, points: Sequence[Point], proof: bytes) -> int:
        return group.hash_to_scalar(self.context(author), group.join_points(points), proof)

    def _multiples(
        self, author: bytes, points: Sequence[Point], proof: bytes, checker: Checker
    ) -> tuple[Point, list[Point]]:
        if (
            checker.needs_proof
            and self._fingerprint(author, points, proof) not in self.sound_shuffles
        ):
            proofs.verify_multiples(self.context(author), points, proof, checker)
            self.trust_multiples(author, points, proof)
        return proofs.multiples_in(proof, len(points))

    def _blinded(self, author: bytes, work: Blind, checker: Checker) -> "FreshDeck":
        with or_cheating(Message("Not every card was blinded alike in the fresh deal.")):
            _, points = self._multiples(author, self.to_blind, work.proof, checker)
        return replace(self, blinded=list(map(Cipher, points[::2], points[1::2])))

    def _tagged(self, author: bytes, work: Tags, checker: Checker) -> "FreshDeck":
        shares, held = dict(self.tag_shares), self.to_tag(author)
        keys = (Point(lock.point) if lock else self.old.keys.get(author) for lock in held)
        due = [
            (self.keys[author], range(len(self.candidates))),
            *zip(keys, held.values(), strict=True),
        ]
        parts = work.candidates, work.held, *work.locked
        with or_cheating(Message("A false share was given in the fresh deal.")):
            if len(parts) != len(due):
                raise BadElement
            for (key, places), proof in zip(due, parts, strict=True):
                if not (places or proof):
                    continue
                if not places:
                    raise BadElement
                masks = [self.blinded[at].B for at in places]
                X, given = self._multiples(author, masks, proof, checker)
                if key != X:
                    raise BadElement
                for at, share in zip(places, given, strict=True):
                    shares[at] = [*shares.get(at, ()), share]
        return replace(self, tag_shares=shares)

    def _finished(self, request: DeckRequest) -> tuple[Deck, Known | None]:
        if isinstance(request, Show):
            return _plain(self._locking(request)), None
        # Everyone else's share of a held card is in the log already, the leaver's too.
        held = [self.old.under_one_key(s, but=self.holders[s].peer) for s in self.batches[0].held]
        deck = replace(self, candidates=self.mixing, blinded=[*self.mixing, *held], mixing=())
        return (deck if held else deck._bound()), None

    def _bound(self) -> Deck:
        batch, count = self.batches[0], len(self.candidates)
        places = defaultdict[Point, list[int]](list)
        kept: dict[Slot, int] = {}
        for at, cipher in enumerate(self.blinded) if batch.held else ():
            tag = cipher.A - group.total(self.tag_shares[at])
            if at < count:
                places[tag].append(at)
            else:  # The proofs leave no way for it to be missing.
                kept[batch.held[at - count]] = places[tag].pop()
        rest = (at for at in range(count) if at not in kept.values())
        bound = kept | dict(zip(batch.unseen, rest, strict=True))
        deck = replace(
            self,
            slots={**self.slots, **{slot: self.candidates[at] for slot, at in bound.items()}},
            batches=self.batches[1:],
            candidates=(),
            blinded=(),
            is_blinded=False,
            tag_shares={},
        )
        return deck._unless_finished()

    def _unless_finished(self) -> JointDeck:
        return _plain(self) if self.stage == Show(()) else self


def afresh(deck: JointDeck, seq: int, owners: Owners, lost: Collection[int]) -> JointDeck:
    """The deck after entry `seq`, at which the `lost` seats went to another program."""
    if not deck.has_cards:
        return JointDeck(table=deck.table, began_at=seq)
    old = deck.with_hands
    hidden = deck.holders if isinstance(deck, FreshDeck) else old.slots.keys() - old.opened.keys()
    holders = {
        slot: Holder(seat, owners[seat])
        for seat, slot in old.shown
        if slot in hidden and seat not in lost
    }
    remembered = {s for s, giver in deck.givers.items() if s in holders and giver not in lost}
    batches = []
    for shuffle in old.shuffles:
        gone = Counter(old.opened[slot] for slot in shuffle.into if slot in old.opened)
        slots = [slot for slot in shuffle.into if slot not in old.opened]
        batches.append(
            Batch(
                tuple(sorted((Counter(shuffle.cards) - gone).elements())),
                tuple(slot for slot in slots if slot in holders),
                tuple(slot for slot in slots if slot not in holders),
            )
        )
    return FreshDeck(
        table=old.table,
        began_at=seq,
        first_began_at=old.first_began_at or old.began_at,
        shuffles=old.shuffles,
        opened=old.opened,
        slots=old.slots,
        shown=old.shown,
        givers={slot: seat for slot, seat in old.givers.items() if slot in remembered},
        keepsakes={slot: old.keepsakes[slot] for slot in remembered},
        old=old,
        holders=holders,
        batches=tuple(batch for batch in batches if batch.cards),
    )._unless_finished()


def _plain(deck: JointDeck) -> JointDeck:
    return JointDeck(**{each.name: getattr(deck, each.name) for each in fields(JointDeck)})
