"""The deck of a networked table: cards encrypted under every seated peer's key at once.

Each step is proved, and each peer checks each proof. docs/dealing.md says what that promises.

A phone's lock P = pG is no part of the joint key. When a card is shown to the phone, its program
gives the share (x - p)B, which leaves the card under P alone. So p opens that hand and no other.

A card that is passed is masked afresh before it is shown to its receiver. Otherwise the shares from
its two showings would together open it to everyone.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from engines.cards import (
    CARDS,
    NOTHING,
    Card,
    DeckRequest,
    Known,
    Pass,
    Show,
    Showdown,
    Shuffle,
    Slot,
    Turn,
)
from engines.words import Message
from protocol.actions import DeckWork, Follow, Key, Lock, Mix, Opening, Remask, Reveal, Shares
from protocol.deck import group, proofs, shuffle
from protocol.deck.base import Deck, Owners, cards_of
from protocol.deck.group import SIZE, BadElement, Checker, G, Point
from protocol.deck.shuffle import Cipher, Pile, Statement
from protocol.refusals import Cheating, NotAllowed


def card_point(card: Card) -> Point:
    return group.hash_to_point(f"card {card}")


@cache
def _cards_by_point() -> Mapping[Point, Card]:
    return {card_point(card): card for card in CARDS.values()}


def unmask(cipher: Cipher, shares: Iterable[Point]) -> Card | None:
    """A minus the shares, which is a card only if they are all there."""
    return _cards_by_point().get(cipher.A - group.total(shares))


class Due(NamedTuple):
    slot: Slot
    lock: Lock | None
    """The share is to leave the card under this."""


class Keepsake(NamedTuple):
    """A passed card as it lay in its giver's hand, so that the giver can still read it."""

    cipher: Cipher
    """This is under the `lock` alone, or else under the giver's key alone."""
    lock: Lock | None
    began_at: int
    """That key began after this entry."""


@dataclass(frozen=True, kw_only=True, eq=False)
class JointDeck(Deck):
    table: bytes
    began_at: int
    """The entry after which these keys began, which tells them from all others at the table."""
    first_began_at: int | None = None
    """The same for the deal's first keys, if its unseen cards have since been dealt afresh."""
    shuffles: tuple[Shuffle, ...] = ()
    opened: Known = field(default_factory=dict)
    """What has been turned up or played. Every other slot is under `keys`."""
    keys: Mapping[bytes, Point] = field(default_factory=dict)
    mixing: Pile = ()
    """The pile so far, while it passes from one shuffler to the next."""
    slots: Mapping[Slot, Cipher] = field(default_factory=dict)
    shares: Mapping[Slot, Mapping[bytes, Point]] = field(default_factory=dict)
    locks: Mapping[int, Lock] = field(default_factory=dict)
    """By each phone's seat."""
    locked: Mapping[Slot, Cipher] = field(default_factory=dict)
    """The cards that have been shown to phones, each under its seat's lock alone."""
    in_transit: "JointDeck | None" = None
    """During a pass, this holds the cards that have been masked afresh, and their new shares.

    Until the pass is finished they are their givers', so new keys need only drop this.
    """
    keepsakes: Mapping[Slot, Keepsake] = field(default_factory=dict)
    secrets: tuple[int, ...] = ()
    done: frozenset[bytes] = frozenset()
    """The peers that have done their part of the present request."""
    sound_shuffles: set[int] = field(default_factory=set)
    sound_shares: set[tuple[bytes, Point, Point, bytes]] = field(default_factory=set)
    """The proofs that this peer has made or checked, since an entry is judged more than once."""

    @property
    def has_cards(self) -> bool:
        return bool(self.slots)

    @property
    def is_mixing(self) -> bool:
        """Whether some peers have shuffled a pile that others have yet to."""
        return bool(self.mixing)

    @property
    def unseen(self) -> set[Slot]:
        """The slots that nobody has been shown."""
        return self.slots.keys() - self.opened.keys() - {slot for _, slot in self.shown}

    def hand_of(self, seat: int) -> list[Slot]:
        """List the slots that this seat has been shown, and that are still hidden."""
        shown = dict.fromkeys(slot for owner, slot in self.shown if owner == seat)
        return [slot for slot in shown if slot not in self.opened]

    @property
    def with_hands(self) -> "JointDeck":
        """The deck whose keys the hands are under."""
        return self

    def context(self, author: bytes) -> bytes:
        return self.table + self.began_at.to_bytes(8, "big") + author

    def awaited(self, request: DeckRequest, owners: Owners) -> frozenset[bytes]:
        peers = frozenset(owners)
        if keyless := peers - self.keys.keys():
            return keyless
        match request:
            case Shuffle():
                return frozenset([next(key for key in owners if key not in self.done)])
            case Show() | Turn():
                # Where one peer holds every seat, its empty entry marks the request as done.
                sharers = frozenset(key for key in peers if self.due_shares(request, owners, key))
                return (sharers or peers) - self.done
            case Pass(grants):
                if givers := frozenset(k for k in peers if self.to_remask(request, owners, k)):
                    return givers
                return self.transit.awaited(Show(grants), owners)
        return peers - self.done

    def due_shares(self, request: Show | Turn, owners: Owners, key: bytes) -> list[Due]:
        """List the shares that a peer must publish. None opens a card that it is being shown."""
        if isinstance(request, Turn):
            return [Due(slot, None) for slot in request.slots]
        return [
            Due(slot, self.locks[seat] if owners[seat] == key else None)
            for seat, slot in request.grants
            if owners[seat] != key or seat in self.locks
        ]

    @property
    def transit(self) -> "JointDeck":
        """Give the deck of the cards that are being passed, which has the same keys and locks."""
        return self.in_transit or replace(self, slots={}, shares={}, locked={})

    def to_remask(self, request: Pass, owners: Owners, key: bytes) -> list[Slot]:
        """List the slots that a peer is passing, and has yet to mask afresh."""
        givers, masked = self.givers_of(request), self.in_transit.slots if self.in_transit else {}
        return [slot for slot, seat in givers.items() if owners[seat] == key and slot not in masked]

    def mask_context(self, author: bytes, slot: Slot) -> bytes:
        return self.context(author) + slot.to_bytes(8, "big")

    @property
    def joint_key(self) -> Point:
        return group.total(self.keys.values())

    def pile_to_mix(self, request: Shuffle) -> tuple[Point, Pile]:
        """The joint key, and the pile that the next shuffler starts from."""
        PK = self.joint_key
        return PK, self.mixing or [Cipher(card_point(card) + PK, G) for card in request.cards]

    def trust(self, statement: Statement, proof: bytes) -> None:
        self.sound_shuffles.add(_fingerprint(statement, proof))

    def worked(
        self, request: DeckRequest, owners: Owners, author: bytes, work: DeckWork, checker: Checker
    ) -> tuple[Deck, Known | None]:
        match work, request:
            case Key(), _ if author not in self.keys:
                return self._keyed(owners, author, work, checker), None
            case _ if author not in self.keys:
                raise NotAllowed(Message("A peer's key comes before its other work."))
            case Mix(), Shuffle():
                deck = self._mixed(request, author, work, checker)
            case Shares(), Show() | Turn():
                deck = self._shared(self.due_shares(request, owners, author), author, work, checker)
            case Remask(), Pass() if slots := self.to_remask(request, owners, author):
                return self._remasked(slots, author, work, checker), None
            case Shares(), Pass(grants) if not self.to_remask(request, owners, author):
                moved, answer = self.transit.worked(Show(grants), owners, author, work, checker)
                assert isinstance(moved, JointDeck)
                deck = replace(self, in_transit=moved)
                return deck if answer is None else deck._delivered(request, owners), answer
            case Reveal(), Showdown():
                deck = self._revealed(author, work, checker)
            case _:
                raise NotAllowed(Message("That is not what the game asked of the deck."))
        deck = replace(deck, done=self.done | {author})
        if isinstance(request, Shuffle):
            unfinished = bool(set(owners) - deck.done)
        else:
            unfinished = bool(deck.awaited(request, owners))
        return (deck, None) if unfinished else replace(deck, done=frozenset())._finished(request)

    def played(
        self, author: bytes, seat: int, openings: Sequence[Opening], checker: Checker
    ) -> Deck:
        for opening in openings if checker.needs_proof else ():
            card = CARDS.get(opening.card, opening.card)
            lie = Message("{card} was played without being held.", card=card)
            if (seat, opening.slot) not in self.shown or author not in self.keys:
                raise Cheating(lie)
            with or_cheating(lie):
                X, cipher = self.key_of(author, seat), self.under_one_key(opening.slot)
                self._check_share(author, X, opening.slot, opening.proof)
                if str(unmask(cipher, [Point(opening.proof[:SIZE])])) != opening.card:
                    raise Cheating(lie)
        return replace(self, opened={**self.opened, **cards_of(openings)}) if openings else self

    def key_of(self, author: bytes, seat: int) -> Point:
        """Give the key that a seat's hand is under."""
        return Point(self.locks[seat].point) if seat in self.locks else self.keys[author]

    def under_one_key(self, slot: Slot, but: bytes = b"") -> Cipher:
        """Take the logged shares off a card that a seat has been shown, but for one peer's."""
        if slot in self.locked:
            return self.locked[slot]
        A, B = self.slots[slot]
        for giver, share in self.shares.get(slot, {}).items():
            A = A if giver == but else A - share
        return Cipher(A, B)

    def relocked(self, author: bytes, follow: Follow, checker: Checker) -> "JointDeck":
        """Move a phone's hand from under P to under P', by the shares (p - p')B.

        Raises BadElement.
        """
        seat, locked = follow.lock.seat, dict(self.locked)
        hand = self.hand_of(seat)
        if len(follow.proofs) != len(hand) or (hand and seat not in self.locks):
            raise BadElement
        for slot, proof in zip(hand, follow.proofs, strict=True):
            if checker.needs_proof:
                X = self.key_of(author, seat) - Point(follow.lock.point)
                self._check_share(author, X, slot, proof)
            locked[slot] = Cipher(locked[slot].A - Point(proof[:SIZE]), locked[slot].B)
        return replace(self, locks={**self.locks, seat: follow.lock}, locked=locked)

    def interrupted(self) -> Deck:
        return replace(self, mixing=(), in_transit=None, done=frozenset())

    def next_deal(self, seq: int) -> Deck:
        return JointDeck(table=self.table, began_at=seq)

    def _keyed(self, owners: Owners, author: bytes, work: Key, checker: Checker) -> "JointDeck":
        if any((lock.seat, author) not in enumerate(owners) for lock in work.locks):
            raise NotAllowed(Message("That is not your seat."))
        locks = {**self.locks, **{lock.seat: lock for lock in work.locks}}
        if not checker.needs_proof:
            return replace(self, keys={**self.keys, author: Point(work.proof[:SIZE])}, locks=locks)
        with or_cheating(Message("A key was offered without proof of its owner.")):
            keys = {**self.keys, author: proofs.proved_key(self.context(author), work.proof)}
            if keys.keys() == set(owners):
                # This fails if the keys cancel, which would leave the cards bare.
                _ = 1 * group.total(keys.values())
        return replace(self, keys=keys, locks=locks)

    def _mixed(self, request: Shuffle, author: bytes, work: Mix, checker: Checker) -> "JointDeck":
        if not checker.needs_proof:
            return replace(self, mixing=shuffle.split_pile(work.pile, len(request.cards)))
        PK, before = self.pile_to_mix(request)
        with or_cheating(Message("The shuffle did not hold the same cards.")):
            after = shuffle.split_pile(work.pile, len(before))
            statement = Statement(self.context(author), PK, before, after)
            if _fingerprint(statement, work.proof) not in self.sound_shuffles:
                shuffle.verify(statement, work.proof, checker)
                self.trust(statement, work.proof)
        return replace(self, mixing=after)

    def _shared(self, due: list[Due], author: bytes, work: Shares, checker: Checker) -> "JointDeck":
        def check(given: tuple[Due, bytes]) -> None:
            (slot, lock), proof = given
            self._check_share(author, self.sharing_key(author, lock), slot, proof)

        with or_cheating(Message("A false share of a card was given.")):
            if len(work.proofs) != len(due):
                raise BadElement
            given = list(zip(due, work.proofs, strict=True))
            if checker.needs_proof:
                checker.each(check, given)
        shares = {
            slot: {**self.shares.get(slot, {}), author: Point(proof[:SIZE])}
            for (slot, _), proof in given
        }
        return replace(self, shares={**self.shares, **shares})

    def _remasked(
        self, due: list[Slot], author: bytes, work: Remask, checker: Checker
    ) -> "JointDeck":
        slots, PK = dict(self.transit.slots), self.joint_key
        with or_cheating(Message("A card was changed as it was passed.")):
            if len(work.proofs) != len(due):
                raise BadElement
            for slot, proof in zip(due, work.proofs, strict=True):
                (A, B), (R, S) = self.slots[slot], proofs.mask_in(proof)
                slots[slot] = Cipher(A + S, B + R)
                if checker.needs_proof:
                    proofs.verify_mask(self.mask_context(author, slot), PK, proof)
                    _ = 1 * slots[slot].B  # This fails if the new mask cancels the old.
        return replace(self, in_transit=replace(self.transit, slots=slots))

    def _delivered(self, request: Pass, owners: Owners) -> "JointDeck":
        """Put the cards that were in transit in the place of their givers' copies."""
        moved, keepsakes = self.transit, dict(self.keepsakes)
        for slot, seat in self.givers_of(request).items():
            cipher = self.under_one_key(slot, but=owners[seat])
            keepsakes[slot] = Keepsake(cipher, self.locks.get(seat), self.began_at)
        staying = {slot: cipher for slot, cipher in self.locked.items() if slot not in moved.slots}
        return replace(
            self._having_passed(request),
            slots={**self.slots, **moved.slots},
            shares={**self.shares, **{slot: moved.shares.get(slot, {}) for slot in moved.slots}},
            locked={**staying, **moved.locked},
            keepsakes=keepsakes,
            in_transit=None,
        )

    def sharing_key(self, author: bytes, lock: Lock | None) -> Point:
        """Raises BadElement."""
        return self.keys[author] - Point(lock.point) if lock else self.keys[author]

    def _check_share(self, author: bytes, X: Point, slot: Slot, proof: bytes) -> None:
        B = self.slots[slot].B  # A pass changes it, so a proof is remembered by this.
        if (author, X, B, proof) not in self.sound_shares:
            proofs.verify_share(self.context(author), X, B, proof)
            self.sound_shares.add((author, X, B, proof))

    def _revealed(self, author: bytes, work: Reveal, checker: Checker) -> "JointDeck":
        with or_cheating(Message("A false key was revealed at the showdown.")):
            [x] = group.split_scalars(work.secret, 1)
            if checker.needs_proof and x * G != self.keys[author]:
                raise BadElement
        return replace(self, secrets=(*self.secrets, x))

    def _finished(self, request: DeckRequest) -> tuple[Deck, Known | None]:
        match request:
            case Shuffle(_, into):
                slots = {**self.slots, **dict(zip(into, self.mixing, strict=True))}
                shuffles = (*self.shuffles, request)
                return replace(self, slots=slots, shuffles=shuffles, mixing=()), NOTHING
            case Show():
                return self._locking(request)._having_shown(request), NOTHING
            case Turn(turned):
                cards = {
                    slot: self.opened.get(slot) or self.card(slot, self.shares[slot].values())
                    for slot in turned
                }
                return replace(self, opened={**self.opened, **cards}), cards
        x = sum(self.secrets)  # It is the showdown.
        return self, {
            slot: self.opened.get(slot) or self.card(slot, [x * e.B])
            for slot, e in self.slots.items()
        }

    def _locking(self, request: Show) -> "JointDeck":
        """A later turn of the card would replace the shares, so they are taken off now."""
        locked = dict(self.locked)
        for slot in (slot for seat, slot in request.grants if seat in self.locks):
            A, B = self.slots[slot]
            locked[slot] = Cipher(A - group.total(self.shares[slot].values()), B)
        return replace(self, locked=locked)

    def card(self, slot: Slot, shares: Iterable[Point]) -> Card:
        card = unmask(self.slots[slot], shares)
        assert card, "proved shuffles and proved shares can only come to a card"
        return card


def _fingerprint(statement: Statement, proof: bytes) -> int:
    return group.hash_to_scalar(*statement.encoded(), proof)


@contextmanager
def or_cheating(deed: str) -> Iterator[None]:
    try:
        yield
    except BadElement as error:
        raise Cheating(deed) from error
