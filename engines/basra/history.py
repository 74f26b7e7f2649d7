"""What happened in a game of Basra, in a player's words."""

from collections.abc import Sequence

from engines.basra.captures import sweeps
from engines.basra.rules import Position
from engines.cardgame.moves import CardMove
from engines.cards import Card, Known, Showdown, Turn
from engines.game import say_won_by
from engines.words import COMMA, Message, Voice, joined, listed, sentences, spelled


def describe(position: Position, seat: int, move: CardMove, voice: Voice) -> str:
    [card], cards = move.cards, spelled(move.targets)
    if not move.targets:
        return voice.about(seat, "You played {card}.", "{name} played {card}.", card=card)
    is_basra = position.makes_basra(move)
    if sweeps(card):
        return voice.about(
            seat,
            "You swept {cards} with {card}: a basra."
            if is_basra
            else "You swept {cards} with {card}.",
            "{name} swept {cards} with {card}: a basra."
            if is_basra
            else "{name} swept {cards} with {card}.",
            cards=cards,
            card=card,
        )
    return voice.about(
        seat,
        "You took {cards} with {card}: a basra." if is_basra else "You took {cards} with {card}.",
        "{name} took {cards} with {card}: a basra."
        if is_basra
        else "{name} took {cards} with {card}.",
        cards=cards,
        card=card,
    )


def describe_answer(position: Position, cards: Known, voice: Voice) -> str:
    match position.request:
        case Turn(slots):
            return _floor_laid([cards[slot] for slot in slots], position.egyptian)
        case Showdown():
            return _deal_scored(position, position.answered(cards), voice)
    return ""


def _floor_laid(turned: Sequence[Card], egyptian: bool) -> str:
    offending = listed(card for card in turned if sweeps(card))
    return offending and Message(
        "{cards} went from the floor to under the stock."
        if egyptian
        else "The floor had {cards}, so it was dealt again.",
        cards=offending,
    )


def _deal_scored(before: Position, after: Position, voice: Voice) -> str:
    said = []
    if before.floor and before.last_capturer is not None:
        said.append(
            voice.about(
                before.last_capturer,
                "You took the rest: {cards}.",
                "{name} took the rest: {cards}.",
                cards=spelled(sorted(before.floor)),
            )
        )
    points = (
        voice.about(seats, "{points} for you", "{points} for {name}", points=now - then)
        for seats, then, now in zip(before.sides, before.totals, after.totals, strict=True)
    )
    said.append(
        Message(
            "Deal {deal} scored {scores}." if before.egyptian else "Score: {scores}.",
            deal=before.deal,
            scores=joined(points, COMMA),
        )
    )
    if before.deal > 1:
        said.append(Message("Totals: {totals}.", totals=listed(after.totals)))
    if after.carried > before.carried:
        said.append(Message("Cards were level: {points} carried over.", points=after.carried))
    return sentences(*said)


def result_text(position: Position, voice: Voice) -> str:
    outcome, ranked = position.verdict(), sorted(position.totals, reverse=True)
    if outcome.winners:
        return say_won_by(outcome.winners, ranked, voice)
    if not outcome.losers:
        return Message(
            ("A draw, with {n} point each.", "A draw, with {n} points each."), n=ranked[0]
        )
    drawn = voice.subjects(seat for seat in range(position.players) if seat not in outcome.losers)
    return Message(
        ("{names} drew, with {n} point each.", "{names} drew, with {n} points each."),
        names=drawn,
        n=ranked[0],
    )
