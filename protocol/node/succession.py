"""Who is a room's host: which of two hosts gives way, and when one has come from a backup."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from protocol.actions import Handover, Open
from protocol.entries import BadEntry, Logged, Proposal
from protocol.keys import signed_by
from protocol.limits import MAX_BACKERS, MAX_TERMS
from protocol.log import Log
from protocol.node.link import Link
from protocol.node.messages import Backer, Bring, Claim
from protocol.node.stay import Stay
from protocol.refusals import Unsupported
from protocol.room.line import Line, Term, Ticket, follows_from
from protocol.room.room import Person, Room
from protocol.text import looks


def backing_text(room: Room) -> bytes:
    return b"netgame backing" + room.id + room.host + room.term.nonce


def claim_of(stay: Stay, backers: Mapping[bytes, Backer], company: Iterable[Person]) -> Claim:
    able = {p.key for p in stay.room.members if stay.room.could_host(p)}
    signed = tuple(backer for key, backer in backers.items() if key in able)
    names = tuple(person.name for person in company)
    return Claim(stay.room, False, stay.port, signed[:MAX_BACKERS], names[:MAX_BACKERS])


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
    room, theirs = stay.room, claim.room
    is_related = any(follows_from(theirs.line, term) for term in room.line)
    is_own = (theirs.id, theirs.host) == (room.id, link.key)
    is_doubted = (link.key, theirs.table) in stay.doubted and not is_backed(stay, claim)
    is_refused = is_doubted or stay.refused & {(link.key, theirs.table), (link.key, None)}
    return is_own and is_related and not is_refused and room.trusts(theirs.line)


def is_backed(stay: Stay, claim: Claim) -> bool:
    """Whether a third player of this node's room follows the claim's host."""
    players = {p.key for p in stay.room.members if stay.room.could_host(p)}
    return bool(players & _backers(claim).keys() - {stay.key, claim.room.host})


def loses(own: Claim, theirs: Claim) -> bool:
    """Compare two hosts' claims by people, then by changes of host, and then by key.

    It reads nothing but the claims, so both hosts come to the same answer.
    """

    def rank(claim: Claim, other: Claim) -> tuple[int, int, bytes]:
        return _people(claim, other), claim.room.term.number, claim.room.host

    return rank(own, theirs) < rank(theirs, own)


def _people(claim: Claim, other: Claim) -> int:
    """Count a side's people, going only by what the hosts before the split vouch for."""
    room, rival = claim.room, other.room
    shared = {(term.host, term.nonce) for term in rival.line}
    hosts = {term.host for term in room.line if (term.host, term.nonce) in shared}
    linked = {
        key
        for key, ticket in _backers(claim).items()
        if key in hosts or (ticket.host in hosts and ticket.admits(room.id, key))
    }
    company = set(map(looks, claim.company))
    if room.host not in hosts:  # Its word is not enough, since a page cannot sign.
        known = (p for p in rival.members if p.link or (p.key == room.host and rival.could_host(p)))
        company &= {looks(person.name) for person in known} - set(map(looks, other.company))
    return len(linked - _backers(other).keys() - {room.host, rival.host}) + len(company)


def _backers(claim: Claim) -> dict[bytes, Ticket]:
    text = backing_text(claim.room)
    return {b.key: b.ticket for b in claim.backers if signed_by(b.key, text, b.signature)}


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
