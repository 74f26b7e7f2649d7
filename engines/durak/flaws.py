"""How one move in Durak falls short of a better."""

from engines.analysis import Flaw
from engines.bots.advice import Slip
from engines.cardgame.moves import CardMove
from engines.durak.rules import BEAT, DEFLECT, PASS, TAKE, Position
from engines.words import Message

_TRUMPS = Message("Keep your trumps for the end, and spend the lowest that will do.")
_HIGH_CARDS = Message("Get rid of your low cards first, and keep the high ones to defend with.")
_TAKING = Message("Beat an attack when it costs little, since whoever takes also loses a turn.")
_DEFENDING = Message("Take a few cards when beating them would cost your best, or fail anyway.")
_SHEDDING = Message("Use every chance to get rid of low cards, several at a time if you can.")
_RANKS = Message("Defend with a rank that is on the table already, so that less can be thrown in.")
_DEFLECTING = Message("Before you beat an attack or deflect it, see which leaves the better hand.")
_ENDING = Message("Late in the game, lead what the defender will find hard to beat.")


def flaw(slip: Slip[Position]) -> Flaw | None:
    position, _, _, played, better = slip
    if _top_trump(position, played) > _top_trump(position, better):
        return Flaw(_trump_words(slip), _TRUMPS)
    if played.verb == TAKE:
        is_beaten = better.verb == BEAT
        words = Message(
            "takes what you could beat" if is_beaten else "takes what you could deflect"
        )
        return Flaw(words, _TAKING)
    if better.verb == TAKE:
        return Flaw(Message("defends where taking would cost less"), _DEFENDING)
    if played.verb == PASS:
        return Flaw(Message("misses a card to throw in"), _SHEDDING)
    if better.verb == PASS:
        return Flaw(Message("throws in a card that was worth keeping"), _HIGH_CARDS)
    if not (played.held and better.held):
        return None
    if played.verb == DEFLECT != better.verb:
        return Flaw(Message("deflects an attack that was better beaten"), _DEFLECTING)
    if better.verb == DEFLECT != played.verb:
        return Flaw(Message("misses the chance to deflect"), _DEFLECTING)
    if (
        played.verb == BEAT
        and position.matching(better.held)
        and not position.matching(played.held)
    ):
        return Flaw(Message("lets a new rank be thrown in"), _RANKS)
    if len(played.held) < len(better.held):
        return Flaw(Message("sheds fewer cards than it could"), _SHEDDING)
    if played.cards[0].rank > better.cards[0].rank and not _top_trump(position, better):
        return Flaw(Message("spends a high card and keeps a lower one"), _HIGH_CARDS)
    if len(played.held) > len(better.held):
        return Flaw(Message("spends at once cards that were better kept apart"), _HIGH_CARDS)
    if played.verb != BEAT and not position.stock:
        return Flaw(Message("puts less pressure on the defender"), _ENDING)
    return None


def _top_trump(position: Position, move: CardMove) -> int:
    return max((card.rank for card in move.cards if position.is_trump(card)), default=0)


def _trump_words(slip: Slip[Position]) -> str:
    position, trumps = slip.position, [card for card in slip.hand if slip.position.is_trump(card)]
    if _top_trump(position, slip.better):
        return Message("spends a higher trump than it needs to")
    if not position.stock:
        return Message("spends a trump that you will need")
    if len(trumps) == 1:
        return Message("spends your only trump early")
    is_highest = trumps[-1] in slip.played.cards
    return Message("spends your highest trump early" if is_highest else "spends a trump early")
