"""The Bismarck table, for drawing."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engines.bismarck import text
from engines.bismarck.field import FELLING_RUN, to_reach
from engines.cardgame.moves import CardMove
from engines.cards import ACE, RANK_NAMES
from engines.scene import CardTable, Face, Pile, Scene, SeatCards, face_down
from engines.words import Voice, article, counted, listed

if TYPE_CHECKING:
    from engines.bismarck.rules import Bismarck

DRAW_NOTICE_MOVES = 20


def scene(
    state: "Bismarck",
    viewer: int | None,
    hands: Sequence[tuple[Face, ...]],
    moves: Sequence[CardMove],
    voice: Voice,
) -> Scene:
    field = state.field_cards
    table = CardTable(
        viewer,
        seats=tuple(_seat(state, seat, hand) for seat, hand in enumerate(hands)),
        centre=(
            face_down("reserve", len(state.stock)),
            # Enough of the top to show how near it is to four in a row.
            Pile(tuple(field[-FELLING_RUN:]), f"field {len(field)}", "field", len(field)),
            face_down("felled", len(state.felled)),
        ),
        choices=tuple(text.choice(move, field) for move in moves),
        tally=tuple(_left(state, seat, voice) for seat in range(len(hands)) if state.outcome),
    )
    prompt = _prompt(state, viewer) if viewer is not None and moves else ""
    return Scene(_standing(state), prompt, table)


def _seat(state: "Bismarck", seat: int, hand: tuple[Face, ...]) -> SeatCards:
    face_up = tuple(state.opened[slot] for slot in state.endgame[seat])
    endgame = Pile(face_up, "end-game", "end-game", spread=True)
    final = Pile(
        tuple(state.opened.get(slot) for slot in state.final_slots(seat)),
        " ".join(["final", *map(str, state.places(seat))]),
        "final",
    )
    note = "setting" if state.setting and seat in state.to_move else ""
    return SeatCards(seat, hand, note, (endgame, final))


def _standing(state: "Bismarck") -> str:
    if state.face_up:
        return "game over"
    if state.setting:
        return "setting end-game cards"
    if state.moves_to_draw <= DRAW_NOTICE_MOVES:
        return f"a draw in {counted(state.moves_to_draw, 'move')}"
    needed = to_reach(state.field_cards)
    return f"{article(RANK_NAMES[needed])} to reach" if needed else "anything goes"


def _prompt(state: "Bismarck", seat: int) -> str:
    if state.setting:
        return "Set three cards face up as your end-game cards."
    needed = to_reach(state.field_cards)
    rank = f"{RANK_NAMES[needed]}{' or higher' if needed < ACE else ''}" if needed else ""
    if state.hands[seat]:
        play = f"Play {article(rank)}" if needed else "Play any card"
    elif state.endgame[seat]:
        play = f"Play an end-game {rank}" if needed else "Play any end-game card"
    else:
        play = f"Turn final {listed(state.places(seat), 'or')}"
        play += f" for {article(rank)}" if needed else ""
    others = ["take a chance"] * bool(state.stock) + ["lift"] * bool(state.field)
    return ", or ".join([play, *others]) + "."


def _left(state: "Bismarck", seat: int, voice: Voice) -> str:
    name, left = voice.subject(seat), state.cards_left(seat)
    if not left:
        return f"{name}: no cards left"
    return (
        f"{name}: {counted(left, 'card')} left ({len(state.hands[seat])} in hand, "
        f"{len(state.endgame[seat])} end-game, {len(state.places(seat))} final)"
    )
