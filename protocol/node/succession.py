"""Who is a room's host: which of two hosts gives way, and when one has come from a backup."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from protocol.actions import Handover, Open
from protocol.entries import BadEntry, Logged, Proposal
from protocol.keys import signed_by
from protocol.limits import MAX_BACKERS, MAX_TERMS
from protocol.log import Log
from protocol.node.link import Link
from protocol.node.messages import Bring, Claim
from protocol.node.stay import Stay
from protocol.refusals import Unsupported
from protocol.room.line import Line, Term, Ticket
from protocol.room.room import Person, Room
from protocol.text import looks


def backing_text(room: Room) -> bytes:
    return b"netgame backing" + room.id + room.host + room.term.nonce


def claim_of(stay: Stay, backers: Mapping[bytes, bytes], company: Iterable[Person]) -> Claim:
    able = (p.key for p in stay.room.members if p.key in backers and stay.room.could_host(p))
    signed = tuple((key, backers[key]) for key in dict.fromkeys(able))
    names = tuple(person.name for person in company)
    return Claim(stay.room, False, stay.port, signed[:MAX_BACKERS], names[:MAX_BACKERS])


def gone_with_handover(log: Log) -> set[bytes]:
    last = log[log.head]
    return {last.entry.author} if isinstance(last.action, Handover) and last.action.bot else set()


def line_after_handover(stay: Stay) -> Line:
    """Return the room's line, with the heir's term if the log ends in a handover from its host."""
    room, last = stay.room, stay.log[stay.log.head] if stay.log.head else None
    if not (last and isinstance(last.action, Handover) and last.entry.author == room.host):
        return room.line
    heir, ticket, nonce = last.action.heir, stay.membership.ticket, last.entry.digest[:16]
    if any(term.nonce == nonce for term in room.line):
        return room.line
    if heir != stay.key:
        ticket = Ticket.given(stay.identity, room.id, heir) if room.host == stay.key else None
    # Both ends name the term alike, so a host that carries on after all comes later in the line.
    return (*room.line, Term(heir, nonce, room.term.number + 1, ticket))[-MAX_TERMS:]


def is_credible(stay: Stay, link: Link, claim: Claim) -> bool:
    """Whether a claim's line links its sender to the room as this node has it."""
    theirs = claim.room
    is_own = theirs.id == stay.room_id and theirs.host == link.key
    return is_own and theirs.term.nonce not in stay.refused and stay.room.trusts(theirs.line)


def loses(stay: Stay, own: Claim, theirs: Claim) -> bool:
    """Compare two hosts' claims by people, then by changes of host, and then by key."""
    ours = _people(own, theirs, _known_to(stay, theirs.room.host))
    others = _people(theirs, own, set())
    return (ours, own.room.term.number, stay.key) < (
        others,
        theirs.room.term.number,
        theirs.room.host,
    )


def _people(claim: Claim, other: Claim, known: set[str]) -> int:
    """Count a side's people. Only those who are on the other's roster, or `known` to it, count."""
    room, roster = claim.room, other.room
    keys = {p.key or roster.host for p in roster.people if not p.link}
    keys |= {person.key for person in room.members if person.name in known}
    backers = _backers(claim) & keys - _backers(other) - {room.host, roster.host}
    company = {p.name for p in roster.people if p.name and (p.link or p.key == room.host)} | known
    names = set(map(looks, claim.company)) & set(map(looks, company))
    if room.term.number > roster.term.number:  # A page cannot sign, so the older term keeps it.
        names -= set(map(looks, other.company))
    return len(backers) + len(names)


def _backers(claim: Claim) -> set[bytes]:
    text = backing_text(claim.room)
    return {key for key, signature in claim.backers if signed_by(key, text, signature)}


def _known_to(stay: Stay, rival: bytes) -> set[str]:
    """Name the people whom a rival has met, so that it gains nothing by leaving them out."""
    log, people = stay.log, stay.room.people
    arrived = next((n for n, person in enumerate(people) if person.key == rival), 0)
    acted = log.tally.latest_by.get(rival)
    return {
        *(p.name for p in people[:arrived] if p.name),
        *(log[acted].after.names if acted else ()),
    }


def was_opened_since(opening: Logged, room: Room) -> bool:
    """Whether the room's host opened this table in its present term, after the room's own."""
    action = opening.action
    assert isinstance(action, Open)
    is_hosts = opening.entry.author == room.host and action.term == room.term.nonce
    return is_hosts and action.number >= room.tables and opening.after.table != room.table


def shows_restore(stay: Stay, bring: Bring) -> bool:
    """Whether a guest has brought an entry that this host signed in its present term, and lacks."""
    log, first = stay.log, bring.entries[0].seq
    began = log.tally.successions[-1].entry.seq if log.tally.successions else 0
    with suppress(BadEntry, Unsupported):
        if bring.table != log.table:
            return was_opened_since(Log(bring.table).extend(bring.entries[0]), stay.room)
        branch, held = log.up_to(first - 1), {entry.signature for entry in log.entries}
        for entry in bring.entries if first > began else ():
            branch.extend(entry)
            is_lost = entry.author == stay.key and entry.signature not in held
            if is_lost and Proposal.read(entry.author, entry.body, entry.signature).seen >= began:
                return True
    return False
