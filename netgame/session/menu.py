"""What a menu offers, on any screen: who the player is, and what can be played or looked at."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from msgspec.structs import astuple

from engines.game import Game
from engines.registry import GAMES, bots_of, default_bot, read_rule
from engines.setup import BadSetup, Setup
from engines.words import Message
from netgame.digits import read_clock
from netgame.errors import Failure, FieldError
from netgame.net.address import parse_bind
from netgame.net.listening import open_listener
from netgame.session.plans import NewTable, User
from netgame.session.seats import SeatPlan
from netgame.store import accounts, ratings, saved_games
from netgame.store.accounts import Account
from netgame.store.database import Database
from netgame.store.habits import Habits
from netgame.store.peers import SavedPeer
from netgame.store.progress import Progress
from netgame.store.results import PlayerRecord, fullest, records

if TYPE_CHECKING:
    from netgame.study.coach import Coach
    from netgame.study.frames import Frame
    from netgame.study.replay import Place
    from protocol.keys import Identity
    from protocol.log import Log

_MOST_GAMES_LISTED = 100


class Menu:
    """What takes a form's entries raises FieldError."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.account = accounts.remembered(database)
        """Whoever is logged in. Under another name, the `user` is a guest all the same."""
        self.user = User.of(self.account)

    @cached_property
    def coach(self) -> "Coach":
        """Replays and reviews are imported on first use, since a game starts without them."""
        from netgame.study.coach import Coach

        return Coach(self.database)

    def play_as(self, name: str | None) -> None:
        self.user = User.of(self.account, name)

    def greet(self, otherwise: str = "Player") -> None:
        """Call a person by the name that they last gave, and never `root`."""
        if not self.user.named:
            given = self.settings.text("name")
            self.user = User(given or (otherwise if self.user.is_nameless else self.user.name))

    def give_name(self, name: str) -> None:
        """A guest's is remembered. Raises FieldError."""
        name = accounts.name_in("name", name)
        if not self.user.account:
            self.play_as(name)
            self.settings.note("name", self.user.name)

    @cached_property
    def settings(self) -> Habits:
        """They are this computer's, whoever is logged in."""
        return Habits(self.database)

    def log_in(self, name: str, password: str, *, stay: bool) -> None:
        self._enter(accounts.log_in(self.database, name, password), stay)

    def create_account(self, name: str, password: str, again: str, *, stay: bool) -> None:
        self._enter(accounts.create_account(self.database, name, password, again), stay)

    def log_out(self) -> None:
        if self.account == accounts.remembered(self.database):
            accounts.remember(self.database, None)
        self.account, self.user = None, User.of(None)
        self.greet()

    def is_new_to(self, game: Game) -> bool:
        has_tried = accounts.has_tried(self.database, self.user.account_id, game.name)
        return not (has_tried or self.progress().done(game))

    def note_tried(self, game: Game) -> None:
        with suppress(Failure):  # A store that cannot be written is reported when a table opens.
            accounts.note_tried(self.database, self.user.account_id, game.name)

    def progress(self) -> Progress:
        return Progress(self.habits())

    def easy_game(self, game: Game, variant: str | None) -> NewTable:
        setup, level = game.setup(variant), "easy" if "easy" in bots_of(game) else default_bot(game)
        seats = [SeatPlan("human"), *[SeatPlan("bot", level)] * (setup.players - 1)]
        return NewTable(game, setup, seats, self.user.settings(), False)

    def last_choices(self) -> accounts.Choices:
        return accounts.last_choices(self.database, self.user.account_id)

    def habits(self) -> Habits:
        return Habits(self.database, self.user.account_id)

    def records(self) -> list[PlayerRecord]:
        return records(self.database)

    def saved_games(self, *, unfinished: bool = False) -> saved_games.Listing:
        return saved_games.saved_games(
            self.database, self.user.account_id, unfinished=unfinished, most=_MOST_GAMES_LISTED
        )

    def delete(self, game_id: str) -> None:
        saved_games.delete_game(self.database, game_id, self.user.account_id)

    def record(self, game_id: str) -> bytes:
        from netgame.store.records import record_bytes

        return record_bytes(*self._load(self._copies(game_id)))

    def export(self, game_id: str, path: Path) -> None:
        from netgame.store.records import export_record

        export_record(path, *self._load(self._copies(game_id)))

    def _load(self, copies: list[SavedPeer]) -> tuple["Identity", "Log"]:
        """The code for logs is imported on first use, so that the menu comes up sooner."""
        from netgame.store.logs import load_log

        return load_log(self.database, fullest(copies))[:2]

    def _copies(self, game_id: str) -> list[SavedPeer]:
        return saved_games.copies_of(self.database, game_id, self.user.account_id)

    def frames(self, game_id: str) -> tuple[list["Frame"], int | None]:
        """They come with the seat that the user had, if that is clear."""
        from netgame.study.frames import frames_of

        copies = self._copies(game_id)
        _, log = self._load(copies)
        own = [copy for copy in copies if copy.is_called(self.user.name)] or copies
        seats = {seat for copy in own for seat in log.match.keyboard_places(copy.key)}
        return frames_of(log), seats.pop() if len(seats) == 1 else None

    def play_on(self, place: "Place", **settings: Any) -> NewTable:
        """Plan a local game against bots, from a replay's position. Raises Failure."""
        from netgame.study.play_on import branch_at

        match, branch = place.frames[-1].match, branch_at(*place, Random())
        seats = [SeatPlan("bot", level) if level else SeatPlan("human") for level in branch.bots]
        dealt = {slot: str(card) for slot, card in branch.cards.items()}
        chosen = self.user.settings(chosen="position", dealt=dealt, **settings)
        return NewTable(match.game, match.setup, seats, chosen, False, moves=branch.moves)

    def rating_boards(self) -> dict[str, list[ratings.Rating]]:
        """There is one under each game's name."""
        return {name: ratings.board(self.database, name) for name in GAMES}

    def new_table(
        self,
        game: Game,
        variant: str,
        seats: Sequence[tuple[SeatPlan, str | None]],
        rules: Mapping[str, str],
        *,
        hosting: bool,
        password: str,
        hints: bool,
        clock: str,
        door: bool,
        address: str,
    ) -> NewTable:
        """A seat comes with the name that was typed for it, if it needs one."""
        plans = [
            plan if name is None else SeatPlan(plan.kind, accounts.name_in(f"seat {seat}", name))
            for seat, (plan, name) in enumerate(seats)
        ]
        setup = read_setup(game, variant, len(seats), rules)
        try:
            clock_ms = read_clock(clock.strip() or "off")
        except ValueError as error:
            raise FieldError("clock", str(error)) from error
        settings, secret = self.user.settings(address=_own_address(address)), password or None
        made = accounts.choices_of(game, setup)
        made[game.name][_seats_key(hosting)] = json.dumps([astuple(plan) for plan in plans])
        with suppress(Failure):  # A store that cannot be written is reported when the table opens.
            accounts.note_choices(self.database, self.user.account_id, made)
        return NewTable(game, setup, plans, settings, hosting, secret, hints, (), clock_ms, door)

    def last_seats(self, game: Game, *, hosting: bool) -> list[SeatPlan]:
        saved = self.last_choices().get(game.name, {}).get(_seats_key(hosting), "[]")
        return [SeatPlan(*plan) for plan in json.loads(saved)]

    def _enter(self, account: Account, stay: bool) -> None:
        accounts.remember(self.database, account if stay else None)
        self.account, self.user = account, User.of(account)


def read_setup(game: Game, variant: str, players: int, typed: Mapping[str, str]) -> Setup:
    """Raises FieldError."""
    offer, rules = game.variants[variant], {}
    for key, text in typed.items():
        rule = offer.rules[key]
        with suppress(BadSetup):
            rules[key] = read_rule(f"rule={text}")[1]
        if key not in rules or rules[key] not in rule.allowed:
            raise FieldError(
                key, Message("Give {values}: {meaning}.", values=rule.span, meaning=rule.meaning)
            )
    try:
        return game.setup(variant, players, rules)
    except BadSetup as error:
        changed = offer.changes(Setup(variant, players, rules))
        at_fault = error.rule if error.rule in changed else next(iter(changed), "")
        raise FieldError(at_fault, str(error)) from error


def _own_address(typed: str) -> str | None:
    """Read an address to listen on, and check that this computer has it. Raises FieldError."""
    if address := parse_bind(typed):
        try:
            open_listener(address, 0).close()
        except Failure as error:
            raise FieldError(
                "address",
                Message(
                    "{address} is not an address of this computer. "
                    "Give one that is, with no port, or leave this empty to listen on all of them.",
                    address=address,
                ),
            ) from error
    return address


def _seats_key(hosting: bool) -> str:
    return "hosted seats" if hosting else "local seats"
