"""What happened in a trick-taking game, in a player's words."""

from collections.abc import Sequence

from engines.cardgame.moves import CardMove
from engines.cardgame.state import CardState
from engines.cards import Known, Pass, Showdown, Shuffle, Turn
from engines.tricks.rules import BID, LACK, PASS, SHOW, Phase, Tricks
from engines.words import COMMA, Message, Voice, joined, sentences


def describe(position: Tricks, seat: int, move: CardMove, voice: Voice) -> str:
    if move.verb == PASS:
        receiver = position.receiver(seat)
        return voice.about(
            seat,
            "You passed three cards to {receiver}.",
            "{name} passed three cards to you."
            if receiver == voice.you
            else "{name} passed three cards to {receiver}.",
            receiver=voice.names[receiver],
        )
    if move.verb == BID and move.choice == "0":
        return voice.about(seat, "You bid nil.", "{name} bid nil.")
    if move.verb == BID:
        return voice.about(seat, "You bid {bid}.", "{name} bid {bid}.", bid=move.choice)
    if move.verb == LACK and position.apply(seat, move).phase is Phase.PLAY:
        return voice.about(
            position.first_seat,
            "Nobody showed {card}, so you lead.",
            "Nobody showed {card}, so {name} leads.",
            card=position.first_lead,
        )
    return "" if move.verb in (SHOW, LACK) else _played(position, seat, move, voice)


def _played(position: Tricks, seat: int, move: CardMove, voice: Voice) -> str:
    [card], led = move.cards, position.led
    if not led:
        return voice.about(seat, "You led {card}.", "{name} led {card}.", card=card)
    if card.suit == position.trumps != led.suit and position.would_win(card):
        words = voice.about(
            seat, "You trumped with {card}.", "{name} trumped with {card}.", card=card
        )
    else:
        words = voice.about(seat, "You played {card}.", "{name} played {card}.", card=card)
    after = position.apply(seat, move)
    return words if after.trick else sentences(words, _taken(position, after, voice))


def _taken(before: Tricks, after: Tricks, voice: Voice) -> str:
    winner = after.taken[-1].winner
    assert winner is not None
    points = 0 if before.has_bidding else after.points()[winner] - before.points()[winner]
    if not points:
        return voice.about(winner, "You took the trick.", "{name} took the trick.")
    return voice.about(
        winner,
        ("You took the trick, and {points} point.", "You took the trick, and {points} points."),
        (
            "{name} took the trick, and {points} point.",
            "{name} took the trick, and {points} points.",
        ),
        points=points,
        n=abs(points),
    )


def describe_answer(position: Tricks, cards: Known, voice: Voice) -> str:
    match position.request:
        case Shuffle() if position.deal > 1:
            return Message("Deal {deal} begins.", deal=position.deal)
        case Pass():
            return Message("Everyone picked up the cards that were passed to them.")
        case Turn((slot,)):
            return Message("{card} was turned up.", card=cards[slot])
        case Showdown():
            scored = position.deal_ended(cards)
            points = _by_side(scored, scored.sheet[-1].points, voice)
            words = Message("Points in this deal: {points}.", points=points)
            if position.deal == 1:
                return words
            totals = _by_side(scored, scored.totals, voice)
            return sentences(words, Message("Totals: {points}.", points=totals))
    return ""


def _by_side(position: Tricks, points: Sequence[int], voice: Voice) -> str:
    return joined((joined([voice.several(s), points[s[0]]]) for s in position.sides), COMMA)


def result_text(state: CardState[Tricks], voice: Voice) -> str:
    position = state.position
    ahead = [seat for side in position.leaders for seat in side]
    words = voice.about(ahead, "You won.", ("{name} won.", "{name} won."))
    if len(position.leaders) > 1:
        words = Message("{names} drew.", names=voice.subjects(ahead))
    scores = _by_side(position, position.totals, voice)
    return sentences(words, Message("Score: {scores}.", scores=scores))
