"""Playing an engine directly, with the plain deck."""

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from engines.cards import CARDS
from engines.game import BadMove, State
from engines.plain_deck import PlainDeck
from engines.setup import BadSetup
from engines.words import Voice

NAMES = Voice(["Ana", "Ben", "Cleo", "Dev", "Eve", "Fay", "Gus"])
LONGEST_GAME = 50_000
SHORT_PACK = ("--rule", "cards=24")
"""Durak's smallest pack, which halves its shuffles and its game."""


def cards(text):
    return [CARDS[name] for name in text.split()]


@dataclass
class Moment:
    """A state, what each seat knew in it, and what happened next: a move, or the deck's answer."""

    state: State
    known: dict
    seat: int | None = None
    move: object = None
    answer: object = None


def playout(game, setup, rng, first_seat=0, deck=None):
    """Yields every moment of a random game. Seats that are not awaited sometimes move too."""
    state, deck = game.start(setup, first_seat), deck or PlainDeck(rng)
    seats = range(setup.players)
    known = {seat: deck.known(seat) for seat in [None, *seats]}
    for _ in range(LONGEST_GAME):
        if state.outcome:
            yield Moment(state, known)
            return
        if state.request:
            answer = deck.answer(state.request)
            yield Moment(state, known, answer=answer)
            state = state.answered(answer)
            known = {seat: deck.known(seat) for seat in [None, *seats]}
            continue
        assert state.to_move, "the game hangs"
        seat = rng.choice(seats)
        if rng.random() < 0.8 or not state.legal(seat, known[seat]):
            seat = rng.choice(sorted(state.to_move))
        move = rng.choice(state.legal(seat, known[seat]))
        yield Moment(state, known, seat, move)
        state = state.apply(seat, move)
    raise AssertionError("the game does not end")


def settled(state, deck):
    """Carry on until a player has a choice to make."""
    while state.request or state.awaits_automatic:
        if state.request:
            state = state.answered(deck.answer(state.request))
        else:
            seat = min(state.to_move)
            state = state.apply(seat, state.automatic(seat, deck.cards))
    return state


def changed(state, **fields):
    """Give a card game's state with some fields of its position changed."""
    return replace(state, position=replace(state.position, **fields))


class Sitting:
    """A game with a stacked deck, played by typing."""

    def __init__(self, game, deck="", variant=None, players=None, first_seat=0, seed=0, **rules):
        self.deck = PlainDeck(Random(seed), cards(deck))
        self.state = settled(game.start(game.setup(variant, players, rules), first_seat), self.deck)
        self.told = []
        """What the history has said since the start."""

    @property
    def position(self):
        """A card game's position, which a test may set."""
        return self.state.position

    @position.setter
    def position(self, position):
        self.state = replace(self.state, position=position)

    def play(self, *lines, seat=None):
        """Each line is for `seat`, or for the lowest that is awaited."""
        for line in lines:
            mover = min(self.state.to_move) if seat is None else seat
            move = self.state.read(mover, line, self.deck.known(mover))
            self.state.check(mover, move, self.deck.known(mover))
            self.told.append(self.state.describe(mover, move, NAMES))
            self.state = self.state.apply(mover, move)
            while self.state.request:
                answer = self.deck.answer(self.state.request)
                self.told += filter(None, [self.state.describe_answer(answer, NAMES)])
                self.state = self.state.answered(answer)
        return self

    def refusal(self, line, seat=None):
        try:
            self.play(line, seat=seat)
        except BadMove as error:
            return str(error)
        raise AssertionError(f"{line} was allowed")

    def legal(self, seat=None):
        seat = min(self.state.to_move) if seat is None else seat
        return [move.text for move in self.state.legal(seat, self.deck.known(seat))]

    def view(self, seat=None):
        return self.state.view(seat, self.deck.known(seat))

    def scene(self, seat=None):
        return self.state.scene(seat, self.deck.known(seat), Voice(NAMES.names, seat))


def worth_trying(game, rule):
    """List a rule's values, but for targets that would only make a game longer."""
    return rule.allowed[: 41 if game.name == "hearts" else 151]


def random_setup(game, variant, rng, players=None):
    """Choose any rules that go together."""
    offer = game.variants[variant]
    assert players is None or players in offer.players
    while True:
        rules = {key: rng.choice(worth_trying(game, rule)) for key, rule in offer.rules.items()}
        if "target" in rules and rng.random() < 0.4:
            rules["target"] = 0
        with suppress(BadSetup):
            return game.setup(variant, players or rng.choice(offer.players), rules)
