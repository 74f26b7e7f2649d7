"""Lessons on the real table, in the test's own process: every step, and the ways in and out."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

import pytest

from engines.registry import GAMES
from netgame.session.course import Course, Pupil
from netgame.session.learner import Learner
from netgame.store.habits import Habits
from netgame.store.progress import Progress
from netgame.table import events
from netgame.table.commands.command import COMMANDS, IN_LESSONS
from netgame.table.learning import HOLD_S, require_lesson
from netgame.table.parsing import parse
from netgame.tasks import Waiters
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.layout import Layout
from netgame.ui.console.window import Window
from netgame.view import screen as cues
from netgame.view.controller import Controller
from netgame.view.display import Display
from netgame.view.turn_guard import MEANT_FOR_LESSON
from tests.simulator.world import World
from tests.support.made_up_language import READER, english_in
from tests.support.screens import Screen

DURAK = GAMES["durak"]


class Console:
    """A window that follows its party from table to table."""

    def __init__(self, table):
        self.until, self.events = table.until, []
        self._follow(partial(Controller, table))

    def _follow(self, open_screen):
        self.window = Window(open_screen, Display(), self._on_event)
        self.controller = self.window.controller

    def _on_event(self, event):
        self.events.append(event)
        if isinstance(event, cues.Follow):
            self._follow(event.open_screen)

    @property
    def shown(self):
        return self.controller.screen()

    @property
    def teaching(self):
        return self.controller.table.teaching

    def type(self, text):
        self.controller.submit(parse(text))
        return self.controller.refusal

    async def enter(self, text):
        """Give a line that must be taken, and wait until the next would be."""
        assert not self.type(text), text
        await self.until(lambda: self.controller.is_ready_for(None) or self.has_left)

    @property
    def has_left(self):
        return self.controller.table.snapshot.is_left

    def drawn(self):
        Layout(self.window).draw(canvas := Canvas.blank(80, 24))
        return [cell for row in canvas.grid for cell in row]


def run(work):
    async def in_time():
        async with asyncio.timeout(60):
            await work()

    asyncio.run(in_time())


@asynccontextmanager
async def taking(game, number=1):
    progress = Progress(Habits())
    course = Course(game, number, Pupil("Basil", progress, Waiters(), lambda: 0), "an easy game")
    console = Console(course.table)
    course.begin()
    async with asyncio.TaskGroup() as tasks:
        running = tasks.create_task(course.run())
        yield console, progress, running


def check_what_is_shown(console):
    screen, cells, step = console.shown, console.drawn(), console.teaching.step
    drawn = "".join(cell.text for cell in cells)
    assert screen.lesson.heading in drawn and step.text in " ".join(drawn.split())
    assert not english_in(READER(screen.lesson.heading), [])
    assert not (screen.evening or screen.turn or screen.hints)
    marked = {cell.topic for cell in cells if "pointed" in cell.style}
    cards = {str(mark) for mark in step.marks if not isinstance(mark, tuple)}
    assert cards <= marked and bool(step.marks) == bool(marked - {""}), step.text
    hand = getattr(screen.scene.layout, "seats", None) and screen.scene.layout.seats[0].hand
    assert {str(card) for card in hand or () if card} <= {cell.topic for cell in cells}


@pytest.mark.parametrize("name", GAMES)
def test_every_lesson_refuses_a_wrong_move_and_takes_the_hint(name):
    async def learn():
        game, misses = GAMES[name], 0
        async with taking(game) as (console, progress, running):
            for number, lesson in enumerate(game.lessons(), start=1):
                for step in lesson.steps:
                    assert (console.teaching.number, console.shown.status.facts) == (
                        number,
                        step.text,
                    )
                    check_what_is_shown(console)
                    table, seq = console.controller.table, console.shown.seq
                    if not step.moves:
                        assert "wants no move" in console.type("1") and not table.legal(0)
                        await console.enter(console.controller.only_move())
                        continue
                    assert "wants a move" in console.type("go")
                    for wrong in [move for move in table.legal(0) if move not in step.moves][:4]:
                        assert console.type(wrong) == step.objection(wrong) != ""
                        misses += 1
                    assert not console.type("hint") and console.shown.seq == seq
                    await console.enter(console.window.entry.moves.text)
                assert progress.done(game) == list(range(1, number + 1))
            assert await running and misses and progress.due(game) is None

    run(learn)


def test_a_learner_can_skip_repeat_go_back_and_leave():
    async def wander():
        async with taking(DURAK, 2) as (console, progress, running):
            for line, place in [("go", (2, 1)), ("again", (2, 0)), ("next", (3, 0))]:
                await console.enter(line)
                assert (console.teaching.number, console.teaching.at) == place
            offered = [b.line.text for group in console.controller.menu() for b in group.buttons]
            assert ", ".join(offered) == "rules, help, explain, next, again, learn 2, sort, leave"
            for word in COMMANDS.keys() - IN_LESSONS.listed.keys() - {"hints"}:
                assert console.type(word).startswith(f"There is no {word} in a lesson. "), word
            assert "from 1 to 6" in console.type("learn 7")
            await console.enter("learn 6")
            assert "last lesson" in console.type("next")
            await console.enter("quit")
            assert not await running and not progress.done(DURAK)

    run(wander)


@asynccontextmanager
async def waiting(node):
    """Someone at this node's real table has typed `learn`."""
    waiters = Waiters()
    learner = Learner(Progress(Habits()), waiters)
    table = Screen(node, waiters=waiters, studies=learner.studies).table
    learner.follow(table)
    console = Console(table)
    async with asyncio.TaskGroup() as tasks:
        running = tasks.create_task(learner.run(lambda: 0))
        await console.enter("learn")
        assert console.shown.lesson
        yield console
        running.cancel()


@pytest.mark.usefixtures("toy_deck")
def test_a_guest_learns_unseen_in_a_lobby_and_is_called_back_when_the_game_starts():
    async def wait():
        world = World(0, "durak", ("human", "remote", "remote"))
        host, ben = Screen(world.host), world.join("Ben")
        world.settle()
        async with waiting(ben) as console:
            head = host.table.log.head
            for line in ("go", "go", "4C", "say one moment"):
                await console.enter(line)
            world.run(1)
            assert host.table.log.head == head and not host.table.away_s
            assert host.table.chat[-1].text == console.controller.chat[-1].text == "one moment"

            world.join("Cleo")
            world.settle()
            assert host.table.match.to_move, "the deal needed Ben's program"
            await console.until(lambda: not console.shown.lesson)
            assert console.shown.news.startswith("Your game of Durak has begun.")
            assert console.type("pass") == console.type("quit") == MEANT_FOR_LESSON
            console.controller.switch_hints(on=True)
            assert console.controller.refusal == MEANT_FOR_LESSON
            assert not console.controller.hints.is_open
            world.run(HOLD_S + 0.1)
            assert "would have to wait" in console.type("learn")

    run(wait)


def test_a_host_is_called_back_by_a_question():
    async def wait():
        world = World(0, "mancala", ("human", "remote"))
        ben = Screen(world.join("Ben"))
        world.settle()
        assert not (ben.type("resign") or ben.type("yes"))
        world.settle()
        async with waiting(world.host) as console:
            assert not ben.type("again")
            world.settle()
            await console.until(lambda: not console.shown.lesson)
            assert console.events[-1] == events.Returned(console.shown.news)
            assert "question" in console.shown.news
            assert console.type("yes") == MEANT_FOR_LESSON
            assert not console.type(f"yes {console.controller.table.request_id}"), (
                "it names its question"
            )

    run(wait)


@pytest.mark.usefixtures("toy_deck")
def test_a_line_typed_for_the_lesson_does_not_wait_behind_bots_until_it_would_count():
    async def wait():
        world = World(0, "crazy-eights", ("bot", "human", "remote"))
        async with waiting(world.host) as console:
            world.join("Ben")
            world.settle()
            await console.until(lambda: not console.shown.lesson)
            assert console.controller.table.due_bots and console.controller.is_ready_for(parse("1"))
            world.run(HOLD_S + 0.1)
            assert console.controller.table.due_bots and not console.controller.is_ready_for(
                parse("1")
            )

    run(wait)


def test_a_learner_is_called_back_to_take_over_when_the_host_has_gone():
    async def wait():
        world = World(0, "mancala", ("human", "remote"))
        ben = world.join("Ben")
        world.settle()
        guest = Screen(ben)
        assert not (guest.type("resign") or guest.type("yes"))
        world.settle()
        async with waiting(ben) as console:
            world.host.crash()
            world.run(60)
            await console.until(lambda: not console.shown.lesson)
            assert console.shown.news.startswith("The link to the host is down.")

    run(wait)


def test_a_game_without_lessons_points_to_its_rules():
    with pytest.raises(ValueError, match=r"has no lessons\. .* netgame rules durak"):
        require_lesson(replace(DURAK, lessons=tuple), None)


def test_a_program_at_a_real_table_is_sent_to_the_command_line():
    screen = Screen(World(0, "mancala", ("human", "remote")).host)
    assert "netgame learn mancala" in screen.type("learn") and "learn" not in screen.in_menu
