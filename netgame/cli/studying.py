"""The commands that look back at a game."""

import asyncio
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path

from netgame.cli.opening import with_menu
from netgame.cli.screens import Screens
from netgame.errors import Failure
from netgame.language import own_reader
from netgame.session.menu import Menu
from netgame.session.signals import on_signal
from netgame.store.database import data_folder
from netgame.store.habits import Habits
from netgame.store.reading import open_to_read
from netgame.store.records import read_record
from netgame.study.coach import Coach
from netgame.study.frames import Frame, frames_of
from netgame.study.replay import Replay
from netgame.study.report import progress
from netgame.study.review import Review
from netgame.tasks import first_of, run_loop
from netgame.terminal.output import write_json, write_note
from netgame.terminal.windows import is_terminal
from netgame.ui.jsonlines import replay_as_json, write_event
from protocol.text import looks


def replay(args: Namespace) -> None:
    screens = Screens.chosen(args)
    with opened(args.source, args.name, keeps_marks=False) as (frames, coach, you):
        if screens.kind == "json" and not screens.display.in_browser:
            replay_as_json(frames)  # In a loop, Ctrl-C would have to wait for the last line.
        else:
            run_loop(_look_and_play_on(Replay(frames, coach, you), screens, args.name))


def review(args: Namespace) -> None:
    screens = Screens.chosen(args)
    with opened(args.source, args.name, keeps_marks=True) as (frames, coach, you):
        replay = Replay(frames, coach, you, args.think)
        if objection := replay.obey("review"):
            raise Failure(objection)
        if args.json:
            write_json(run_loop(_judged(replay)).as_json())
        elif screens.kind == "json" and not screens.display.in_browser:
            write_event("review", **run_loop(_judged(replay)).as_json())
        else:
            run_loop(_look_and_play_on(replay, screens, args.name))


@contextmanager
def opened(
    source: str, name: str | None, *, keeps_marks: bool
) -> Iterator[tuple[list[Frame], Coach, int | None]]:
    """They come with the reader's seat, if it is known. A file needs no store."""
    with ExitStack() as stack:
        if _names_a_file(source):
            frames, database = frames_of(read_record(Path(source)).log), None
            with suppress(Failure):
                if keeps_marks:
                    database = stack.enter_context(closing(open_to_read(data_folder())))
            coach, you = Coach(database), None
        else:
            menu = Menu(stack.enter_context(closing(open_to_read(data_folder()))))
            (frames, you), coach = menu.frames(source), menu.coach
        names = list(map(looks, frames[-1].match.names))
        is_named = name and looks(name) in names
        yield frames, coach, names.index(looks(name)) if name and is_named else you


def _names_a_file(source: str) -> bool:
    could_be_id = re.fullmatch(r"[\da-fA-F ]{0,64}", source)
    return not could_be_id or os.path.isfile(source)  # noqa: PTH113 - Path.is_file can raise


async def _look_and_play_on(replay: Replay, screens: Screens, name: str | None) -> None:
    """Only playing on from a position needs a store that can be written."""
    with suppress(Failure), closing(open_to_read(data_folder())) as database:
        if screens.kind != "json":
            screens.display.adopt(Habits(database).for_this_run())
    async with screens.in_one_tab() if screens.display.in_browser else nullcontext():
        if place := await screens.replay(replay):
            await with_menu(lambda menu: screens.play(menu, menu.play_on(place)), name)


async def _judged(replay: Replay) -> Review:
    """If it is interrupted, it returns the review as far as it has got."""
    review, done = replay.review, asyncio.Event()
    assert review

    def changed() -> None:
        if is_terminal(sys.stderr):
            write_note(f"\r{own_reader()(progress(review)):40}\r", end="")
        if not review.is_busy:
            done.set()

    replay.subscribe(changed)
    changed()
    with on_signal(done.set):
        await first_of(replay.coach.run(), done.wait())
    return review
