"""What a table tells its front ends."""

from dataclasses import dataclass
from typing import Literal

from engines.bots.analysis import Analysis
from protocol.actions import Wish
from protocol.log import Logged


@dataclass(frozen=True, slots=True)
class Listening:
    port: int
    addresses: tuple[str, ...]
    invitation: tuple[str, ...]
    """Lines that say what to tell a friend."""


@dataclass(frozen=True, slots=True)
class Served:
    """A page is being served: for a browser's seat, or else for this peer's own people."""

    url: str
    seat: int | None
    asked: bool = False
    """It is told again, because the player typed links."""


@dataclass(frozen=True, slots=True)
class PageWanted:
    """The player has asked to see this table in a browser too."""


@dataclass(frozen=True, slots=True)
class Joined:
    """This peer has sat down, begun to watch, or resumed."""


@dataclass(frozen=True, slots=True)
class Moved:
    seq: int
    seat: int
    move: str


@dataclass(frozen=True, slots=True)
class Settled:
    """Play has come to rest at the table's `settled` entry."""


@dataclass(frozen=True, slots=True)
class Sorted:
    """The player has asked for hands in the other order."""


@dataclass(frozen=True, slots=True)
class Hinted:
    """A hint is ready, for the position after the moves in `path`."""

    path: tuple[str, ...]
    analysis: Analysis
    typed: bool
    """A line asked for it, and not a panel that keeps itself up to date."""


@dataclass(frozen=True, slots=True)
class Over:
    """The game has ended at the table's `settled` entry, and any audit is done."""


@dataclass(frozen=True, slots=True)
class Waiting:
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Refused:
    line: str
    reason: str


@dataclass(frozen=True, slots=True)
class Pending:
    """A line was accepted while the link is down, and will be sent when it is back."""

    line: str


@dataclass(frozen=True, slots=True)
class Asked:
    what: Wish
    seat: int | None


@dataclass(frozen=True, slots=True)
class Answered:
    what: Wish
    accepted: bool


@dataclass(frozen=True, slots=True)
class Doubted:
    """The table wants a yes before it acts on a line that would be costly if it was a slip."""


@dataclass(frozen=True, slots=True)
class Chatted:
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class LinkChanged:
    status: Literal["gap", "lost", "restored"]
    detail: str


@dataclass(frozen=True, slots=True)
class Remark:
    """Advice, or news that is not in the log."""

    text: str


@dataclass(frozen=True, slots=True)
class Page:
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class Refresh:
    """Something that a screen shows may have changed."""


@dataclass(frozen=True, slots=True)
class Departed:
    """The last event of a sitting that ended well. The front ends have stopped."""


Happening = Logged | LinkChanged | Remark
"""What a table's history is made of."""

Event = (
    Happening
    | Listening
    | Served
    | PageWanted
    | Joined
    | Moved
    | Settled
    | Sorted
    | Hinted
    | Over
    | Waiting
    | Refused
    | Pending
    | Asked
    | Answered
    | Doubted
    | Chatted
    | Page
    | Refresh
    | Departed
)
