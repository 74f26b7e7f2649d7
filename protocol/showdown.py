"""How long a host waits for the others to open their cards.

Only the host's clock counts, and only through an entry, so all agree on the result.
"""

from engines.cards import Showdown
from protocol.limits import SHOWDOWN_TIMEOUT_S
from protocol.match import Match


class ShowdownClock:
    def __init__(self, host: bytes) -> None:
        self._met = {host}
        self._running: tuple[object, float] | None = None  # For which deal, and since when.

    def meet(self, key: bytes) -> None:
        """After a restart, a guest has no chance to answer until it has found the host again."""
        self._met.add(key)

    def has_run_out(self, match: Match, now: float) -> bool:
        """The clock starts when this is first asked during a showdown."""
        if match.deck_request != Showdown() or not match.working <= self._met:
            self._running = None
            return False
        deal = (match.rematches, match.state.stage)
        if not self._running or self._running[0] != deal:
            self._running = (deal, now)
        return now >= self._running[1] + SHOWDOWN_TIMEOUT_S
