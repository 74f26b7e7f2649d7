"""A scene, and the moves that led to it, as the JSON that the page draws."""

from collections.abc import Iterable, Iterator

from engines.analysis import Analysis
from engines.cards import NOTHING
from engines.scene import Board, CardTable, Face, Pile, Scene, Sheet
from engines.words import Message, Voice
from netgame.table import history
from netgame.ui.web.viewer import Description
from netgame.view.display import SETTINGS, Display, in_order
from netgame.view.hint_tree import TIED, has_ties, notes_on
from protocol.actions import Play
from protocol.entries import Logged
from protocol.match.match import Match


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
        case CardTable(viewer, seats, centre, choices, tally, sides, is_reversed) as table:
            return {
                "kind": "cards",
                "viewer": viewer,
                "seats": [
                    {
                        "hand": _faces(in_order(seat.hand, by_suit)),
                        "note": seat.note,
                        "piles": [_pile(pile) for pile in seat.piles],
                        "won": seat.won,
                        "side": next(
                            (n for n, side in enumerate(sides) if seat.seat in side), None
                        ),
                        "partner": table.is_partner(seat.seat),
                    }
                    for seat in seats
                ],
                "centre": [_pile(pile) for pile in centre],
                "choices": [
                    {
                        "move": choice.move,
                        "label": choice.move,
                        "cards": _faces(choice.cards),
                        "targets": _faces(choice.targets),
                        "summary": choice.label,
                        "risky": bool(choice.warning),
                        "source": choice.source,
                        "repeats": choice.routine == "repeat",
                    }
                    for choice in choices
                ],
                "tally": tally,
                "reversed": is_reversed,
            }
        case Sheet(lines, choices):
            return {"kind": "sheet", "lines": lines, "choices": choices}


def plays(entries: Iterable[Logged]) -> Iterator[Description]:
    """What everyone saw of each move: the cup and its beads' path, or the cards laid down."""
    for item in entries:
        action, before = item.action, item.before
        if not (before and isinstance(action, Play) and history.was_chosen(item)):
            continue
        if before.deck:
            shown = (held.card for held in history.move_made(item).held)
            yield {"seat": action.seat, "cards": _faces(shown)}
        elif isinstance(
            board := before.state.scene(action.seat, NOTHING, Voice(before.names)).layout, Board
        ):
            yield from (
                {"spot": c.spot, "path": c.path} for c in board.choices if c.move == action.move
            )


def seats(match: Match, away: Iterable[int] = (), *, is_over: bool = False) -> list[Description]:
    winners = match.result.outcome.winners if match.result else ()
    ending = match.result and match.started and match.state.outcome
    left_with_cards = ending.losers if ending and ending.scores is None else ()
    return [
        {
            "name": player.name if player else None,
            "bot": player.bot if player else None,
            "browser": seat in match.browsers.values(),
            "due": seat in match.to_move and not is_over,
            "away": seat in away,
            "winner": seat in winners,
            "loser": seat in left_with_cards,
        }
        for seat, player in enumerate(match.seats)
    ]


def scores(analysis: Analysis | None) -> Description:
    """Hints that do not unfold."""
    if analysis is None:
        return {"rows": []}
    rows = [
        {
            "path": [m.move],
            "label": m.move,
            "score": m.score,
            "best": m.tied,
            "reason": notes_on(m, analysis),
        }
        for m in analysis.moves
    ]
    note = f"{analysis.moves[0].makeup} {TIED if has_ties(analysis) else ''}".strip()
    return {"rows": rows, "chances": analysis.chances, "note": note}


def menu(**buttons: Iterable[tuple[str, str]]) -> list[Description]:
    """Describe every group of the menu, given the buttons of those that have any."""
    labels = {
        "help": Message("Rules and help"),
        "invite": Message("Invite someone"),
        "game": Message("This game"),
        "people": Message("People"),
        "settings": Message("Settings"),
        "leave": Message("Leave"),
    }
    return [
        {"name": name, "label": label, "buttons": [*buttons.get(name, ())]}
        for name, label in labels.items()
    ]


def settings_of(display: Display) -> Description:
    return {name: display.setting(name) for name in SETTINGS}


def _pile(pile: Pile) -> Description:
    return {
        "faces": _faces(pile.faces),
        "label": pile.label,
        "name": pile.name,
        "size": max(pile.size, len(pile.faces)),
        "spread": pile.spread,
    }


def _faces(faces: Iterable[Face]) -> list[str | None]:
    return [str(face) if face else None for face in faces]
