"""The Crazy Eights table, for drawing."""

from collections.abc import Sequence
from textwrap import wrap

from engines.cardgame.moves import CardMove
from engines.cards import SUIT_NAMES, Known, spelled
from engines.crazy_eights.rules import DRAW, MOST_REBUILDS, PASS, TARGET_POINTS, Position
from engines.crazy_eights.text import advice
from engines.scene import (
    TALLY_WIDTH,
    CardChoice,
    CardTable,
    Face,
    Pile,
    Scene,
    SeatCards,
    face_down,
)
from engines.words import Voice, counted

Hands = Sequence[tuple[Face, ...]]


def scene(position: Position, viewer: int | None, known: Known, voice: Voice) -> Scene:
    hands = position.hands_as_seen(viewer, known)
    moves = [] if viewer is None else position.legal(viewer, known)
    seats = (SeatCards(seat, hand, _note(position, seat)) for seat, hand in enumerate(hands))
    return Scene(
        standing=_standing(position),
        prompt=advice(position, known) if moves else "",
        layout=CardTable(
            viewer=viewer,
            seats=tuple(seats),
            centre=_centre(position),
            choices=tuple(_choice(position, move) for move in moves),
            tally=_tally(position, hands, voice) if position.face_up else (),
        ),
    )


def _standing(position: Position) -> str:
    if position.classic:
        return f"deal {position.deal}, playing to {TARGET_POINTS}"
    return f"{counted(len(position.stock), 'card')} to draw" if position.stock else "stock empty"


def _note(position: Position, seat: int) -> str:
    notes = [f"{position.totals[seat]} pts"] if position.classic else []
    turns_ago = (position.turn - seat - 1) % position.players + 1
    if seat == position.turn and position.drawn:
        notes.append(f"drew {position.drawn}")
    elif turns_ago <= position.passes:
        notes.append("passed")
    return ", ".join(notes)


def _centre(position: Position) -> tuple[Pile, ...]:
    stock = face_down("stock", len(position.stock))
    if not position.pile:
        return stock, Pile((), "pile", "pile")
    label = f"now {SUIT_NAMES[position.named]}s" if position.named else f"pile {len(position.pile)}"
    return stock, Pile((position.top,), label, "pile", len(position.pile))


def _choice(position: Position, move: CardMove) -> CardChoice:
    if move == PASS:
        return CardChoice(move.text, (), (), "passes")
    if move == DRAW:
        rebuilds = f"rebuilds the stock ({position.rebuilds + 1} of {MOST_REBUILDS}) and draws"
        summary = "draws a card" if position.stock else rebuilds
        return CardChoice(move.text, (), (), summary, routine="repeat")
    summary = f"plays {move.cards[0]}"
    if move.choice:
        summary += f" and names {SUIT_NAMES[move.choice]}s"
    elif position.on_last_card and not position.tops_up:
        summary += " and goes out"
    return CardChoice(move.text, move.cards, (), summary)


def _tally(position: Position, hands: Hands, voice: Voice) -> tuple[str, ...]:
    items = [
        _listing(f"{voice.subject(seat)}{_score(position, seat)}", hand)
        for seat, hand in enumerate(hands)
    ]
    for title, slots in (("Stock, top first", position.stock), ("Pile, top last", position.pile)):
        items.append(_listing(title, [position.opened.get(slot) for slot in slots]))
    return tuple(line for item in items for line in wrap(item, TALLY_WIDTH, subsequent_indent="  "))


def _score(position: Position, seat: int) -> str:
    if not position.classic:
        return f", {len(position.hands[seat])} left"
    total = f", {counted(position.totals[seat], 'point')}"
    if not position.played_out:
        return total
    if seat in position.deal_winners:
        return f"{total} with {position.prize} from this deal"
    return f"{total}, gave {position.hand_points(seat)}"


def _listing(title: str, faces: Sequence[Face]) -> str:
    """A game that was cut short may have cards that were never opened."""
    parts = [spelled(filter(None, faces))] if any(faces) else []
    if unseen := faces.count(None):
        parts.append(f"{unseen} unseen")
    return f"{title}: {' and '.join(parts) or 'no cards'}"
