"""The games and bots that can be asked for by name."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from engines.bots import Bot, random_bot
from engines.game import BadSetup, Game
from engines.words import suggestion


class _Games(Mapping[str, Game]):
    """A game is imported when it is first asked for, so that a table starts with only its own."""

    def __init__(self, places: Mapping[str, str]) -> None:
        self._games: dict[str, Game | str] = dict(places)

    def __getitem__(self, name: str) -> Game:
        game = self._games[name]
        if isinstance(game, Game):
            return game
        module, _, attribute = game.partition(":")
        self._games[name] = getattr(import_module(module), attribute)
        return self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def add(self, game: Game) -> None:
        if self.get(game.name, game) is not game:
            raise BadSetup(f"there is a game called {game.name} already")
        self._games[game.name] = game


GAMES = _Games(
    {
        "mancala": "engines.mancala:MANCALA",
        "basra": "engines.basra:BASRA",
        "crazy-eights": "engines.crazy_eights:CRAZY_EIGHTS",
        "durak": "engines.durak:DURAK",
        "bismarck": "engines.bismarck:BISMARCK",
    }
)

_ADDED_BOTS: dict[tuple[str | None, str], Bot] = {}


def add_bot(game: str | None, level: str, bot: Bot) -> None:
    """For one game, or for all. A game's own levels cannot be replaced."""
    _ADDED_BOTS[game, level] = bot


def find_game(name: str) -> Game:
    key = "-".join(name.lower().replace("_", " ").split())
    if key not in GAMES:
        raise BadSetup(f"There is no game called {name!r}. {suggestion(key, GAMES)}")
    return GAMES[key]


def bots_of(game: Game) -> Mapping[str, Bot]:
    added = {level: bot for (name, level), bot in _ADDED_BOTS.items() if name in (None, game.name)}
    return {**added, "random": random_bot, **game.bots}


def default_bot(game: Game) -> str:
    return "normal" if "normal" in bots_of(game) else "random"


def find_bot(game: Game, level: str) -> Bot:
    bots = bots_of(game)
    if level not in bots:
        raise BadSetup(f"{game.title} has no bot called {level!r}. {suggestion(level, bots)}")
    return bots[level]
