"""The Basra table, for drawing."""

from collections.abc import Sequence

from engines.basra.rules import CHOOSE, Position
from engines.basra.scoring import SIDES
from engines.basra.text import haul, side_name
from engines.cardgame.moves import CardMove
from engines.cards import Known
from engines.scene import CardChoice, CardTable, Pile, Scene, SeatCards, face_down
from engines.words import Voice, counted


def scene(state: Position, viewer: int | None, known: Known, voice: Voice) -> Scene:
    hands = state.hands_as_seen(viewer, known)
    moves = [] if viewer is None else state.legal(viewer, known)
    seats = (
        SeatCards(seat, hand, _note(state, seat), won=len(state.captured[seat]))
        for seat, hand in enumerate(hands)
    )
    layout = CardTable(
        viewer=viewer,
        seats=tuple(seats),
        centre=(
            face_down("stock", len(state.stock)),
            Pile(state.floor, "floor", "floor", spread=True),
        ),
        choices=tuple(_choice(state, move) for move in moves),
        tally=_tally(state, voice) if state.finished else (),
    )
    return Scene(_standing(state, viewer), _prompt(moves), layout)


def _note(state: Position, seat: int) -> str:
    won, basras = f"{len(state.captured[seat])} won", state.basras[seat]
    return f"{won}, {counted(basras, 'basra')}" if basras else won


def _choice(state: Position, move: CardMove) -> CardChoice:
    [card] = move.cards
    summary = f"takes {haul(move.targets)} with {card}" if move.targets else f"lays down {card}"
    if state.makes_basra(move):
        summary += ": a basra"
    return CardChoice(move.text, move.cards, move.targets, summary)


def _standing(state: Position, viewer: int | None) -> str:
    if not state.egyptian:
        now, rounds = state.rounds
        return f"round {now} of {rounds}"
    if viewer is None:
        return f"deal {state.deal}, {state.totals[0]} to {state.totals[1]}"
    side = viewer % 2
    return f"deal {state.deal}, you {state.totals[side]}, them {state.totals[1 - side]}"


def _prompt(moves: Sequence[CardMove]) -> str:
    if any(move.verb == CHOOSE for move in moves):
        return "Play a card, and say what it takes if it has a choice."
    return "Play a card." if moves else ""


def _tally(state: Position, voice: Voice) -> tuple[str, ...]:
    lines = []
    for side, score in zip(SIDES, state.deal_scores(), strict=True):
        name, total = side_name(side, state.players, voice), state.totals[side]
        if voice.you in range(side, state.players, 2):
            name = name[0].upper() + name[1:]
        items = [f"{item} {points}" for item, points in score.items]
        if state.deal > 1:
            items.insert(0, f"earlier {total - score.points}")
        lines.append(f"{name}: {counted(total, 'point')}, {counted(score.cards, 'card')}")
        if items:
            lines.append("  " + ", ".join(items))
    return tuple(lines)
