"""The entries that a host adds so that being away harms nobody.

No game begins with someone who is away, no bot is given the seat of someone who has come back, and
nobody is blamed for a showdown that the host itself gave up on.
"""

from collections.abc import Collection

from engines.cards import Showdown
from protocol.actions import Action, Admit, AllowHints, Answer, Ask, Close, Keep, Remove, Start
from protocol.match import fold
from protocol.match.match import Match, Party
from protocol.match.play import require_settled
from protocol.peers.dealer import Dealer
from protocol.refusals import NotAllowed


def before(match: Match, action: Action, away: Collection[Party], dealer: Dealer) -> list[Action]:
    """What must be logged ahead of one of the host's own actions. Raises NotAllowed."""
    entries: list[Action] = []
    if isinstance(action, Close) and match.deck_request == Showdown():
        if match.working == {match.host}:  # Nobody is being waited for, so it is only too soon.
            require_settled(match)
        entries = [dealer.work(match)] if dealer.owes(match) else []
        return [*entries, _blameless(match)]
    request = match.request
    if isinstance(action, Ask) and action.stand_ins and request and request.ask.what == "again":
        # The rematch that was asked for waits on those who have gone, so it gives way.
        speakers = {request.asker} | match.parties(match.people)
        own = min((party.browser for party in speakers if party.key == match.host), default=0)
        return [Answer(request.seq, False, own)]
    if isinstance(action, Admit | Start) and fold.after(match, match.host, action).started:
        # A phone is mostly away because its screen has locked, with its person still in the room.
        locked = [seat for party in away if party.browser for seat in match.people_of(party)]
        if locked and isinstance(action, Start):
            name = match.names[locked[0]]
            raise NotAllowed(f"{name}'s page is not open. Wait for it, or type remove {name}.")
        entries = [entry for party in away for entry in vacating(match, party)]
        for entry in [*entries, action]:  # So that a refusal comes before anything has changed.
            match = fold.after(match, match.host, entry)
    return entries


def making_room(match: Match, away: Collection[Party]) -> list[Action]:
    """Free a seat for a newcomer, if a guest in the lobby has gone."""
    guests = (party for party in away if not party.browser)
    return next(filter(None, (vacating(match, guest) for guest in guests)), [])


def on_return(match: Match, party: Party) -> list[Action]:
    request, seats = match.request, match.people_of(party)
    if request and any(seat in seats for seat, _ in request.ask.stand_ins):
        return [Answer(request.seq, yes=False)]
    return []


def vacating(match: Match, party: Party, *, keeps_link: bool = True) -> list[Action]:
    """In the lobby, a guest's seat is freed. A browser's is kept, to be taken up by its link."""
    entries: list[Action] = []
    for seat in [] if match.started or match.closed else match.people_of(party):
        entries += [
            _blameless(match),
            Remove(seat),
            *([Keep(seat)] if party.browser and keeps_link else []),
        ]
    return entries


def _blameless(match: Match) -> Action:
    return AllowHints(match.hints_allowed)
