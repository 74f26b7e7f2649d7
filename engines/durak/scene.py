"""Durak's table, for drawing."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import wrap

from engines.cardgame.moves import CardMove
from engines.cards import SUIT_NAMES, Known, spelled
from engines.durak.rules import ATTACK, BEAT, DEFLECT, PASS, TAKE, Position
from engines.durak.text import ending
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
from engines.words import Voice, counted, listed


def scene(state: Position, viewer: int | None, known: Known, voice: Voice) -> Scene:
    hands = state.hands_as_seen(viewer, known)
    moves = [] if viewer is None else state.legal(viewer, known)
    table = CardTable(
        viewer=viewer,
        seats=tuple(SeatCards(seat, hand, _note(state, seat)) for seat, hand in enumerate(hands)),
        centre=_centre(state),
        choices=tuple(_choice(state, move, voice) for move in moves),
        tally=_tally(state, voice),
    )
    return Scene(_standing(state), _prompt(state, moves, voice), table)


def _standing(state: Position) -> str:
    if not state.trump:
        return "dealing"
    trumps = f"trumps {SUIT_NAMES[state.trump.suit]}s"
    return f"bout {state.bout}, {trumps}" if state.bout else trumps


def _note(state: Position, seat: int) -> str:
    if seat in state.out:
        return "out"
    if not state.bout or state.face_up:
        return ""
    if seat in state.passed:
        return "passed"
    if seat == state.defender:
        return "taking" if state.taking else "DEFENDER"
    return "ATTACKER" if seat == state.attacker else ""


def _centre(state: Position) -> tuple[Pile, ...]:
    # The trump card is drawn last, so a stock of one shows no back.
    stock: tuple[Face, ...] = (None, state.trump) if state.trump else (None,)
    left = len(state.stock)
    pairs = [
        Pile(tuple(held.card for held in pair if held), "beaten" if pair.defence else "to beat")
        for pair in state.table
    ]
    return (
        replace(face_down("stock", left), faces=stock[-left:] if left else ()),
        *pairs,
        face_down("discard", len(state.discard)),
    )


def _choice(state: Position, move: CardMove, voice: Voice) -> CardChoice:
    cards, targets = spelled(move.cards), spelled(move.targets)
    if move.verb == PASS:
        return CardChoice(move.text, (), (), "passes", routine="pass")
    if move.verb == ATTACK:
        summary = f"throws in {cards}" if state.table else f"attacks with {cards}"
    elif move.verb == BEAT:
        summary = f"beats {targets} with {cards}"
    elif move.verb == DEFLECT:
        summary = f"deflects to {voice.who(state.next_in(state.defender))} with {cards}"
    elif move.verb == TAKE:
        summary = f"takes {_everything(state)}"
    else:
        summary = f"shows {cards}" if cards else f"answers no to {targets}"
    return CardChoice(move.text, move.cards, move.targets, summary)


def _everything(state: Position) -> str:
    count = len(state.on_table)
    return {1: "the card", 2: "both cards"}.get(count, f"all {count} cards")


def _prompt(state: Position, moves: Sequence[CardMove], voice: Voice) -> str:
    if state.call or not moves:
        return ""
    if not state.table:
        return f"Attack {voice.who(state.defender)} with one or more cards of one rank."
    verbs = {move.verb for move in moves}
    if TAKE in verbs:
        unbeaten = state.unbeaten
        beat = f"beat {listed(unbeaten) if len(unbeaten) < 4 else counted(len(unbeaten), 'card')}"
        ways = {BEAT: beat, DEFLECT: "deflect", TAKE: f"take {_everything(state)}"}
        sentence = listed((words for verb, words in ways.items() if verb in verbs), "or")
        return f"{sentence[0].upper()}{sentence[1:]}."
    if ATTACK not in verbs:
        return "Pass: you have nothing to throw in."
    room = state.room(state.defender)
    allowed = "1 card" if room == 1 else f"up to {room} cards"
    return f"Throw in {allowed}, or pass." if PASS in verbs else f"You may throw in {allowed}."


def _tally(state: Position, voice: Voice) -> tuple[str, ...]:
    if not state.outcome:
        return ()
    lines = [ending(state, voice)]
    if winners := state.outcome.winners:
        lines.append(f"Out in time: {voice.several(winners)}.")
    if not state.outcome.losers:
        drawn = (seat for seat in range(len(state.hands)) if seat not in winners)
        lines.append(f"Drawn: {voice.several(drawn)}.")
    return tuple(line for whole in lines for line in wrap(whole, TALLY_WIDTH))
