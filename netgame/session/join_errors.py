"""What a guest is told when a host turns it away, cannot be played with, or lacks its entries."""

from pathlib import Path

from netgame.errors import Failure
from netgame.net.address import Address
from netgame.store.files import write_whole
from netgame.store.records import record_bytes
from protocol.keys import Identity, short_id
from protocol.log import Log
from protocol.node.effects import Diverged, Refusal, SetAside, VersionClash
from protocol.node.handshake import OUR_VERSION

_REFUSALS: dict[Refusal, str] = {
    "full": "The table at {} is full. Add --watch to watch, or --wait to be given a later seat.",
    "shut": "The host at {} has closed that table. Ask them to open another.",
    "removed": "The host at {} has removed you from the room. To ask to come back, join again.",
    "refused": "The host at {} did not let you in. Ask them, and then join again.",
    "unanswered": "The host at {} did not answer your knock. Ask them, and then join again.",
    "knocks": "Too many people are knocking at {}. Wait a minute and join again.",
    "unknown": "The host at {} does not know you yet. To knock, join again.",
    "unproved": (
        "The program at {} could not prove that it is the host of the room that you were in. "
        "Check the address on the host's screen."
    ),
    "moved": "The program at {} is no longer the host. Ask for the new host's address.",
    "crowded": "The table at {} has no room for more connections. Try again in a moment.",
    "guesses": "The table at {} has had too many wrong passwords. Wait a minute and try again.",
    "wrong password": "That is the wrong password for the table at {}. Ask the host for it.",
    "needs password": "The table at {} needs a password. Ask the host, and add --password.",
    "has no password": (
        "The table at {} has no password, so it may not be the one that you mean. "
        "To join anyway, leave out --password and NETGAME_PASSWORD."
    ),
    "replaced": (
        "Your seat at {} was taken back by another copy of your saved game. Play on there, "
        "or run netgame resume to move it here."
    ),
}


_IN_MENU: dict[Refusal, str] = {
    "full": "That table is full. Join as a watcher, or ask the host to open another.",
    "needs password": "That table needs a password. Ask the host, and type it below.",
    "has no password": "That table has no password. To join it anyway, empty the field below.",
    "replaced": "Your seat was taken back by another copy of your saved game. Play on there.",
}


def refusal_failure(why: Refusal, address: Address, other_name: str | None = None) -> Failure:
    fallback = "The host at {} hung up on this program. Check that it is up to date."
    words = _REFUSALS.get(why, fallback).format(address)
    more = f" {seat_saved_for(other_name)}" if other_name and why == "full" else ""
    return Failure(words + more, _IN_MENU.get(why, words) + more)


def seat_saved_for(name: str) -> str:
    return f"This computer has {name}'s seat saved. If you are {name}, join again with that name."


def clash_failure(clash: VersionClash, address: Address) -> Failure:
    theirs, ours = clash.theirs, OUR_VERSION
    if clash.unknown_game:
        return Failure(
            f"Your netgame {ours.release} has no game called {clash.unknown_game}, which the host "
            f"at {address} is playing with {theirs.release}. You should upgrade, or install the "
            "package that it comes from."
        )
    return Failure(
        f"The host at {address} runs netgame {theirs.release} (protocol {theirs.protocol}) and "
        f"you run {ours.release} (protocol {ours.protocol}), which cannot play this game together. "
        f"{'You' if clash.they_are_newer else 'The host'} should upgrade."
    )


def divergence_failure(notice: Diverged, identity: Identity, log: Log, folder: Path) -> Failure:
    """It also writes the report that its message points to."""
    what = f"entry {notice.seq} {notice.problem}"
    path = folder / "reports" / f"{short_id(log.table)}-entry-{notice.seq}.json"
    next_step = _write_report(path, record_bytes(identity, log, what, notice.offered)) or (
        f'Start a new game; netgame verify "{path}" replays this one up to that point.'
    )
    return Failure(
        f"Play has stopped because the host's copy disagrees with yours: {what}. {next_step}"
    )


def set_aside_report(notice: SetAside, identity: Identity, folder: Path) -> str:
    """Write the log as it was, and return a sentence that says where."""
    table, first, last = notice.lost[0].after.table, notice.lost[0].entry, notice.lost[-1].entry
    name = f"{short_id(table)}-set-aside-{first.seq}-{last.digest[:3].hex()}.json"
    note = f"entries {first.seq} to {last.seq} were set aside after a takeover"
    path, log = folder / "reports" / name, Log(table)
    log.take(notice.kept + notice.lost)
    return _write_report(path, record_bytes(identity, log, note)) or f"Your copy is kept in {path}"


def _write_report(path: Path, record: bytes) -> str | None:
    """Returns why it could not."""
    try:
        path.parent.mkdir(exist_ok=True)
        write_whole(path, record)
    except OSError as error:
        return f"No report could be written in {path.parent} ({error.strerror})."
    return None
