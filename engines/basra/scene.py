"""The Basra table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.basra.history import describe, describe_answer
from engines.basra.rules import CHOOSE, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.parts import Presentation
from engines.cards import Known
from engines.scene import CardChoice, Face, Pile, SeatCards, stock_pile
from engines.words import COMMA, Message, Voice, joined, listed, spelled

_MOST_ON_A_BUTTON = 6


def _standing(position: Position, viewer: int | None) -> str:
    if not (position.egyptian and position.target):
        now, rounds = position.rounds
        return Message("round {round} of {rounds}", round=now, rounds=rounds)
    totals, score = position.totals, joined(position.totals, "-")
    if viewer is not None:
        ours, *theirs = (totals[position.side_of(viewer + n)] for n in range(len(totals)))
        score = Message("you {ours}, them {theirs}", ours=ours, theirs=listed(theirs))
    deal = Message("deal {deal}, playing to {target}", deal=position.deal, target=position.target)
    return joined([deal, score], COMMA)


def _prompt(position: Position, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    if any(move.verb == CHOOSE for move in moves):
        return Message("Play a card, and say what it takes if it has a choice.")
    return Message("Play a card.")


def _seat_cards(position: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    won, basras = len(position.captured[seat]), position.basras[seat]
    note = Message(
        ("{won} won, {n} basra", "{won} won, {n} basras") if basras else "{won} won",
        won=won,
        n=basras,
    )
    return SeatCards(seat, hand, note, won=won)


def _centre(position: Position) -> tuple[Pile, ...]:
    floor = Pile(position.floor, Message("floor"), "floor", spread=True)
    return stock_pile(len(position.stock)), floor


def _choice(position: Position, move: CardMove, voice: Voice) -> CardChoice:
    [card], taken, is_basra = move.cards, move.targets, position.makes_basra(move)
    if not taken:
        summary = Message("Lay down {card}", card=card)
    elif len(taken) <= _MOST_ON_A_BUTTON:
        summary = Message(
            "Take {cards} with {card}: a basra" if is_basra else "Take {cards} with {card}",
            cards=spelled(taken),
            card=card,
        )
    else:
        summary = Message(
            ("Take {n} card with {card}: a basra", "Take {n} cards with {card}: a basra")
            if is_basra
            else ("Take {n} card with {card}", "Take {n} cards with {card}"),
            n=len(taken),
            card=card,
        )
    return move.offered(summary)


def _tally(position: Position, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    if not position.played_out:
        return
    for seats, total, score in zip(
        position.sides, position.totals, position.deal_scores(), strict=True
    ):
        points = Message(
            ("{name}: {n} point", "{name}: {n} points"), name=voice.subjects(seats), n=total
        )
        yield joined([points, Message(("{n} card", "{n} cards"), n=score.cards)], COMMA)
        earlier = [(Message("earlier"), total - score.points)] if position.deal > 1 else []
        if items := [*earlier, *score.items]:
            yield joined(["  ", joined(map(joined, items), COMMA)], "")


PRESENTATION = Presentation(
    _standing, _prompt, _seat_cards, _centre, _choice, _tally, describe, describe_answer
)
