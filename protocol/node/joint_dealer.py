"""One peer's part in a joint deck: its secret for each deal, and all that it does with it."""

from collections.abc import Sequence

from engines.cards import Card, DeckRequest, Held, Show, Showdown, Shuffle, Slot, Turn
from protocol.actions import Blind, DeckWork, Key, Mix, Opening, Reveal, Shares, Tags
from protocol.deck import proofs
from protocol.deck.fresh import FreshDeck
from protocol.deck.group import Point, hash_to_scalar, join_scalars, random_scalar
from protocol.deck.joint import JointDeck
from protocol.deck.shuffle import Cipher, join_pile, shuffle
from protocol.keys import Entropy, Identity
from protocol.log import Log
from protocol.match.match import Match
from protocol.node.dealer import Dealer


class JointDealer(Dealer):
    def __init__(self, identity: Identity, log: Log, entropy: Entropy) -> None:
        super().__init__(identity.key)
        self._seed = identity.seed
        self._log = log
        self._entropy = entropy
        self._deal = 0
        self._seen: dict[Cipher, Card] = {}

    def secret(self, deck: JointDeck) -> int:
        """This deal's x.

        It is hashed from the peer's saved seed, so it is on disk before it is used and the same
        after a restart; and from the log, so no fork can bring back an x that has been revealed.
        """
        return hash_to_scalar(b"netgame deal", self._seed, self._log.digest_at(deck.began_at))

    def _read(self, match: Match, slots: list[Slot]) -> dict[Slot, Card]:
        deck = _joint(match)
        if isinstance(deck, FreshDeck):
            slots = [slot for slot in slots if slot in deck.holders or slot in deck.opened]
            deck = deck.old
        if deck.began_at != self._deal:
            self._deal, self._seen = deck.began_at, {}
        return {slot: deck.opened.get(slot) or self._card(deck, slot) for slot in slots}

    def _card(self, deck: JointDeck, slot: Slot) -> Card:
        if (cipher := deck.slots[slot]) not in self._seen:
            own = self.secret(deck) * cipher.B
            self._seen[cipher] = deck.card(slot, [own, *deck.shares.get(slot, {}).values()])
        return self._seen[cipher]

    def _opening(self, match: Match, held: Held) -> Opening:
        return Opening(held.slot, str(held.card), self._share(_joint(match), held.slot))

    def _answer(self, match: Match, request: DeckRequest) -> DeckWork:
        deck = _joint(match)
        context = deck.context(self._key)
        if self._key not in deck.keys:
            return Key(proofs.prove_key(context, self.secret(deck), self._entropy))
        match deck.stage if isinstance(deck, FreshDeck) else request:
            case Shuffle() as request:
                PK, pile = deck.pile_to_mix(request)
                statement, proof = shuffle(context, PK, pile, self._entropy, self._log.checker)
                # Checking its own proof would only keep others waiting.
                deck.trust(statement, proof)
                return Mix(join_pile(statement.after), proof)
            case Show() | Turn() as request:
                slots = deck.due_slots(request, match.seat_keys, self._key)
                return Shares(tuple(self._share(deck, slot) for slot in slots))
            case Showdown():
                return Reveal(join_scalars([self.secret(deck)]))
        assert isinstance(deck, FreshDeck)
        if not deck.is_blinded:
            # k is drawn for this entry alone and then forgotten, so no restart can use it again.
            return Blind(self._multiples(deck, random_scalar(self._entropy), deck.to_blind))
        candidates, held = ([deck.blinded[at].B for at in own] for own in deck.to_tag(self._key))
        return Tags(
            self._multiples(deck, self.secret(deck), candidates),
            self._multiples(deck, self.secret(deck.old), held) if held else b"",
        )

    def _multiples(self, deck: FreshDeck, x: int, points: Sequence[Point]) -> bytes:
        context, checker = deck.context(self._key), self._log.checker
        proof = proofs.prove_multiples(context, x, points, self._entropy, checker)
        deck.trust_multiples(self._key, points, proof)
        return proof

    def _share(self, deck: JointDeck, slot: Slot) -> bytes:
        X, B = deck.keys[self._key], deck.slots[slot].B
        proof = proofs.prove_share(deck.context(self._key), self.secret(deck), X, B, self._entropy)
        deck.sound_shares.add((self._key, slot, proof))
        return proof


def _joint(match: Match) -> JointDeck:
    assert isinstance(match.deck, JointDeck)
    return match.deck
