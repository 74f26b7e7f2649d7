"""The games and bots that can be asked for by name."""

from collections.abc import Mapping

from engines.basra import BASRA
from engines.bismarck import BISMARCK
from engines.bots import Bot, random_bot
from engines.crazy_eights import CRAZY_EIGHTS
from engines.durak import DURAK
from engines.game import BadSetup, Game
from engines.mancala import MANCALA
from engines.words import suggestion

GAMES: dict[str, Game] = {
    game.name: game for game in [MANCALA, BASRA, CRAZY_EIGHTS, DURAK, BISMARCK]
}


_ADDED_BOTS: dict[tuple[str | None, str], Bot] = {}


def add_game(game: Game) -> None:
    if GAMES.setdefault(game.name, game) is not game:
        raise BadSetup(f"there is a game called {game.name} already")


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
