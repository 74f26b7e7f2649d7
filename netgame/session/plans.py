"""What a player has asked to do, whether through the menu or the command line."""

import getpass
import secrets
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from engines.game import Game
from engines.setup import Setup
from netgame.net.address import Address
from netgame.session.seats import SeatPlan
from netgame.store.accounts import Account, folded
from netgame.store.peers import Settings
from protocol.actions import Play
from protocol.text import clean_name

_NOBODYS_NAMES = {"root", "admin", "administrator", "user", "owner", "guest", "pi", "ubuntu"}
_NOBODYS_NAMES |= {"player", "host"}


class User(Struct, frozen=True):
    name: str
    account: Account | None = None
    named: bool = False
    """The name was chosen, and is not just the system user's."""

    @classmethod
    def of(cls, account: Account | None, name: str | None = None) -> "User":
        """Under another name than the account's, it is someone else, and plays as a guest."""
        if account and (not name or folded(name) == folded(account.name)):
            return cls(account.name, account, named=True)
        try:
            return cls(clean_name(name or getpass.getuser()), named=bool(name))
        except (OSError, KeyError, ImportError):  # The system has no name for this user.
            return cls(clean_name(""))

    @property
    def is_nameless(self) -> bool:
        """All that is known is a system's name for whoever sits at it."""
        return not self.named and self.name.lower() in _NOBODYS_NAMES

    @property
    def account_id(self) -> int | None:
        return self.account.id if self.account else None

    def settings(self, **more: Any) -> Settings:
        more.setdefault("seed", secrets.randbits(128))
        return Settings(self.name, account=self.account_id, **more)


class NewTable(Struct, frozen=True):
    game: Game
    setup: Setup
    seats: Sequence[SeatPlan]
    settings: Settings
    listens: bool
    password: str | None = None
    hints: bool = True
    moves: Sequence[Play] = ()
    """Those to make before play begins."""
    clock_ms: int | None = None
    door: bool = False
    is_open: bool = False
    """Anyone may come in without knocking."""


class JoinTable(Struct, frozen=True):
    address: Address
    password: str | None = None
    watch: bool = False
    wait: bool = False
    """If there is no seat, watch until there is."""
    name: str | None = None


class ResumeGame(Struct, frozen=True):
    id: str | None
    name: str | None = None
    bind: str | None = None
    port: int | None = None
    no_announce: bool = False
    via: str | None = None
    page_via: str | None = None
    page_port: int | None = None


class ReplayGame(Struct, frozen=True):
    id: str
    reviews: bool = False


TablePlan = NewTable | JoinTable | ResumeGame


class Learn(Struct, frozen=True):
    game: Game
    number: int | None = None
    """With none, it starts at the first lesson that is not done."""
    variant: str | None = None
    """This is for the game against easy bots, with which the lessons end."""
    then: TablePlan | None = None
    """The player meant to do this, so the lessons end with no game, and the menu goes on to it."""


Plan = TablePlan | Learn | ReplayGame


class Ending(Struct, frozen=True):
    """How carrying out a plan ended."""

    words: str = ""
    signalled: bool = False
