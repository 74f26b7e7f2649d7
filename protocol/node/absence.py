"""The entries that a host adds so that being away harms nobody.

No game begins with someone who is away, no bot is given the seat of someone who has come back, and
nobody is blamed for a showdown that the host itself gave up on.
"""

from collections.abc import Collection, Iterable

from engines.cards import Showdown
from engines.registry import default_bot
from engines.words import Message
from protocol.actions import Action, Admit, Answer, Ask, Close, Keep, Remove, Return, Start
from protocol.match import fold, stand_ins
from protocol.match.match import Match, Party
from protocol.match.play import require_settled
from protocol.node.dealer import Dealer
from protocol.refusals import NotAllowed


def entries_for(
    match: Match, action: Action, away: Collection[Party], dealer: Dealer
) -> list[Action]:
    """What is logged for one of the host's own actions, which comes last. Raises NotAllowed."""
    entries: list[Action] = []
    if isinstance(action, Close) and match.deck_request == Showdown():
        if match.working == {match.host}:  # Nobody is being waited for, so it is only too soon.
            require_settled(match)
        entries = [dealer.work(match)] if dealer.owes(match) else []
        return [*entries, Close(excuses_guests=True)]
    request = match.request
    is_rematch = isinstance(action, Ask) and action.what == "again" and action.stand_ins
    if is_rematch and request and request.ask.what == "again":
        # The rematch that was asked for waits on those who have gone, so it gives way.
        speakers = {request.asker} | match.parties(match.people)
        own = min((party.browser for party in speakers if party.key == match.host), default=0)
        return [Answer(request.seq, False, own, is_automatic=True), action]
    if isinstance(action, (Admit, Start)) and fold.after(match, match.host, action).started:
        # A phone is mostly away because its screen has locked, with its person still in the room.
        locked = [seat for party in away if party.browser for seat in match.people_of(party)]
        if locked and isinstance(action, Start):
            name = match.names[locked[0]]
            raise NotAllowed(
                Message(
                    "{name}'s page is not open. Wait for it, or type `remove {name}`.", name=name
                )
            )
        entries = [entry for party in away for entry in vacating(match, party)]
        for entry in [*entries, action]:  # So that a refusal comes before anything has changed.
            match = fold.after(match, match.host, entry)
    return [*entries, action]


def making_room(match: Match, away: Collection[Party]) -> list[Action]:
    """Free a seat for a newcomer, if a guest in the lobby has gone."""
    guests = (party for party in away if not party.browser)
    return next(filter(None, (vacating(match, guest) for guest in guests)), [])


def on_return(match: Match, party: Party) -> list[Action]:
    request, seats = match.request, match.seats_behind(party)
    if request and any(seat in seats for seat, _ in request.ask.stand_ins):
        return [Answer(request.seq, yes=False, is_automatic=True)]
    return []


def seat_due_back(match: Match, absent: Collection[Party]) -> Return | None:
    """To someone with cards of their own, at the next deal, so not as soon as a game ends."""
    for seat, (person, _, is_idle) in match.stand_ins.items():
        is_early = match.result and match.deck and person.key != match.host
        is_here = Party(person.key, person.browser) not in absent
        if is_here and not (is_early or is_idle) and stand_ins.can_return(match, seat):
            return Return(seat)
    return None


def replaceable(match: Match, away: Iterable[Party]) -> frozenset[int]:
    """The seats that others may ask a bot into. An idle guest's bots and phones go with theirs."""
    idle = [p for p in match.parties(match.idle) if match.idle.issuperset(match.people_of(p))]
    own = match.idle.intersection(match.seats_of(match.host))
    return own.union(*map(match.seats_behind, [*away, *idle]))


def for_absent_browsers(match: Match, away: Collection[Party]) -> Answer | None:
    """Only those who are there have a say in a stand-in, and the host speaks for its browsers."""
    request = match.request
    if not (request and request.ask.what == "standin"):
        return None
    if all(party.key == match.host and party in away for party in request.awaited):
        return Answer(request.seq, True, min(request.awaited).browser, is_automatic=True)
    return None


def for_those_who_are_out(match: Match, gone_home: Collection[bytes]) -> Ask | None:
    """Someone who has finished can quit, and the showdown goes on without them."""
    for key in sorted(match.working.intersection(gone_home)):
        if all(map(match.state.is_out, seats := match.seats_of(key))):
            bots = stand_ins.bots_for(match, seats, default_bot(match.game))
            return Ask("standin", stand_ins=tuple(bots.items()))
    return None


def vacating(match: Match, party: Party, *, keeps_link: bool = True) -> list[Action]:
    """In the lobby, a guest's seat is freed. A browser's is kept, to be taken up by its link."""
    entries: list[Action] = []
    for seat in [] if match.started or match.closed else match.people_of(party):
        entries += [Remove(seat, has_left=True), *[Keep(seat)] * bool(party.browser and keeps_link)]
    return entries
