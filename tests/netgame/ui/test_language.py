"""Every screen in a made-up language, in which any word that is no message shows.

They are drawn in the test's own process. `web/test_language.py` has the page in a browser.
"""

import asyncio
import re
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from engines.registry import GAMES
from engines.words import joined
from netgame.language import ENGLISH, codes, language, with_symbol
from netgame.session.menu import Menu
from netgame.store.database import Database
from netgame.study.coach import Coach
from netgame.study.frames import frames_of
from netgame.study.marks import judge
from netgame.study.replay import Replay
from netgame.table import events, hints
from netgame.table.parsing import parse
from netgame.table.snapshot import Listens
from netgame.table.tricks import has_tricks
from netgame.terminal import output
from netgame.ui.console.canvas import Canvas
from netgame.ui.console.form_view import FormView
from netgame.ui.console.keys import TableKeys
from netgame.ui.console.knock_line import draw_waiting
from netgame.ui.console.layout import Layout
from netgame.ui.console.link_sheet import LinkSheet
from netgame.ui.console.overlays import MenuBox
from netgame.ui.console.replayer import Replayer
from netgame.ui.console.window import Window
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.form import Button, Choice, Row
from netgame.ui.menu.home import show_main, show_welcome
from netgame.ui.plain.front import Plain
from netgame.ui.plain.review import PlainReview
from netgame.ui.web.replay_page import describe_replay
from netgame.ui.web.table_page import TablePage
from netgame.view import knocks
from netgame.view.controller import Controller
from netgame.view.display import Display
from netgame.view.screen import Link
from protocol.node.effects import Knocking
from tests.simulator.world import World
from tests.support.made_up_language import READER, english_in
from tests.support.programs import run
from tests.support.screens import Screen

pytestmark = pytest.mark.usefixtures("toy_deck")

CONSOLE = Display(reader=replace(READER, card=with_symbol), is_console=True)
SIZES = (80, 24), (130, 44)
NAMES = ["netgame", "Player", "Ana", "Ben", "Cleo", "Bot", "Basil", "Dizzy", "Pip", "Onyx"]
NAMES += [language(code).name_in_a_terminal for code in codes()]
KEYS = ["Enter", "Esc", "Tab", "PgUp", "PgDn", "Home", "End", "F1", "F2", "F3"]
IDS_AND_TYPED = re.compile(r"netgame resume|\b[0-9a-f]{6,}\b|\^[A-Z]|\b[a-z-]+=\w+|_")
LEFT_ALONE = ("Yes, delete it", "Export", "Open the table", "Back")
NEVER_SHOWN = {"kind", "mood", "settings", "move", "source", "path", "line", "table", "suit"}
NEVER_SHOWN |= {"topic"}
"""The page only compares the values under these keys, or sends them back."""


def assert_translated(text, *allowed):
    assert "«" in text
    text = re.sub(r"[ ─]+", " ", IDS_AND_TYPED.sub(" ", text))
    allowed = [*NAMES, *KEYS, *allowed]
    english = english_in(text, allowed)
    assert not english, "\n".join(line for line in text.split("\n") if english_in(line, allowed))


def drawn(draw, size):
    draw(canvas := Canvas.blank(*size, CONSOLE.reader))
    return "\n".join("".join(cell.text for cell in row) for row in canvas.grid)


def cut_short(draw, reader):
    """List the words that fall off the edge of their place at 80x24, or are shortened to fit it."""
    lost, put = [], Canvas.put

    def noting(canvas, x, y, text, *more):
        end = put(canvas, x, y, text := canvas.reader(text), *more)
        over = end - canvas.width if 0 <= y < canvas.height else 0
        if "…" in text or (over > 0 and re.search(r"[^\W\d]", text[-over:])):
            lost.append(text)
        return end

    with patch.object(Canvas, "put", noting):
        draw(Canvas.blank(*SIZES[0], reader))
    return lost


def assert_fits(make_draw):
    """Nothing is cut in any language of the console's, where nothing is in English."""
    made_up, lost = CONSOLE.reader, {}
    for code in codes():
        CONSOLE.speak(language(code))
        lost[code] = cut_short(make_draw(), CONSOLE.reader)
    CONSOLE.speak(ENGLISH)
    CONSOLE.reader = made_up
    assert not {code: cut for code, cut in lost.items() if len(cut) > len(lost["en"])}


def words_of(part):
    """Yield all that the page could show of a description."""
    match part:
        case str():
            yield READER(part)
        case {"label": label, "faces": _}:
            yield READER(label)
        case {"label": label, "buttons": buttons}:
            yield from words_of([label, buttons])
        case {"fields": fields}:
            yield from words_of([(label, note, options) for _, label, options, _, note in fields])
            yield from words_of([part["note"], part["rows"]])
        case {"points": _, "labels": labels}:
            yield from map(READER, labels)
        case (int(), str(heading), str()):  # The page has its own word for a mistake's verdict.
            yield READER(heading)
        case {"turn": (_, facts)}:
            yield from words_of(part | {"turn": facts})
        case dict():
            yield from words_of([each for key, each in part.items() if key not in NEVER_SHOWN])
        case (str(label), str()) if type(part) is tuple:  # The second is what its button sends.
            yield READER(label)
        case list() | tuple():
            for each in part:
                yield from words_of(each)


class Screens:
    """The console, `plain` and the page, all at one node's table."""

    def __init__(self, node, capsys):
        self.table = table = Screen(node).table
        opener, session = partial(Controller, table), SimpleNamespace(table=table)
        self.window = Window(opener, CONSOLE, lambda event: None)
        self.page = TablePage(session, opener, Display())
        self._capsys = capsys

        def open_plain(*how):
            self._plain_controller = opener(*how)
            return self._plain_controller

        Plain(session, Display(reader=READER)).follow(open_plain)

    def press(self, *keys):
        for key in keys:
            TableKeys(self.window, lambda: None).press(key)

    def type(self, text):
        """Type a line in the console, and in `plain`."""
        self.window.submit(text)
        self._plain_controller.submit(parse(text))

    def check(self):
        overlay = self.window.overlay  # It is drawn by itself, or it would cut names in two.
        draw = (overlay or Layout(self.window)).draw
        if overlay:
            assert_translated(READER(joined(meaning for _, meaning in overlay.keys)))
        for size in SIZES:
            assert_translated(drawn(draw, size))
        if not overlay:
            assert_fits(lambda: Layout(self.window).draw)
        assert_translated("\n".join(words_of([self.page.describe(), self.page.history.after(0)])))
        if printed := self._capsys.readouterr().out:
            assert_translated(printed)

    def check_menu(self):
        self.press("escape")
        self.check()
        for _ in self.window.overlay.items[1:]:
            self.press("down", "enter")
            assert isinstance(self.window.overlay, MenuBox)
            assert_translated(drawn(self.window.overlay.draw, SIZES[0]))
            assert_fits(lambda: self.window.overlay.draw)
            self.press("escape")
        self.press("escape")

    async def check_hints(self):
        self.type("hint")
        self.page.controller.switch_hints(on=True)
        working = asyncio.create_task(hints.run(self.table, 0))
        await self.table.until(lambda: not self.table.hints.wanted)
        working.cancel()
        assert self.window.screen.hints.rows
        self.check()
        self.press("c-t")
        self.page.controller.switch_hints(on=False)


@pytest.fixture
def screens(capsys, monkeypatch):
    monkeypatch.setattr(output, "own_reader", lambda: READER)
    return partial(Screens, capsys=capsys)


class HastyCoach(Coach):
    def hint(self, asker, adviser, sight, told):
        told(adviser(sight, Random(0), lambda: False, 1))


def check_review(table, capsys):
    replay = Replay(frames_of(table.log), HastyCoach(None), 0, think_s=0)
    replayer = Replayer(replay, CONSOLE, lambda: None)

    def check():
        for size in SIZES:
            assert_translated(drawn(replayer.draw, size), *"NBHSRTV")  # These are keys.
        assert_fits(lambda: replayer.draw)
        assert_translated("\n".join(words_of(describe_replay(replay))))

    check()
    replayer.press("r")
    check()
    review = replay.review
    review.marks |= {choice.at: judge(review.job(choice)) for choice in review.left}
    PlainReview(replay, Display(reader=READER))()
    assert_translated(capsys.readouterr().out)
    for word in ("mistake", "try", "better", "end", str(review.choices[0].at + 1), "hint"):
        replay.obey(word)
        check()
    assert replay.hint


@pytest.mark.parametrize("game", GAMES)
async def test_a_game_from_its_first_move_to_its_review(game, screens, capsys):
    fewest = min(min(variant.players) for variant in GAMES[game].variants.values())
    guests = ["Ben", "Cleo", "Pip"][: max(2, fewest) - 1]
    world = World(0, game, ("human", *["remote"] * len(guests)))
    ana, others = screens(world.host), [Screen(world.join(name)) for name in guests]
    world.settle()
    mover, has_hinted = Screen(beside=ana), False
    for _ in range(9 if has_tricks(ana.window.screen.scene) else 4):
        if ana.table.seat in ana.table.match.to_move:
            ana.press("right")
            ana.check()
            if not has_hinted:
                ana.press("c-x")
                ana.check()
                ana.type("explain")
                ana.check()
                ana.press("escape")
                await ana.check_hints()
                has_hinted = True
            ana.window.offer("")
            mover.type(ana.table.legal(0)[0])
        else:
            guest = next(each for each in others if each.table.seat in each.table.match.to_move)
            guest.type(guest.table.legal(guest.table.seat)[0])
        world.settle()
    for line in ("help", "rules", "redo", "last", "score"):
        ana.type(line)
        ana.check()
        ana.window.close_overlay()
    for line in ("resign", "yes"):
        ana.window.submit(line)
        world.settle()
        ana.check()
    assert has_hinted and ana.window.screen.is_over
    check_review(ana.table, capsys)


async def test_an_evening_from_its_lobby_to_its_sheet(screens):
    world = World(0, "durak", ("human", "remote", "bot", "bot"), rules={"teams": 1}, gate="ask")
    ana = screens(world.host)
    ana.table.take(Listens(events.Listening(1, (), ()), False))
    ana.check()
    ana.check_menu()
    guest = world.join("Ben")
    world.run(1)
    assert ana.window.screen.knocks
    ana.check()
    arrival = knocks.arrival(guest.seen(Knocking)[-1])
    assert_translated(drawn(partial(draw_waiting, arrival=arrival), SIZES[0]))
    world.host.answer(*world.host.peer.knocks)
    world.settle()
    ben = screens(guest)
    for screen in (ana, ben):
        screen.check()
        screen.check_menu()
    ben.window.submit("resign")
    ben.check()
    ben.window.submit("yes")
    world.settle()
    for screen in (ana, ben):
        screen.check()
        screen.check_menu()
        screen.type("standings")
        assert screen.window.room.is_open(screen.window.screen)
        screen.check()


@pytest.mark.parametrize("host_goes", [False, True])
async def test_someone_away(host_goes, screens):
    world = World(0, "crazy-eights", ("human", "remote", "remote"))
    ben, cleo = world.join("Ben"), world.join("Cleo")
    world.settle()
    staying = screens(ben if host_goes else world.host)
    (world.host if host_goes else cleo).die(quietly=False)
    for seconds in (2, 70):
        world.run(seconds)
        staying.table.refresh()
        assert staying.window.screen.link.mood == "trouble"
        staying.check()
    staying.check_menu()


async def test_the_curtain_and_the_chat(screens):
    world = World(0, "bismarck", ("human", "human"))
    shared = screens(world.host)
    world.settle()
    assert shared.window.screen.curtain
    shared.check()
    shared.press("tab")
    shared.check()


def test_the_links_for_phones():
    links = [Link("1", True), Link("2", True, 1), Link("3", True, 2, "Ben")]
    sheet = LinkSheet(lambda: links, CONSOLE, lambda: None)
    for _ in links:
        assert_translated(drawn(sheet.draw, SIZES[1]))
        sheet.move(1)


class Forms(MenuApp):
    async def run(self):
        pass

    def leave(self, plan=None):
        pass

    redraw = _restart_work = choose_language = leave
    language = ENGLISH


def test_every_form_of_the_menu(home):
    """It presses every button that leads to a form, and turns every choice of a game."""
    run("play", "mancala", "--name", "Ana", "--ui", "json", lines="resign\n")
    with closing(Database(home)) as database:
        app, seen, checked = Forms(Menu(database), CONSOLE), set(), set()
        app.menu.play_as("Ana")

        def check():
            controls = app.form.controls
            keys = [c.key.upper() for c in controls if isinstance(c, Button) and c.key]
            typed = [c.text for c in controls if getattr(c, "text", "")]
            draw = partial(FormView(app.form).draw, user=app.user_name)
            if (text := drawn(draw, (130, 50))) not in checked:
                checked.add(text)
                assert_translated(text, *keys, *typed)
                assert_fits(lambda: draw)

        def visit():
            form = app.form
            seen.add(form.title)
            for control in form.controls:
                form.focus = control
                if isinstance(control, Choice) and control.label == "Game":
                    for _ in control.options:
                        control.turn(1)
                        check()
                buttons = control.buttons if isinstance(control, Row) else [control]
                for button in buttons:
                    if isinstance(button, Button) and button.label not in LEFT_ALONE:
                        check()
                        button.action()
                        check()
                        if app.form.title not in seen:
                            visit()
                        app.show(form)

        for show in (show_main, show_welcome):
            show(app)
            visit()
    assert {"Host", "Join", "Delete", "Stats", "Settings", "Log in"} <= seen
