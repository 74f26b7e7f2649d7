"""Playing a lesson straight on its engine, along every move that it accepts."""

from copy import deepcopy
from dataclasses import dataclass
from random import Random

from engines.game import State
from engines.lessons import LEARNER, NAMES, Step, replier
from engines.plain_deck import PlainDeck
from engines.words import Voice
from tests.support.games import settled

VOICE = Voice(["Ana", *NAMES], LEARNER)


@dataclass
class Stop:
    """A step, and the table beside which it is shown."""

    step: Step
    state: State
    deck: PlainDeck

    @property
    def scene(self):
        return self.state.scene(LEARNER, self.deck.known(LEARNER), VOICE)

    @property
    def legal(self):
        return [move.text for move in self.state.legal(LEARNER, self.deck.known(LEARNER))]


class NoChance(Random):
    def sample(self, *args, **kwargs):
        raise AssertionError("the lesson reaches a shuffle that is not stacked")


def after(state, deck, seat, text):
    """Make a move, which must be canonical, and legal with every card known."""
    move = state.read(seat, text, deck.known(seat))
    assert move.text == text and move in state.legal(seat, deck.known(seat)), text
    state.check(seat, move, deck.cards)
    return settled(state.apply(seat, move), deck)


def stops(game, lesson):
    """Yield each step on each path. The path of the hints comes first."""
    deck = PlainDeck(NoChance(), lesson.top)
    setup = game.setup(lesson.variant, lesson.players, lesson.rules)
    state = settled(game.start(setup, LEARNER), deck)
    for text in lesson.before:
        state = after(state, deck, min(state.to_move), text)
    return _stops_from(state, deck, lesson.steps)


def _stops_from(state, deck, steps):
    if not steps:
        return
    yield (stop := Stop(steps[0], state, deck))
    for text in [move for move in stop.step.moves if move in stop.legal] or [None]:
        branch = deepcopy(deck) if text else deck
        ahead = after(state, branch, LEARNER, text) if text else state
        for reply in stop.step.replies:
            branch = deepcopy(branch)
            ahead = after(ahead, branch, replier(ahead.to_move), reply)
        yield from _stops_from(ahead, branch, steps[1:])
