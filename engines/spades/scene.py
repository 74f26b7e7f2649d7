"""What Spades adds to the table of a trick-taking game, and to its view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engines.cardgame.moves import CardMove
from engines.cardgame.parts import Presentation
from engines.cards import Face, Known
from engines.scene import CardChoice, CardTable
from engines.spades.guide import CONTRACT, GUIDE, NIL, goal
from engines.spades.rules import Spades
from engines.tricks import notation, scene
from engines.tricks.rules import BID
from engines.words import COMMA, Message, Voice, joined

_SHARED: Presentation[Any] = scene.PRESENTATION


def _view(position: Spades) -> dict[str, Any]:
    return {**notation.view(position), "bags": list(map(position.bags, range(position.players)))}


def _completed(position: Spades, table: CardTable, known: Known, voice: Voice) -> CardTable:
    table = scene.completed(position, table, known, voice)
    if not table.sheet:
        return table
    sides = tuple(replace(s, note=_bags(position, s.seats[0])) for s in table.sheet.sides)
    return replace(table, sheet=replace(table.sheet, sides=sides, goal=goal(position)))


def _choice(position: Spades, move: CardMove, voice: Voice) -> CardChoice:
    choice = _SHARED.choice(position, move, voice)
    if move.verb != BID:
        return choice
    return replace(choice, meaning=NIL if move.choice == "0" else CONTRACT)


def _bags(position: Spades, seat: int) -> str:
    return Message(("{n} bag", "{n} bags"), n=position.bags(seat)) if position.rules["bags"] else ""


def _tally(position: Spades, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    for side in position.sides if position.is_scored else ():
        yield scene.side_tally(position, side, voice)
        score, bid = position.score_of(side[0]), sum(position.bids[seat] or 0 for seat in side)
        won = sum(position.won[seat] for seat in side)
        items = [
            Message("bid {bid} and won {won}: {points}", bid=bid, won=won, points=score.contract)
        ]
        if score.bags:
            items.append(Message("bags {points}", points=score.bags))
        if score.bag_penalty:
            items.append(Message("tenth bag {points}", points=score.bag_penalty))
        if any(position.bids[seat] == 0 for seat in side):
            items.append(Message("nil {points}", points=score.nils))
        yield joined(["  ", joined(items, COMMA)], "")


NOTATION = replace(notation.NOTATION, view=_view)  # type: ignore[arg-type]
PRESENTATION = replace(_SHARED, choice=_choice, tally=_tally, guide=GUIDE, completed=_completed)
