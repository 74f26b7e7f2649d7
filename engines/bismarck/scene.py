"""The Bismarck table, for drawing."""

from collections.abc import Sequence

from engines.bismarck.field import FELLING_RUN, Effect, effect, to_reach
from engines.bismarck.rules import CHANCE, FINAL, LIFT, SET, Position
from engines.bismarck.text import top_rank
from engines.cardgame.moves import CardMove
from engines.cards import ACE, RANK_NAMES, Card, Known, spelled
from engines.scene import CardChoice, CardTable, Face, Pile, Scene, SeatCards, face_down
from engines.words import Voice, article, counted, listed

DRAW_NOTICE_MOVES = 20
LONGEST_LIST = 4
"""More lifted cards than this are counted, so that a warning fits on one line."""


def scene(state: Position, viewer: int | None, known: Known, voice: Voice) -> Scene:
    hands = state.hands_as_seen(viewer, known)
    moves = [] if viewer is None else state.legal(viewer, known)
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
        choices=tuple(_choice(move, field) for move in moves),
        tally=tuple(_left(state, seat, voice) for seat in range(len(hands)) if state.outcome),
    )
    prompt = _prompt(state, viewer) if viewer is not None and moves else ""
    return Scene(_standing(state), prompt, table)


def _seat(state: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    face_up = tuple(state.opened[slot] for slot in state.endgame[seat])
    endgame = Pile(face_up, "end-game", "end-game", spread=True)
    final = Pile(
        tuple(state.opened.get(slot) for slot in state.final_slots(seat)),
        " ".join(["final", *map(str, state.places(seat))]),
        "final",
    )
    note = "setting" if state.setting and seat in state.to_move else ""
    return SeatCards(seat, hand, note, (endgame, final))


def _choice(move: CardMove, field: Sequence[Card]) -> CardChoice:
    cards, warning = move.cards, ""
    if move.verb == SET:
        summary = f"sets {spelled(cards)}"
    elif move.verb == CHANCE:
        summary = "turns the reserve's top card"
    elif move.verb == FINAL:
        summary = f"turns final card {move.choice}"
    elif move.verb == LIFT:
        summary = f"lifts {counted(len(field), 'card')}"
    else:
        summary = f"plays {spelled(cards)}"
        match effect(cards, field):
            case Effect.FELLS:
                summary += " and fells the field"
            case Effect.INSUFFICIENT:
                summary += f" and lifts {len(field) + len(cards)} cards"
                rest = spelled(field) if len(field) <= LONGEST_LIST else f"{len(field)} more cards"
                warning = (
                    f"Too low for {top_rank(field)}: you will lift {spelled(cards)} and {rest}."
                )
    return CardChoice(move.text, cards, (), summary, warning)


def _standing(state: Position) -> str:
    if state.face_up:
        return "game over"
    if state.setting:
        return "setting end-game cards"
    if state.moves_to_draw <= DRAW_NOTICE_MOVES:
        return f"a draw in {counted(state.moves_to_draw, 'move')}"
    needed = to_reach(state.field_cards)
    return f"{article(RANK_NAMES[needed])} to reach" if needed else "anything goes"


def _prompt(state: Position, seat: int) -> str:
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


def _left(state: Position, seat: int, voice: Voice) -> str:
    name, left = voice.subject(seat), state.cards_left(seat)
    if not left:
        return f"{name}: no cards left"
    return (
        f"{name}: {counted(left, 'card')} left ({len(state.hands[seat])} in hand, "
        f"{len(state.endgame[seat])} end-game, {len(state.places(seat))} final)"
    )
