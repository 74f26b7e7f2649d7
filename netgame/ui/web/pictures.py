"""A scene, and the moves that led to it, as the JSON that the page draws."""

from collections.abc import Iterable, Mapping

from engines.analysis import Analysis
from engines.cards import Face
from engines.scene import Board, CardChoice, CardTable, Fact, Pile, Scene, Sheet, Trick
from netgame.table.commands.command import GROUPS
from netgame.ui.web.viewer import Description
from netgame.view.display import SETTINGS, Display, in_order
from netgame.view.hint_tree import figure_of, footnote, notes_on, worth_showing
from netgame.view.screen import Played, Seat


def layout(scene: Scene, *, by_suit: bool = False) -> Description:
    match scene.layout:
        case Board(near, far, choices, last_sown):
            return {
                "kind": "board",
                "sides": [
                    [row.store, *row.cups] for row in sorted((near, far), key=lambda r: r.seat)
                ],
                "last": last_sown,
                "choices": choices,
            }
        case CardTable() as table:
            return _card_table(table, scene.facts, by_suit)
        case Sheet(lines, choices):
            return {"kind": "sheet", "lines": lines, "choices": choices}


def plays(moves: Iterable[Played]) -> list[Description]:
    return [
        {"spot": move.spot, "path": move.path}
        if move.spot
        else {"seat": move.seat, "cards": _faces(move.cards)}
        for move in moves
    ]


def seats(seats: Iterable[Seat]) -> list[Description]:
    return [{key.removeprefix("is_"): fact for key, fact in s._asdict().items()} for s in seats]


def menu(**buttons: Iterable[tuple[str, str]]) -> list[Description]:
    """Describe every group of the menu, given the buttons of those that have any."""
    return [
        {"name": name, "label": label, "buttons": [*buttons.get(name, ())]}
        for name, label in GROUPS.items()
    ]


def scores(analysis: Analysis | None, labels: Mapping[str, str]) -> Description:
    """Hints that do not unfold."""
    if analysis is None:
        return {"rows": []}
    rows = [
        {
            "path": [m.move],
            "label": labels.get(m.move, m.move),
            "figure": figure_of(m, analysis),
            "best": m is analysis.moves[0],
            "reason": notes_on(m, analysis),
        }
        for m in worth_showing(analysis)
    ]
    return {"rows": rows, "chances": analysis.chances, "note": footnote(analysis)}


def settings_of(display: Display) -> Description:
    return {name: display.setting(name) for name in SETTINGS}


def _card_table(table: CardTable, facts: Iterable[Fact], by_suit: bool) -> Description:
    return {
        "kind": "cards",
        "viewer": table.viewer,
        "seats": [
            {
                "hand": _faces(in_order(seat.hand, by_suit)),
                "part": seat.part,
                "note": seat.note,
                "piles": [_pile(pile, n, seat.seat) for n, pile in enumerate(seat.all_piles)],
                "side": next((n for n, side in enumerate(table.sides) if seat.seat in side), None),
                "partner": table.is_partner(seat.seat),
            }
            for seat in table.seats
        ],
        "facts": [
            {"text": f.text, "stressed": f.is_stressed, "suit": f.suit, "topic": f.topic(n)}
            for n, f in enumerate(facts)
        ],
        "centre": [_pile(pile, n) for n, pile in enumerate(table.centre)],
        "choices": [_choice(choice) for choice in table.choices],
        "tally": table.tally,
        "reversed": table.is_reversed,
        "trick": _trick(table.trick),
        "last_trick": _trick(table.last_trick),
        "stepper": table.stepper,
        "sheet": table.sheet,
        "received": _faces(table.received),
    }


def _choice(choice: CardChoice) -> Description:
    return {
        "move": choice.move,
        "cards": _faces(choice.cards),
        "targets": _faces(choice.targets),
        "summary": choice.label,
        "meaning": choice.meaning,
        "risky": bool(choice.warning),
        "source": choice.source,
        "repeats": choice.routine == "repeat",
    }


def _trick(trick: Trick | None) -> Description | None:
    if trick is None:
        return None
    return {"cards": [(seat, str(card)) for seat, card in trick.cards], "winner": trick.winner}


def _pile(pile: Pile, place: int, seat: int | None = None) -> Description:
    return {
        "topic": pile.topic(place, seat),
        "faces": _faces(pile.faces),
        "label": pile.label,
        "name": pile.name,
        "size": max(pile.size, len(pile.faces)),
        "spread": pile.spread,
    }


def _faces(faces: Iterable[Face]) -> list[str | None]:
    return [str(face) if face else None for face in faces]
