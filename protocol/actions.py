"""What an entry of the log can say."""

from typing import Annotated, Literal

from msgspec import Meta

from protocol.limits import MAX_MOVE_CHARS, MAX_NAME_CHARS, MAX_SEATS
from protocol.wire import Array, Bytes32, Count, Nonce, Record, SeatNumber, Word

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARS)]
Wish = Literal["undo", "redo", "again", "standin"]


class Player(Record, frozen=True):
    """Who sits in a seat: the peer that owns it, and the kind of bot if it is no person."""

    key: Bytes32
    name: Name
    bot: Word | None = None
    browser: Count = 0
    """For a person who plays through the host's program: the entry that kept them the seat."""


class Open(Record, frozen=True, tag="open"):
    """The first entry. A seat that is None is kept for a guest."""

    log_format: Count
    game: Word
    rules_version: Count
    variant: Word
    rules: Array[tuple[Word, Count]]
    host_name: Name
    seats: Annotated[tuple[Player | None, ...], Meta(max_length=MAX_SEATS)]
    local: bool = False
    """The host alone deals, which is allowed only if it holds every seat."""
    nonce: Annotated[bytes, Meta(max_length=16)] = b""
    """With the host's key it makes the table's id. Formats 1 and 2 have the key alone for that."""
    term: Annotated[bytes, Meta(max_length=16)] = b""
    """The nonce of the host's term."""
    number: Count = 0
    """How many of the room's tables came before this one."""


class Admit(Record, frozen=True, tag="admit"):
    """The host gives a seat to a guest, a bot or a browser."""

    seat: SeatNumber
    player: Player


class Keep(Record, frozen=True, tag="keep"):
    """The host keeps a free seat for someone who will play in a browser."""

    seat: SeatNumber


class Remove(Record, frozen=True, tag="remove"):
    """The host empties a seat before the game starts."""

    seat: SeatNumber
    has_left: bool = False
    """Its person went by themselves and was not sent away, so they may join again."""


class Rename(Record, frozen=True, tag="rename"):
    """The host gives someone in the room the name that they have asked for."""

    old: Name
    new: Name


class Start(Record, frozen=True, tag="start"):
    """The host starts without the free seats. The others close up."""


class Opening(Record, frozen=True):
    """What is in a slot, with its owner's proved share where the deck is a joint one."""

    slot: Count
    card: Word
    proof: bytes = b""


class Play(Record, frozen=True, tag="play"):
    """A move, in its canonical text, and those of its cards that were hidden until now."""

    seat: SeatNumber
    move: Annotated[str, Meta(max_length=MAX_MOVE_CHARS)]
    cards: Array[Opening] = ()
    by: Literal["clock", "standin"] | None = None
    """What made the move, if the seat is a person's and they did not."""
    slots: Array[Count] = ()
    """It plays these face down, in ascending order, and its text does not name their cards."""


class Resign(Record, frozen=True, tag="resign"):
    seat: SeatNumber


class Ask(Record, frozen=True, tag="ask"):
    """A request that needs the other parties' consent."""

    what: Wish
    steps: Count | None = None
    """How far to undo or redo. None is all the way."""
    stand_ins: Array[tuple[SeatNumber, Player]] = ()
    """The host's bots that take seats: for good at a rematch, or else until people return."""
    browser: Count = 0
    """Which of the host's browsers asks, if one does."""


class Answer(Record, frozen=True, tag="answer"):
    request: Count
    yes: bool
    browser: Count = 0
    is_automatic: bool = False
    """The program gave it, and no person did."""


class Go(Record, frozen=True, tag="go"):
    """Lets the bots play on after an undo."""


class Close(Record, frozen=True, tag="close"):
    """The host ends the game with no result."""

    excuses_guests: bool = False
    """It chose to stop waiting, so no guest is blamed for an unfinished showdown."""


class Overrule(Record, frozen=True, tag="overrule"):
    """The host makes it too late for any `standin`, `leave` or `reshuffle` that is on its way."""


class Hint(Record, frozen=True, tag="hint"):
    """A seat owns up to taking a hint at this position."""

    seat: SeatNumber


class AllowHints(Record, frozen=True, tag="hints"):
    allowed: bool


class RaiseFormat(Record, frozen=True, tag="format"):
    """The host moves the log to a later format. A release that lacks it then knows to upgrade."""

    log_format: Count


class Leave(Record, frozen=True, tag="leave"):
    """Someone gives their own seat to one of the host's bots. A guest's other seats go too."""

    seat: SeatNumber
    bot: Word
    is_forced: bool = False
    """They are staying, but their hand was seen in a part of the log that has been set aside."""


class Sit(Record, frozen=True, tag="sit"):
    """Someone whose seat went to a bot because they were idle asks to have it back."""

    seat: SeatNumber


class Return(Record, frozen=True, tag="return"):
    """The host gives a seat back to the person whom a bot stood in for."""

    seat: SeatNumber


class Handover(Record, frozen=True, tag="handover"):
    heir: Bytes32
    bot: Word | None = None
    """What plays for the old host's seats, if it is leaving."""
    name: Name | None = None
    """What to call the heir, if it has no seat."""


class Takeover(Record, frozen=True, tag="takeover"):
    """A member that has lost its host numbers this entry, and those that follow."""

    nonce: Nonce
    name: Name | None = None


class Lock(Record, frozen=True):
    """The key under which a phone's cards are dealt. The phone keeps the seed of its secret."""

    seat: SeatNumber
    label: Nonce
    """The program that has the seat makes the seed from this."""
    point: Bytes32


class Follow(Record, frozen=True, tag="follow"):
    """A phone has brought its seed to the new host, which puts its hand under a new lock."""

    lock: Lock
    proofs: Array[bytes]


class Reshuffle(Record, frozen=True, tag="reshuffle"):
    """A peer has given shares of the stock in a part of the log that has been set aside."""


class Deal(Record, frozen=True, tag="deal"):
    """A local deck's whole answer to a request."""

    cards: Array[Opening]


class Key(Record, frozen=True, tag="key"):
    """A peer's key for one deal, and a lock for each of its phones."""

    proof: bytes
    locks: Array[Lock] = ()


class Mix(Record, frozen=True, tag="mix"):
    """A peer's shuffle of the pile."""

    pile: bytes
    proof: bytes


class Shares(Record, frozen=True, tag="shares"):
    """A peer's share of each slot that is being shown to another or turned up."""

    proofs: Array[bytes]


class Remask(Record, frozen=True, tag="remask"):
    """A peer masks afresh each card that its seats are passing."""

    proofs: Array[bytes]


class Blind(Record, frozen=True, tag="blind"):
    """In a fresh deal: every card multiplied by one secret of this peer's."""

    proof: bytes


class Tags(Record, frozen=True, tag="tags"):
    """In a fresh deal: a peer's shares of the blinded candidates, and of its own blinded cards."""

    candidates: bytes
    held: bytes
    locked: Array[bytes] = ()
    """The same for the cards of each of its phones that holds any."""


class Reveal(Record, frozen=True, tag="reveal"):
    """The secret behind a peer's key, at the showdown."""

    secret: bytes


Seating = Admit | Keep | Remove | Start
DeckWork = Deal | Key | Mix | Shares | Remask | Blind | Tags | Reveal
Succession = Handover | Takeover
Absence = Leave | Sit | Return | Follow | Reshuffle | Succession
Ruling = Close | Overrule | AllowHints | RaiseFormat | Rename
Action = Open | Seating | Play | Resign | Ask | Answer | Go | Hint | Ruling | Absence | DeckWork
