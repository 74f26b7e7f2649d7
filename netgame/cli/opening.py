"""Opening the store for as long as a command needs it."""

from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path

from netgame.session.menu import Menu
from netgame.store.database import Database, data_folder


async def with_menu(
    work: Callable[[Menu], Awaitable[object]],
    name: str | None,
    open_store: Callable[[Path], Database] = Database,
) -> None:
    with closing(open_store(data_folder())) as database:
        menu = Menu(database)
        menu.play_as(name)
        await work(menu)
