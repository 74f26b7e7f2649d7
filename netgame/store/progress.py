"""Which lessons a person has done. It is kept among their habits, so it needs no table."""

from engines.game import Game
from netgame.store.habits import Habits


class Progress:
    """Lessons are numbered from 1."""

    def __init__(self, habits: Habits) -> None:
        self._habits = habits

    def done(self, game: Game) -> list[int]:
        if not (noted := self._habits.text(_question(game)).split()):
            return []  # The lessons need not be loaded.
        return [number for number in _numbers(game) if str(number) in noted]

    def due(self, game: Game) -> int | None:
        """Find the first lesson that is not done."""
        done = self.done(game)
        return next((number for number in _numbers(game) if number not in done), None)

    def note(self, game: Game, *numbers: int) -> None:
        done = {*self.done(game), *numbers}.intersection(_numbers(game))
        self._habits.note(_question(game), " ".join(map(str, sorted(done))))


def _question(game: Game) -> str:
    return f"lessons of {game.name}"


def _numbers(game: Game) -> range:
    return range(1, len(game.lessons()) + 1)
