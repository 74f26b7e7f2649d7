"""A log as a row of positions."""

from dataclasses import dataclass, replace
from typing import Any

from engines.cardgame.state import CardState
from engines.cards import NOTHING, Card, Known, Slot
from engines.game import Sight, State
from engines.scene import CardTable, Scene
from engines.words import Voice
from netgame.table import history
from protocol.actions import Play
from protocol.deck.base import cards_of
from protocol.deck.fresh import FreshDeck
from protocol.entries import Logged
from protocol.log import Log
from protocol.match.match import Match, Party

_NOBODY = Party(b"")


@dataclass(frozen=True, slots=True)
class Frame:
    """A position at which play came to rest."""

    entries: tuple[Logged, ...]
    """Those that led here from the frame before."""
    cards: Known
    """Every card of the game, if it is over; otherwise none."""

    @property
    def match(self) -> Match:
        return self.entries[-1].after

    @property
    def voice(self) -> Voice:
        return Voice(history.shown_names(self.match))

    @property
    def told(self) -> list[str]:
        return [line for item in self.entries for line in history.recount(item, _NOBODY)]

    def sight(self, seat: int) -> Sight | None:
        """What a seat knew here, and nothing that came to light later. None if its hand is lost."""
        match, state = self.match, self.match.state
        shown = match.deck.seen_by(seat) if match.deck else []
        known = {slot: self.cards[slot] for slot in shown if slot in self.cards}
        hand = state.position.hands[seat] if isinstance(state, CardState) else shown
        if not all(slot in known or state.is_open(slot) for slot in hand):
            return None
        return Sight(state, seat, known, match.timeline.step.past, match.pack)

    def scene(self, viewer: int | None, state: State[Any] | None = None) -> Scene:
        """From one seat's side of the table, with every hand that is known face up.

        A `state` may be one that could have followed.
        """
        state = state or self.match.state
        if self.match.deck is None:
            return state.scene(viewer, NOTHING, self.voice).without_choices()
        scene = state.scene(None, NOTHING, self.voice)
        if not isinstance(scene.layout, CardTable):
            return scene
        views = [state.scene(seat, self.cards, self.voice).layout for seat in self._seats]
        seats = tuple(v.seats[seat] for seat, v in enumerate(views) if isinstance(v, CardTable))
        return replace(scene, layout=replace(scene.layout, viewer=viewer, seats=seats))

    def view(self) -> dict[str, Any]:
        state = self.match.state
        view = state.view(None, NOTHING)
        if self.match.deck:
            view["hands"] = [state.view(seat, self.cards)["hands"][seat] for seat in self._seats]
        return view

    @property
    def _seats(self) -> range:
        return range(len(self.match.seats))


def frames_of(log: Log) -> list[Frame]:
    """Read backwards, so that each position knows the cards that came to light after it."""
    items = log.since(0)
    ends = [n for n, item in enumerate(items) if history.settles(item)] or [len(items) - 1]
    frames: list[Frame] = []
    cards: dict[Slot, Card] = {}
    game, is_over = -1, False
    for start, end in reversed(list(zip([-1, *ends], ends, strict=False))):
        entries = tuple(items[start + 1 : end + 1])
        match = entries[-1].after
        if match.rematches != game:
            cards, game, is_over = {}, match.rematches, bool(match.result)
        frames.append(Frame(entries, cards if is_over else NOTHING))
        for item in reversed(entries):
            # A closed game has no showdown, so only the cards that were played are ever known.
            played = cards_of(item.action.cards) if isinstance(item.action, Play) else NOTHING
            if opened := {**played, **(item.after.deck_answer or NOTHING)}:
                cards = cards | opened
            if isinstance(deck := item.after.deck, FreshDeck):  # What was there is lost for good.
                cards = {slot: card for slot, card in cards.items() if slot not in deck.redealt}
    return frames[::-1]
