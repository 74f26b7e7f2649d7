"""What a hint says: every move, with its score and why."""

from dataclasses import dataclass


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
    is_drawback: bool = False
    """The reason says what is wrong with the move, and not what it has going for it."""


@dataclass(frozen=True, slots=True)
class Analysis:
    depth: int
    """How many moves ahead was looked; or in a game of chance, how many deals were sampled."""
    moves: tuple[ScoredMove, ...]
    """Best first."""
    chances: bool = False
    """The scores are chances, and a move's replies cannot be listed."""
