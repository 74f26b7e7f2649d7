"""Keeping each hand from the other people at the same keyboard."""

from engines.words import Message
from netgame.table.table import Table


class Curtain:
    def __init__(self, table: Table, *, open_hands: bool, has_keys: bool) -> None:
        self.is_ready = True
        """A terminal clears this while an Enter could be left over from the screen before."""
        self.is_deferred = False
        """The end of a deal is on the screen, for everyone to see."""
        self._table = table
        self._open_hands, self._has_keys = open_hands, has_keys
        self._lifted_for: int | None = None
        self._seen_seq: dict[int, int] = {}

    @property
    def in_use(self) -> bool:
        table, match = self._table, self._table.match
        return (
            bool(match.deck and len(table.people) > 1 and not match.result) and not self._open_hands
        )

    @property
    def viewer(self) -> int | None:
        """Whose hand may be on the screen."""
        if not self.in_use:
            return self._table.seat
        return None if self.is_deferred else self._lifted_for

    @property
    def awaits(self) -> int | None:
        """The person who should now take the keyboard."""
        table = self._table
        due = self.in_use and not self.is_deferred and table.seat in table.match.to_move
        return table.seat if due and table.seat != self._lifted_for else None

    @property
    def reason_to_wait(self) -> str:
        """Why nothing can be done here for the seat that a move would be for, if so."""
        if self.viewer == self._table.seat:
            return ""
        if self.is_deferred:
            return Message("Go on to the next deal first.")
        return self.prompt if self.awaits is not None else Message("It is not your turn: wait.")

    @property
    def prompt(self) -> str:
        assert self.awaits is not None
        name = self._table.match.names[self.awaits]
        if not self.is_ready:
            return Message("{name} is next ...", name=name)
        return Message(
            "Pass to {name}, then press Enter." if self._has_keys else "Pass to {name}.", name=name
        )

    def lift(self) -> list[str]:
        """Returns what the awaited person missed, oldest first."""
        seat = self._lifted_for = self.awaits
        assert seat is not None
        missed = list(self._table.recent_history(self._seen_seq.get(seat, 1)))
        self.follow()
        return missed[::-1]

    def drop(self) -> None:
        self._lifted_for = None

    def follow(self) -> None:
        """Fall as soon as someone else is awaited."""
        if self.awaits is not None or self.is_deferred or not self.in_use:
            self._lifted_for = None
        if self._lifted_for is not None:
            self._seen_seq[self._lifted_for] = self._table.snapshot.seq
