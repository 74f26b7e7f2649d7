"""How one move in Bismarck falls short of a better."""

from engines.analysis import Flaw
from engines.bismarck.field import TEN, TWO, Effect, effect
from engines.bismarck.rules import CHANCE, LIFT, SET, Position
from engines.bismarck.strategy import price
from engines.bots.advice import Slip
from engines.cardgame.moves import CardMove
from engines.words import Message

_SETTING = Message("Set your best three cards for the end: twos, tens, jokers and high cards.")
_LIFTING = Message("Play a card when you can, since every card that you lift must be played again.")
_SAVING = Message("Keep twos, tens and jokers for when nothing else will go.")
_LOW_FIRST = Message("Play the lowest card that will go, and keep the high ones.")
_TOGETHER = Message("Play low cards of one rank together, and high ones one at a time.")
_PRESSING = Message("When the other player is close to going out, play what is hard to follow.")
_SMALL_FIELD = Message("A small or good field can be worth lifting, to keep your best cards.")


def flaw(slip: Slip[Position]) -> Flaw | None:
    position, _, _, played, better = slip
    if played.verb == SET:
        is_weaker = sum(map(price, played.cards)) < sum(map(price, better.cards))
        return Flaw(Message("saves weak cards for the end"), _SETTING) if is_weaker else None
    if _lifts(position, played) and not _lifts(position, better):
        is_forced = better.verb == CHANCE
        words = Message("lifts without trying a chance" if is_forced else "lifts when you need not")
        return Flaw(words, _LIFTING)
    if played.verb == CHANCE:
        if _lifts(position, better):
            return Flaw(Message("risks lifting one card more"), _SMALL_FIELD)
        return Flaw(Message("takes a chance when a card would go"), _LIFTING)
    if not played.held or _lifts(position, played):
        return None
    if _wild_cards(played) > _wild_cards(better):
        if any(card.is_joker for card in played.cards):
            return Flaw(Message("spends a joker too soon"), _SAVING)
        is_ten = played.cards[0].rank == TEN
        return Flaw(
            Message("spends a ten too soon" if is_ten else "spends a two too soon"), _SAVING
        )
    if not better.held or _lifts(position, better):
        return Flaw(Message("spends a card that was worth keeping"), _SMALL_FIELD)
    fells = [effect(move.cards, position.field_cards) is Effect.FELLS for move in (played, better)]
    if fells == [False, True]:
        return Flaw(Message("misses the chance to fell the field"), _PRESSING)
    dearer = price(played.cards[0]) - price(better.cards[0])
    if dearer > 0:
        return Flaw(Message("spends a good card and keeps a worse one"), _LOW_FIRST)
    if len(played.held) < len(better.held):
        return Flaw(Message("sheds fewer cards than it could"), _TOGETHER)
    if len(played.held) > len(better.held):
        return Flaw(Message("spends at once cards that were better kept apart"), _TOGETHER)
    if played.cards[0].rank < better.cards[0].rank and not _wild_cards(better):
        return Flaw(Message("is easier to follow"), _PRESSING)
    return None


def _lifts(position: Position, move: CardMove) -> bool:
    is_too_low = move.held and effect(move.cards, position.field_cards) is Effect.INSUFFICIENT
    return bool(move.verb == LIFT or is_too_low)


def _wild_cards(move: CardMove) -> int:
    return sum(card.is_joker or card.rank in (TWO, TEN) for card in move.cards)
