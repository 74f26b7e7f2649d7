"""The parts of a `Screen` that a lesson gives: its words, its button, and what it points at."""

from collections.abc import Iterator

from engines.cards import Card
from engines.scene import Board, CardTable, Spot
from engines.words import Message
from netgame.table.commands.command import Button
from netgame.table.learning import Teaching
from netgame.table.table import Table
from netgame.view.screen import Lesson, Status


def status(teaching: Teaching) -> Status:
    """A step's words stay while the others answer it, so that the screen keeps its shape."""
    typing = Message("Press Enter to go on.") if teaching.wants == "go" else ""
    return Status("act" if teaching.wants else "wait", teaching.text, typing)


def replies(teaching: Teaching) -> list[Button]:
    if teaching.wants != "go":
        return []
    label = Message("Next lesson" if teaching.is_last_step else "Go on")
    if teaching.is_done:
        label = Message("Play a game" if teaching.sequel == "an easy game" else "Go to your game")
    return [Button(label, word="go")]


def shown(table: Table, teaching: Teaching) -> Lesson:
    marks, hint = tuple(_marked(table, teaching)) if teaching.wants else (), ""
    if teaching.wants and (move := teaching.hinted):
        marks, label = tuple(_parts_of(table, move)), table.scene(table.seat).labels.get(move, move)
        hint = Message("Hint: {move}.", move=label)
    return Lesson(teaching.heading, teaching.wants, marks, hint, bool(teaching.say))


def _marked(table: Table, teaching: Teaching) -> Iterator[str]:
    layout = table.scene(table.seat).layout
    for mark in teaching.step.marks:
        if isinstance(mark, Card):
            yield str(mark)
        elif isinstance(mark, Spot):
            yield mark.topic
        elif isinstance(layout, CardTable):
            piles = layout.centre if mark.seat is None else layout.seats[mark.seat].all_piles
            for place, pile in enumerate(piles):
                if pile.name == mark.name:
                    yield pile.topic(place, mark.seat)
                    yield from map(str, filter(None, pile.faces))


def _parts_of(table: Table, move: str) -> Iterator[str]:
    """Yield the topics of a move's button, and of its cards or its cup."""
    yield move
    match table.scene(table.seat).layout:
        case Board(choices=cups):
            yield from (cup.spot.topic for cup in cups if cup.move == move)
        case CardTable(choices=choices):
            for choice in (choice for choice in choices if choice.move == move):
                yield from map(str, (*choice.cards, *choice.targets))
