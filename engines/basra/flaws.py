"""How one move in Basra falls short of a better."""

from engines.analysis import Flaw
from engines.basra.captures import captures, is_basra, sweeps
from engines.basra.rules import Position
from engines.basra.scoring import card_points
from engines.bots.advice import Slip
from engines.cardgame.moves import CardMove
from engines.cards import PACK, Card
from engines.words import Message

_BASRAS = Message("Look first for a card that clears the whole floor.")
_OPEN_FLOOR = Message("Do not leave a floor that one card can clear.")
_SWEEPS = Message("Keep a jack or {seven} until the floor is worth taking.", seven=Card(7, "D"))
_POINTS = Message("Take the cards that score, and do not leave them on the floor.")
_CARDS = Message("Take cards when you safely can, since whoever has more scores for it.")
_WAITING = Message("A capture can wait, if another card does more now.")


def clearers(position: Position, hand: list[Card], move: CardMove) -> list[Card]:
    """List the unseen cards that would make a basra of the floor that a move leaves."""
    left = [card for card in position.floor if card not in move.targets]
    floor, egyptian = left if move.targets else [*left, *move.cards], position.egyptian
    unseen = set(PACK).difference(hand, position.floor, *position.captured)
    return [c for c in unseen if is_basra(c, captures(c, floor, egyptian)[0], floor, egyptian)]


def flaw(slip: Slip[Position]) -> Flaw | None:
    position, _, _, played, better = slip

    def points(move: CardMove) -> int:
        """A card that scores counts against a move that leaves it on the floor."""
        total = sum(card_points(card, position.egyptian) for card in (*move.cards, *move.targets))
        return total if move.targets else -total

    if position.makes_basra(better) and not position.makes_basra(played):
        return Flaw(Message("misses a basra"), _BASRAS)
    risks = clearers(position, slip.hand, played)
    if len(risks) > len(clearers(position, slip.hand, better)):
        plain = [card for card in risks if not sweeps(card)]
        if plain and len({card.rank for card in plain}) == 1:
            words = Message("leaves a basra for a card such as {card}", card=min(plain))
            return Flaw(words, _OPEN_FLOOR)
        return Flaw(Message("leaves the floor open to a basra"), _OPEN_FLOOR)
    if sweeps(played.cards[0]) and not sweeps(better.cards[0]):
        words = Message("sweeps too soon" if played.targets else "wastes a sweep on an empty floor")
        return Flaw(words, _SWEEPS)
    if points(played) < points(better):
        is_laid = points(played) < 0
        words = Message("lays down a card that scores" if is_laid else "wins fewer points")
        return Flaw(words, _POINTS)
    if len(played.targets) < len(better.targets):
        return Flaw(Message("takes fewer cards" if played.targets else "misses a capture"), _CARDS)
    if played.targets:
        return Flaw(Message("makes a capture that could have waited"), _WAITING)
    return None
