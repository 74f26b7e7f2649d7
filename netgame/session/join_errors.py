"""What a guest is told when a host turns it away, cannot be played with, or lacks its entries."""

from functools import partial
from pathlib import Path

from engines.words import Message, Reader, sentences
from netgame.errors import Failure, cause_of
from netgame.net.address import Address
from netgame.store.files import write_whole
from netgame.store.records import record_bytes
from protocol.keys import Identity
from protocol.log import Log
from protocol.node.effects import Diverged, Refusal, SetAside, VersionClash
from protocol.node.handshake import OUR_VERSION
from protocol.text import short_id

_REFUSALS: dict[Refusal, partial[Message]] = {
    "full": partial(
        Message,
        "The table at {address} is full. Add --watch to watch, or --wait to be given a later seat.",
    ),
    "shut": partial(
        Message, "The host at {address} has closed that table. Ask them to open another."
    ),
    "removed": partial(
        Message,
        "The host at {address} has removed you from the room. To ask to come back, join again.",
    ),
    "refused": partial(
        Message, "The host at {address} did not let you in. Ask them, and then join again."
    ),
    "unanswered": partial(
        Message, "The host at {address} did not answer your knock. Ask them, and then join again."
    ),
    "knocks": partial(
        Message, "Too many people are knocking at {address}. Wait a minute and join again."
    ),
    "unknown": partial(
        Message, "The host at {address} does not know you yet. To knock, join again."
    ),
    "unproved": partial(
        Message,
        "The program at {address} could not prove that it is the host of the room that you were "
        "in. Check the address on the host's screen.",
    ),
    "moved": partial(
        Message, "The program at {address} is no longer the host. Ask for the new host's address."
    ),
    "crowded": partial(
        Message, "The table at {address} has no room for more connections. Try again in a moment."
    ),
    "guesses": partial(
        Message,
        "The table at {address} has had too many wrong passwords. Wait a minute and try again.",
    ),
    "wrong password": partial(
        Message, "That is the wrong password for the table at {address}. Ask the host for it."
    ),
    "needs password": partial(
        Message, "The table at {address} needs a password. Ask the host, and add --password."
    ),
    "has no password": partial(
        Message,
        "The table at {address} has no password, so it may not be the one that you mean. "
        "To join anyway, leave out --password and NETGAME_PASSWORD.",
    ),
    "replaced": partial(
        Message,
        "Your seat at {address} was taken back by another copy of your saved game. "
        "Play on there, or run netgame resume to move it here.",
    ),
}
_HUNG_UP = partial(
    Message, "The host at {address} hung up on this program. Check that it is up to date."
)

_IN_MENU: dict[Refusal, str] = {
    "full": Message("That table is full. Join as a watcher, or ask the host to open another."),
    "needs password": Message("That table needs a password. Ask the host, and type it below."),
    "has no password": Message(
        "That table has no password. To join it anyway, empty the field below."
    ),
    "replaced": Message(
        "Your seat was taken back by another copy of your saved game. Play on there."
    ),
}


def refusal_failure(why: Refusal, address: Address, other_name: str | None = None) -> Failure:
    words = _REFUSALS.get(why, _HUNG_UP)(address=address)
    more = seat_saved_for(other_name) if other_name and why == "full" else ""
    return Failure(sentences(words, more), sentences(_IN_MENU.get(why, words), more))


def seat_saved_for(name: str) -> str:
    return Message(
        "This computer has {name}'s seat saved. If you are {name}, join again with that name.",
        name=name,
    )


def clash_failure(clash: VersionClash, address: Address) -> Failure:
    theirs, ours = clash.theirs, OUR_VERSION
    if clash.unknown_game:
        return Failure(
            Message(
                "Your netgame {ours} has no game called {game}, which the host at {address} is "
                "playing with {theirs}. You should upgrade, or install the package that it comes "
                "from.",
                ours=ours.release,
                game=clash.unknown_game,
                address=address,
                theirs=theirs.release,
            )
        )
    fact = Message(
        "The host at {address} runs netgame {theirs} (protocol {their_protocol}) and you run "
        "{ours} (protocol {our_protocol}), which cannot play this game together.",
        address=address,
        theirs=theirs.release,
        their_protocol=theirs.protocol,
        ours=ours.release,
        our_protocol=ours.protocol,
    )
    advice = Message("You should upgrade." if clash.they_are_newer else "The host should upgrade.")
    return Failure(sentences(fact, advice))


def divergence_failure(notice: Diverged, identity: Identity, log: Log, folder: Path) -> Failure:
    """It also writes the report that its message points to."""
    path = folder / "reports" / f"{short_id(log.table)}-entry-{notice.seq}.json"
    record = record_bytes(identity, log, Reader()(notice.problem), notice.offered)
    next_step = _write_report(path, record) or Message(
        'Start a new game; netgame verify "{path}" replays this one up to that point.', path=path
    )
    fact = Message("Play has stopped because the host's copy disagrees with yours.")
    return Failure(sentences(fact, notice.problem, next_step))


def set_aside_report(notice: SetAside, identity: Identity, folder: Path) -> str:
    """Write the log as it was, and return a sentence that says where."""
    table, first, last = notice.lost[0].after.table, notice.lost[0].entry, notice.lost[-1].entry
    name = f"{short_id(table)}-set-aside-{first.seq}-{last.digest[:3].hex()}.json"
    note = f"entries {first.seq} to {last.seq} were set aside after a takeover"
    path, log = folder / "reports" / name, Log(table)
    log.take(notice.kept + notice.lost)
    return _write_report(path, record_bytes(identity, log, note)) or Message(
        "Your copy is kept in {path}", path=path
    )


def _write_report(path: Path, record: bytes) -> str | None:
    """Return the reason, if it cannot be written."""
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, record)
    except OSError as error:
        return Message(
            "No report could be written in {folder} ({cause}).",
            folder=path.parent,
            cause=cause_of(error),
        )
    return None
