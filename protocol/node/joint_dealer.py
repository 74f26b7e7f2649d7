"""One peer's part in a joint deck: its secrets for each deal, and all that it does with them."""

from collections.abc import Callable, Iterable, Sequence

from engines.cards import Card, DeckRequest, Held, Pass, Show, Showdown, Shuffle, Slot, Turn
from protocol.actions import (
    Blind,
    DeckWork,
    Follow,
    Key,
    Lock,
    Mix,
    Opening,
    Remask,
    Reveal,
    Shares,
    Tags,
)
from protocol.deck import proofs
from protocol.deck.base import Owners
from protocol.deck.fresh import FreshDeck
from protocol.deck.group import G, Point, hash_to_scalar, join_scalars, random_scalar
from protocol.deck.joint import JointDeck, unmask
from protocol.deck.shuffle import Cipher, join_pile, shuffle
from protocol.keys import Entropy, Identity
from protocol.log import Log
from protocol.match.match import Match
from protocol.node.dealer import Dealer
from protocol.room.phones import NO_LABEL, seed_for


def lock_secret(seed: bytes) -> int:
    return hash_to_scalar(b"netgame lock", seed)


class JointDealer(Dealer):
    def __init__(
        self,
        identity: Identity,
        log: Log,
        entropy: Entropy,
        label_of: Callable[[int], bytes] = lambda browser: NO_LABEL,
    ) -> None:
        """`label_of` gives the label of a browser's seed, while this peer is the host."""
        super().__init__(identity.key)
        self._identity, self._log, self._entropy, self._label_of = identity, log, entropy, label_of
        self._deal = 0
        self._seen: dict[Cipher, Card | None] = {}

    def secret(self, deck: JointDeck) -> int:
        """This deal's x.

        It is hashed from the peer's saved seed, so it is on disk before it is used and the same
        after a restart; and from the log, so no fork can bring back an x that has been revealed.
        """
        return self._secret_from(deck.began_at)

    def _secret_from(self, seq: int) -> int:
        return hash_to_scalar(b"netgame deal", self._identity.seed, self._log.digest_at(seq))

    def follow(self, match: Match, seat: int, seeds: Iterable[bytes]) -> Follow | None:
        hand, deck = _joint(match).hand_of(seat), _joint(match).with_hands
        lock = self._lock(match, seat)
        if not hand:
            return Follow(lock, ())
        for p in map(lock_secret, seeds if seat in deck.locks else ()):
            if (P := p * G) == deck.key_of(self._key, seat) != Point(lock.point):
                x, X = p - self._secret_of(lock), P - Point(lock.point)
                return Follow(lock, tuple(self._share(deck, slot, x, X) for slot in hand))
        return None

    def _lock(self, match: Match, seat: int) -> Lock:
        """A former host keeps the label whose seed the phone has."""
        player, was = match.entrants[seat], _joint(match).with_hands.locks.get(seat)
        assert player
        label = was.label if was and match.host != self._key else self._label_of(player.browser)
        return Lock(seat, label, (lock_secret(seed_for(self._identity, label)) * G).data)

    def _secret_of(self, lock: Lock) -> int:
        return lock_secret(seed_for(self._identity, lock.label))

    def _hand_secret(self, deck: JointDeck, lock: Lock | None) -> int:
        return self._secret_of(lock) if lock else self.secret(deck)

    def _read(self, match: Match, seat: int, slots: list[Slot]) -> dict[Slot, Card]:
        deck = _joint(match)
        if isinstance(deck, FreshDeck):
            slots = [slot for slot in slots if slot in deck.holders or slot in deck.opened]
            deck = deck.old
        if deck.began_at != self._deal:
            self._deal, self._seen = deck.began_at, {}
        cards = ((slot, deck.opened.get(slot) or self._card(deck, seat, slot)) for slot in slots)
        return {slot: card for slot, card in cards if card}

    def _card(self, deck: JointDeck, seat: int, slot: Slot) -> Card | None:
        """A seat that has come from another program after the game's end cannot be read.

        Nor can what a phone passed before it followed this host.
        """
        if deck.givers.get(slot) == seat:
            cipher, lock, began_at = deck.keepsakes[slot]
            if cipher not in self._seen:
                x = self._secret_of(lock) if lock else self._secret_from(began_at)
                self._seen[cipher] = unmask(cipher, [x * cipher.B])
            return self._seen[cipher]
        if (cipher := deck.slots[slot]) not in self._seen:
            own = self._hand_secret(deck, deck.locks.get(seat)) * cipher.B
            self._seen[cipher] = unmask(deck.under_one_key(slot, but=self._key), [own])
        return self._seen[cipher]

    def _opening(self, match: Match, seat: int, held: Held) -> Opening:
        deck = _joint(match)
        x, X = self._hand_secret(deck, deck.locks.get(seat)), deck.key_of(self._key, seat)
        return Opening(held.slot, str(held.card), self._share(deck, held.slot, x, X))

    def _answer(self, match: Match, request: DeckRequest) -> DeckWork:
        deck = _joint(match)
        context, x = deck.context(self._key), self.secret(deck)
        if self._key not in deck.keys:
            phones = sorted(set(match.browsers.values()).intersection(match.seats_of(self._key)))
            locks = tuple(self._lock(match, seat) for seat in phones)
            return Key(proofs.prove_key(context, x, self._entropy), locks)
        match deck.stage if isinstance(deck, FreshDeck) else request:
            case Shuffle() as request:
                PK, pile = deck.pile_to_mix(request)
                statement, proof = shuffle(context, PK, pile, self._entropy, self._log.checker)
                # Checking its own proof would only keep others waiting.
                deck.trust(statement, proof)
                return Mix(join_pile(statement.after), proof)
            case Show() | Turn() as request:
                return self._shares(deck, request, match.seat_keys)
            case Pass(grants) as request:
                if slots := deck.to_remask(request, match.seat_keys, self._key):
                    return Remask(tuple(self._mask(deck, slot) for slot in slots))
                return self._shares(deck.transit, Show(grants), match.seat_keys)
            case Showdown():
                return Reveal(join_scalars([x]))
        assert isinstance(deck, FreshDeck)
        if not deck.is_blinded:
            # k is drawn for this entry alone and then forgotten, so no restart can use it again.
            return Blind(self._multiples(deck, random_scalar(self._entropy), deck.to_blind))
        return self._tags(deck)

    def _shares(self, deck: JointDeck, request: Show | Turn, owners: Owners) -> Shares:
        x, shares = self.secret(deck), []
        for slot, lock in deck.due_shares(request, owners, self._key):
            rest = x - self._secret_of(lock) if lock else x
            shares.append(self._share(deck, slot, rest, deck.sharing_key(self._key, lock)))
        return Shares(tuple(shares))

    def _mask(self, deck: JointDeck, slot: Slot) -> bytes:
        """r is forgotten at once. Whoever had it could read the card from the logged shares."""
        context, r = deck.mask_context(self._key, slot), random_scalar(self._entropy)
        return proofs.prove_mask(context, r, deck.joint_key, self._entropy)

    def _tags(self, deck: FreshDeck) -> Tags:
        def tagged(x: int, places: Sequence[int]) -> bytes:
            return (
                self._multiples(deck, x, [deck.blinded[at].B for at in places]) if places else b""
            )

        held = deck.to_tag(self._key).items()
        own, *locked = (tagged(self._hand_secret(deck.old, lock), places) for lock, places in held)
        return Tags(tagged(self.secret(deck), range(len(deck.candidates))), own, tuple(locked))

    def _multiples(self, deck: FreshDeck, x: int, points: Sequence[Point]) -> bytes:
        context, checker = deck.context(self._key), self._log.checker
        proof = proofs.prove_multiples(context, x, points, self._entropy, checker)
        deck.trust_multiples(self._key, points, proof)
        return proof

    def _share(self, deck: JointDeck, slot: Slot, x: int, X: Point) -> bytes:
        B = deck.slots[slot].B
        proof = proofs.prove_share(deck.context(self._key), x, X, B, self._entropy)
        deck.sound_shares.add((self._key, X, B, proof))
        return proof


def _joint(match: Match) -> JointDeck:
    assert isinstance(match.deck, JointDeck)
    return match.deck
