"""What a hint says: every move, with its score and why."""

from dataclasses import dataclass
from typing import NamedTuple


class Flaw(NamedTuple):
    """How one move falls short of a better, in a player's words."""

    words: str
    """These follow the move: `spends your highest trump early`."""
    habit: str
    """This sentence says what to do instead. Flaws of one kind share it."""


@dataclass(frozen=True, slots=True)
class ScoredMove:
    move: str
    score: float
    """For the seat to move: the final margin, or in a game of chance the chance of winning."""
    exact: bool = False
    """The score is proved."""
    line: tuple[str, ...] = ()
    """The play that is expected, starting with this move."""
    reason: str = ""
    """What the move does, in a few words: `captures 8`, `keeps your trumps`."""
    makeup: str = ""
    """This short sentence says what the score means, or how it was reached."""
    tied: bool = False
    """It is the best move, or the search cannot tell it from that."""
    noise: float = 0
    """How much of its gap to the best move may be the search's own error."""
    doubt: float = 0
    """It may be this much further behind some other move than its score says."""
    flaw: Flaw | None = None
    """A move that was played has one, if it was not the best and the game can say why."""


@dataclass(frozen=True, slots=True)
class Analysis:
    depth: int
    """How many moves ahead was looked; or in a game of chance, how many deals were sampled."""
    moves: tuple[ScoredMove, ...]
    """Best first. Of card moves that are tied, a hint begins with the rule of thumb's."""
    chances: bool = False
    """The scores are chances, and a move's replies cannot be listed."""

    @property
    def is_undecided(self) -> bool:
        """Whether it tells no move from another, so that its chances would only mislead."""
        moves, is_proved = self.moves, all(move.exact for move in self.moves)
        return self.chances and len(moves) > 1 and all(m.tied for m in moves) and not is_proved
