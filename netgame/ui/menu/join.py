"""Choosing a table to join: from the LAN's live list, or by its address."""

import asyncio
from collections.abc import Callable
from functools import partial

from engines.registry import GAMES
from engines.words import Message
from netgame.errors import FieldError, UsageError
from netgame.net import discovery
from netgame.net.address import Address, parse_address
from netgame.net.discovery import Advert
from netgame.session.plans import JoinTable
from netgame.ui.menu.app import MenuApp
from netgame.ui.menu.form import Button, Choice, Field, Form, Item


class _Join:
    def __init__(
        self, app: MenuApp, back: Callable[[], object], password: str, watch: bool
    ) -> None:
        self._app = app
        self._found: dict[str, Advert] = {}
        self._rows: dict[str, Button] = {}
        self._address = Field(Message("Address"))
        self._password = Field(Message("Password"), password, secret=True, optional=True)
        self._name = Field(Message("Your name"), app.menu.user.name, is_default=True)
        roles = {"player": Message("a player"), "watcher": Message("a watcher")}
        self._role = Choice(Message("Join as"), roles, "watcher" if watch else "player")
        self._buttons = Button(Message("Join"), self._by_address), Button(Message("Back"), back)
        self._picked: str | None = None
        self.form = Form(Message("Join"), self._items, back, self._by_address)

    async def keep_list(self) -> None:
        async with discovery.browse(self._on_change) as self._found:
            await asyncio.Future()

    def _on_change(self) -> None:
        had_none = not self._rows
        # A table keeps its button, so that the focus stays on it when its seats fill.
        self._rows = {
            name: self._rows.get(name) or Button("", partial(self._pick, name))
            for name in sorted(self._found)
        }
        for name, row in self._rows.items():
            row.label = str(self._found[name])
        if had_none and self._rows and self.form.focus is self._address and not self._address.text:
            self.form.focus = next(iter(self._rows.values()))
        self._app.redraw()

    def _items(self) -> list[Item]:
        none = Message(
            "Looking for tables. If your friend's does not show, type the address on their screen."
            if discovery.is_allowed()
            else "Type the address on the host's screen."
        )
        tables: list[Item] = (
            [Message("Tables on your network:"), *self._rows.values()] if self._rows else [none]
        )
        return [
            *tables,
            "",
            self._address,
            self._password,
            self._role,
            self._name,
            *(
                [Message("Under another name you play unrated.")]
                if self._app.menu.user.account
                else []
            ),
            "",
            *self._buttons,
        ]

    def _pick(self, name: str) -> None:
        if not (advert := self._found.get(name)):
            return
        self._picked = None
        if advert.locked and not self._password.text:
            self._picked = name
            self.form.complain(
                self._password, Message("That table has a password. Type it, and press Enter.")
            )
            return
        password = self._password.text if advert.locked else None
        if not (plan := self._plan(advert.address, password)):
            return
        if game := GAMES.get(advert.game):
            self._app.launch(plan, game, game.setup())
        else:
            self._app.leave(plan)

    def _by_address(self) -> None:
        if self._picked and self._picked in self._found and not self._address.text:
            self._pick(self._picked)
            return
        try:
            address = parse_address(self._address.text)
        except UsageError as error:
            self.form.complain(self._address, str(error))
            return
        if plan := self._plan(address, self._password.text or None):
            self._app.leave(plan)

    def _plan(self, address: Address, password: str | None) -> JoinTable | None:
        """It returns None if the name will not do."""
        menu, typed = self._app.menu, "" if self._name.is_default else self._name.text.strip()
        try:
            if typed:
                menu.give_name(typed)
        except FieldError as error:
            self.form.complain(self._name, str(error))
            return None
        watch = self._role.value == "watcher"
        return JoinTable(address, password, watch, True, typed or menu.user.name)


def show_join(
    app: MenuApp, back: Callable[[], object], password: str = "", watch: bool = False
) -> None:
    join = _Join(app, back, password, watch)
    app.show(join.form, join.keep_list)
