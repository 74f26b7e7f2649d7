"""Over random evenings, whatever a screen offers is accepted, and nothing refused was offered."""

from collections import Counter
from random import Random

import pytest

from netgame.store.habits import Habits
from netgame.store.progress import Progress
from netgame.table.commands import why_not
from netgame.table.commands.command import COMMANDS
from netgame.table.events import Listening
from netgame.table.learning import Studies
from netgame.table.parsing import parse
from netgame.table.snapshot import Listens
from protocol.actions import Admit, Player
from tests.simulator.world import World
from tests.support.screens import Screen, four_at, make_moves

pytestmark = pytest.mark.usefixtures("toy_deck")

STEPS = 120
TYPED = [
    *(word for word, command in COMMANDS.items() if command.help and word not in ("quit", "leave")),
    *["again bots", "door new", "door off", "hints on", "hints off", "clock off", "clock 30"],
    *["seat add", "seat drop", "remove seat 2", "remove Cleo", "standin seat 2", "handover Ben"],
]
RARELY = {"quit": 0, "browser": 0, "leave": 0.1, "remove": 0.1, "close": 0.2, "resign": 0.4}


class Evening:
    def __init__(self, seed):
        self.rng, self.screens, self.pressed = Random(seed), {}, Counter()
        game = self.rng.choice(["mancala", "durak", "crazy-eights"])
        seats = ["human", "remote", *self.rng.sample(["human", "remote"], 2 * (game != "mancala"))]
        self.world = World(seed, game, seats)
        self.newcomers = ["Ben", "Cleo", "Dev"]

    def screen_of(self, node):
        """Return what is shown there, if anything, with a new screen for each new table."""
        if (
            not (node.peer and node.peer.log.head and node.peer.stay.is_shown)
            or node.peer.is_stopped
        ):
            return None
        if node not in self.screens or self.screens[node].table.log is not node.peer.log:
            node.told_from = len(node.notices)
            self.screens[node] = screen = Screen(node, studies=Studies(Progress(Habits())))
            screen.table.take(Listens(Listening(1, (), ()), False))
        return self.screens[node]

    def phones_of(self, host):
        """Someone sits down in each seat that is kept for a browser."""
        peer, now = host.peer, self.world.now
        for person in [person for person in peer.room.people if person.keep]:
            if person.seat in peer.log.match.kept and not person.name:
                host.propose(Admit(person.seat, Player(host.key, "Pia", browser=person.keep)))
            if (place := (host, peer.log.table, person.keep)) not in self.screens:
                host.perform(peer.page_came(person.link, (), now))
                host.told_from = len(host.notices)
                self.screens[place] = Screen(host, browser=person.keep)
            self.pressed["phones"] += 1
            yield self.screens[place]

    def step(self):
        world, rng = self.world, self.rng
        screens = [screen for node in world.living if (screen := self.screen_of(node))]
        screens += [phone for host in world.hosts for phone in self.phones_of(host)]
        screen, chance = rng.choice(screens), rng.random()
        if chance < 0.55:
            self.press(screen)
        elif chance < 0.7:
            self.type(screen, rng.choice(TYPED))
        elif chance < 0.88:
            self.move(screen)
        elif self.newcomers and world.hosts:
            world.join(self.newcomers.pop(0))
        else:
            world.split(*rng.sample(world.nodes, rng.choice([0, 0, 1])))
            world.run(rng.choice([1, 6, 22]))
        world.run(rng.choice([0, 0.001, 0.05, 0.05, 1]))

    def press(self, screen):
        buttons = offered(screen)
        for button in buttons:
            typed = parse(button.line.text)
            assert (typed.word, typed.argument) == (button.word, button.argument)
        weights = [RARELY.get(b.word, 1) / (1 + self.pressed[b.word]) for b in buttons]
        if any(weights):
            [button] = self.rng.choices(buttons, weights)
            screen.controller.submit(button.line)
            assert not screen.controller.refusal, f"{button} was offered"
            self.pressed[button.word] += 1

    def type(self, screen, text):
        lines, foretold = [b.line.text for b in offered(screen)], why_not(screen.table, parse(text))
        is_held = screen.controller.question or screen.controller.curtain.in_use
        if refusal := screen.type(text):
            assert text not in lines, f"{text} was offered: {refusal}"
        if not (is_held or text == "say" or screen.shown.shows_ended_deal):
            assert refusal == foretold or text == "go", text

    def move(self, screen):
        table = screen.table
        screen.controller.lift_curtain()
        if legal := table.legal(table.seat):
            screen.type(self.rng.choice(legal))


def offered(screen):
    shown = screen.controller.screen(with_form=True)
    buttons = [*shown.replies, *(b for group in screen.controller.menu() for b in group.buttons)]
    if lobby := shown.lobby:
        buttons += [*lobby.moves_up.values(), *lobby.removals.values()]
    if evening := shown.evening:
        buttons += [*evening.buttons, *filter(None, [evening.form and evening.form.start])]
    return buttons


def evening_of_tricks():
    """Begin after the first trick, which a random evening would hardly ever reach."""
    evening = Evening(0)
    evening.world, screens = four_at("hearts")
    make_moves(evening.world, screens, 4 + 4)
    evening.newcomers = []
    return evening


def test_what_is_offered_is_accepted_and_what_is_refused_was_not_offered():
    pressed = Counter()
    for seed in [*range(9), 21, 23, "tricks"]:
        evening = evening_of_tricks() if seed == "tricks" else Evening(seed)
        try:
            for _ in range(STEPS):
                evening.step()
        except Exception as error:
            error.add_note(f"The evening's seed is {seed}.")
            raise
        pressed += evening.pressed
    with_buttons = {word for word, command in COMMANDS.items() if command.buttons}
    assert pressed.keys() >= with_buttons - {"quit", "browser", "links", "go"}
    assert pressed.keys() >= {"yes", "no", "next", "wait", "phones"}
