"""Keeping each hand from the other people at the same keyboard."""

from netgame.table import commands
from netgame.table.table import Table


class Curtain:
    def __init__(self, table: Table, *, open_hands: bool) -> None:
        self.is_ready = True
        """A terminal clears this while an Enter could be left over from the screen before."""
        self._table = table
        self._open_hands = open_hands
        self._lifted_for: int | None = None
        self._seen_seq: dict[int, int] = {}
        table.subscribe(lambda _: self._follow())

    @property
    def in_use(self) -> bool:
        table, match = self._table, self._table.match
        return (
            bool(match.deck and len(table.people) > 1 and not match.result) and not self._open_hands
        )

    @property
    def viewer(self) -> int | None:
        """Whose hand may be on the screen."""
        return self._lifted_for if self.in_use else self._table.seat

    @property
    def awaits(self) -> int | None:
        """The person who should now take the keyboard."""
        table = self._table
        due = self.in_use and table.seat in table.match.to_move
        return table.seat if due and table.seat != self._lifted_for else None

    @property
    def doubt(self) -> str | None:
        """The desk's question, unless it is about a move from a hand that is hidden here."""
        table = self._table
        is_hidden = table.desk.doubts_move and self.viewer != table.seat
        return table.desk.doubt[1] if table.desk.doubt and not is_hidden else None

    @property
    def prompt(self) -> str:
        assert self.awaits is not None
        name = self._table.match.names[self.awaits]
        return f"Pass to {name}, then press Enter." if self.is_ready else f"{name} is next ..."

    def lift(self) -> list[str]:
        """Show the awaited person their hand. Returns what they missed, oldest first."""
        seat = self._lifted_for = self.awaits
        assert seat is not None
        missed = list(self._table.recent_history(self._seen_seq.get(seat, 1)))
        self._follow()
        return missed[::-1]

    def drop(self) -> None:
        """Whoever comes to the screen next may be someone else."""
        self._lifted_for = None

    def blocks(self, line: str) -> str | None:
        """Why a line must wait, if it must: even its refusal could give away a hidden hand."""
        is_private = commands.acts_for_seat(line) or self._table.desk.doubts_move
        if self.viewer == self._table.seat or not is_private:
            return None
        return self.prompt if self.awaits is not None else "It is not your turn: wait."

    def _follow(self) -> None:
        if not self._table.joined:
            return
        if self.awaits is not None or not self.in_use:
            self._lifted_for = None
        if self._lifted_for is not None:
            self._seen_seq[self._lifted_for] = self._table.seq
