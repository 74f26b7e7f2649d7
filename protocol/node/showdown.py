"""Telling a peer that withholds its cards at the showdown from one that is away.

Only a peer's own heartbeats run its clock, so no sleep or outage at either end can.
"""

from engines.cards import Showdown
from protocol.limits import PULSE_S, SHOWDOWN_TIMEOUT_S
from protocol.log import Log
from protocol.node.messages import Heartbeat

_LONGEST_STEP_S = 2 * PULSE_S


class ShowdownClock:
    """One link's: how long the other end has been there, caught up, and owing its cards."""

    def __init__(self) -> None:
        self._deal: object = None
        self._beat_at = 0.0
        self._waited_s = 0.0

    def on_heartbeat(self, log: Log, sender: bytes, beat: Heartbeat, now: float) -> None:
        deal = _owed_deal(log, sender) if beat.head == log.head else None
        if deal and deal == self._deal:
            self._waited_s += min(now - self._beat_at, _LONGEST_STEP_S)
        else:
            self._waited_s = 0.0
        self._deal, self._beat_at = deal, now

    def has_run_out(self, log: Log, sender: bytes) -> bool:
        return self._waited_s >= SHOWDOWN_TIMEOUT_S and self._deal == _owed_deal(log, sender)


def _owed_deal(log: Log, key: bytes) -> object:
    if log.head and log.match.deck_request == Showdown() and key in log.match.working:
        return log.match.rematches, log.match.state.stage
    return None
