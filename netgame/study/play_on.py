"""Making a new game against bots that begins where a replay stands."""

from random import Random
from typing import NamedTuple

from engines.bots.sampling import DealSampler
from engines.cardgame.moves import CardMove
from engines.cardgame.state import CardState
from engines.cards import NOTHING, Card, Known, Slot
from engines.game import IllegalMove, Sight
from engines.registry import bots_of, default_bot
from engines.words import Message
from netgame.errors import Failure
from netgame.study.frames import Frame
from protocol.actions import Opening, Play
from protocol.match.match import Match

_MOST_GUESSES = 100


class Branch(NamedTuple):
    """Its seats are counted from the one that had the game's first turn."""

    bots: list[str | None]
    """Each seat's level, or None for the player's."""
    moves: list[Play]
    cards: Known


def objection_to(frame: Frame, seat: int | None) -> str:
    """Say why a seat cannot play on from a frame, if so."""
    match = frame.match
    if seat is None or not match.playing:
        return Message("The game is over at this position. Step back to one with moves left.")
    if match.deck is None:
        return ""
    if not isinstance(match.state, CardState):
        return Message("{game} cannot be played on from a position.", game=match.game.title)
    if not frame.cards:
        return Message("The hands stay secret until this game is over. Resume it instead.")
    if frame.sight(seat) is None:
        return Message(
            "{name}'s hand was never shown. Play on from another game.", name=match.names[seat]
        )
    if any(step.excused for step in match.timeline.step.back_to_start()):
        return Message(
            "A stand-in was dealt a new hand before this. Step back to before they left."
        )
    return ""


def branch_at(frames: list[Frame], seat: int, rng: Random) -> Branch:
    """Branch at the last frame, dealing afresh what the seat had not seen. Raises Failure."""
    match, moves = frames[-1].match, []
    seats = range(len(match.seats))

    def turned(seat: int) -> int:
        return (seat - match.rematches) % len(seats)

    for step in match.timeline.step.back_to_start():
        if step.previous and step.move and step.seat is not None:
            hidden = [h for h in step.move.held if not step.previous.state.is_open(h.slot)]
            cards = tuple(Opening(held.slot, str(held.card)) for held in hidden)
            _, slots = step.previous.state.logged_form(step.move)
            moves.append(Play(turned(step.seat), step.move.text, cards, slots=slots))
    sight, real = frames[-1].sight(seat), dict[Slot, Card]()
    assert sight
    for frame in frames:  # Each knows only what came to light after it.
        real.update(frame.cards if frame.match.rematches == match.rematches else NOTHING)
    dealt = _dealt_afresh(sight, real, rng) if match.deck else NOTHING
    levels = [_level(match, s) if s != seat else None for s in sorted(seats, key=turned)]
    return Branch(levels, moves[::-1], dealt)


def _level(match: Match, seat: int) -> str:
    """A bot plays on as strongly as it did, if this computer has it."""
    player = match.seats[seat]
    level = player.bot if player else None
    return level if level and level in bots_of(match.game) else default_bot(match.game)


def _dealt_afresh(sight: Sight, real: Known, rng: Random) -> Known:
    """Every move so far must be as honest with the new cards, or the audit would call it a lie."""
    assert isinstance(sight.state, CardState)
    verbs = {made.move.verb.name for made in sight.past if isinstance(made.move, CardMove)}
    sampler = DealSampler(sight, verbs)
    so_far = {slot: card for slot, card in real.items() if slot < sight.state.position.next_slot}
    for _ in range(_MOST_GUESSES):
        cards = {**so_far, **sampler.sample(rng)}
        if len(cards) < sight.state.position.next_slot:
            raise Failure(
                Message("Some of this game's cards were never shown, so it cannot be played on.")
            )
        try:
            for made in sight.past:
                made.state.check(made.seat, made.move, cards)
        except IllegalMove:
            continue
        return cards
    raise Failure(Message("No deal fits the moves so far. Play on from an earlier position."))
