"""What a hint says. It is defined outside this package, because a `Game` names it."""

from engines.analysis import Analysis, ScoredMove

__all__ = ["Analysis", "ScoredMove"]
