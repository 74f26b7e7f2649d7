"""The part of the fold in which another player becomes the host."""

from msgspec.structs import replace

from engines.cards import Pass, Show
from engines.words import Message
from protocol.actions import Follow, Handover
from protocol.deck.group import BadElement, Checker
from protocol.deck.joint import JointDeck
from protocol.deck.local import LocalDeck
from protocol.match import stand_ins
from protocol.match.match import Match, Party
from protocol.match.timeline import Timeline
from protocol.refusals import NotAllowed
from protocol.text import clean_name


def handed_over(match: Match, author: bytes, action: Handover) -> Match:
    if author != match.host:
        raise NotAllowed(Message("Only the host can hand the table over."))
    match = _passed(match, action.heir, action.name)
    if action.bot is None:
        return match
    if match.started:
        # Its phones follow the heir, with their cards. In the old formats they could not.
        phones = match.browsers.values() if match.log_format >= 3 else ()
        bots = stand_ins.bots_for(match, set(match.seats_of(author)).difference(phones), action.bot)
        return stand_ins.seated(stand_ins.given_up(match, match.people_of(Party(author))), bots)
    for seat in match.people_of(Party(author)):
        match = match.seating(seat, None)
    return match


def taken_over(match: Match, author: bytes, name: str | None) -> Match:
    match = replace(_passed(match, author, name), takeovers=match.takeovers + 1)
    # Or the last to shuffle could see some cards, take over from before that, and shuffle again.
    is_mixing = isinstance(match.deck, JointDeck) and match.deck.is_mixing and not match.result
    return stand_ins.dealt_afresh(match, set()) if is_mixing else match


def followed(match: Match, author: bytes, action: Follow, checker: Checker) -> Match:
    """A former host's phone passes to the host, and keeps its hand."""
    seat, step = action.lock.seat, match.timeline.step
    if author != match.host or seat not in match.stranded or not isinstance(step.deck, JointDeck):
        raise NotAllowed(Message("Only a former host's phone can follow, and only the host."))
    try:
        deck = step.deck.relocked(author, action, checker)
    except BadElement as error:
        raise NotAllowed(Message("That seed does not open the phone's cards.")) from error
    player, request, peers = match.seats[seat], match.deck_request, set(match.seat_keys)
    assert player
    timeline = Timeline.at(replace(step, deck=deck, dealt=True))
    match = replace(match, timeline=timeline, request=None)
    match = match.seating(seat, replace(player, key=author))
    # Shares that were given for the phone's old program would open a card that is on its way.
    is_on_its_way = isinstance(request, Show | Pass) and seat in dict(request.grants)
    is_spoilt = is_on_its_way or deck.own_request or peers != set(match.seat_keys)
    return stand_ins.dealt_afresh(match, set()) if is_spoilt else match


def _passed(match: Match, heir: bytes, name: str | None) -> Match:
    """The room's line of hosts says who may be an heir. The log needs only a name for them."""
    is_seated = heir in match.members
    if heir == match.host or not (is_seated or name) or isinstance(match.deck, LocalDeck):
        raise NotAllowed(Message("Only a guest can become the host."))
    return replace(
        match,
        host=heir,
        host_name=match.name_of(heir) if is_seated else clean_name(name or ""),
        former_hosts={**match.former_hosts, match.host: match.host_name},
        request=None,
        stand_ins={
            seat: each._replace(person=replace(each.person, key=heir))
            if each.person.browser
            else each
            for seat, each in match.stand_ins.items()
        },
    )


def with_inheritance(match: Match) -> Match:
    """A former host's bots and browsers pass to the host, once that costs no person a hand."""
    if not match.former_hosts:
        return match
    is_hidden = match.deck is not None and match.deck.has_cards
    is_hidden = is_hidden and not (match.log_format >= 3 and match.result)
    peopled = match.owners(match.people) if is_hidden else frozenset()
    passing = {
        seat: replace(player, key=match.host)
        for seat, player in enumerate(match.seats)
        if player and (player.bot or player.browser) and player.key not in (match.host, *peopled)
    }
    if not passing:
        return match
    # A request names parties, and these are about to change.
    return stand_ins.reseated(replace(match, request=None), passing)
