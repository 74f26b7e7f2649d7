"""What Hearts adds to the words and cards of a trick-taking game, for someone who asks."""

from engines.cardgame.parts import Explanations
from engines.cards import Card
from engines.hearts.rules import (
    ALL_POINTS,
    JACK_OF_DIAMONDS,
    JACK_POINTS,
    QUEEN_OF_SPADES,
    QUEEN_POINTS,
    Hearts,
    penalty,
)
from engines.scene import Terms
from engines.tricks import guide
from engines.words import Message, Voice, sentences

_POINTS = Message(
    "Points are bad: each heart that you take is 1, and {queen} is {points}.",
    queen=QUEEN_OF_SPADES,
    points=QUEEN_POINTS,
)


def _terms(position: Hearts) -> Terms:
    return guide.terms(position) | {
        Message("score"): sentences(_POINTS, guide.goal(position) if position.target else ""),
        Message("broken"): Message(
            "Hearts are broken once a heart or {queen} has been played, and may then be led."
            if position.rules["queen-breaks"]
            else "Hearts are broken once one has been played, and may then be led.",
            queen=QUEEN_OF_SPADES,
        ),
        Message("moon"): Message(
            "Whoever takes every heart and {queen} shoots the moon, and gives each of the others "
            "{points} points instead.",
            queen=QUEEN_OF_SPADES,
            points=ALL_POINTS,
        ),
    }


def _card(position: Hearts, card: Card) -> str:
    cost: str = ""
    if points := penalty(card):
        cost = Message(
            ("It costs whoever takes it {n} point.", "It costs whoever takes it {n} points."),
            n=points,
        )
    elif card == JACK_OF_DIAMONDS and position.rules["jack"]:
        cost = Message("Whoever takes it has {points} points taken off.", points=-JACK_POINTS)
    return sentences(guide.card(position, card), cost)


def _seat(position: Hearts, voice: Voice, seat: int) -> str:
    return sentences(guide.seat(position, voice, seat), _POINTS)


GUIDE = Explanations(_terms, _card, _seat)
