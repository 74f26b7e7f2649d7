"""The rules of the table in log format 2, which adds stand-ins and new hosts to format 1.

The first entry that needs it raises a log to it. As there, what is allowed can never change.
"""

from msgspec.structs import replace

from protocol import actions
from protocol.match import consent, format_1, stand_ins, succession
from protocol.match.match import Match, Party

_ITS_OWN = {actions.Leave, actions.Return, actions.Handover, actions.Takeover, actions.Reshuffle}


def is_needed_for(action: actions.Action) -> bool:
    return action.what == "standin" if type(action) is actions.Ask else type(action) in _ITS_OWN


def is_urgent(match: Match, action: actions.Action) -> bool:
    """Whether it is about a stand-in, which must not wait for play that may never go on."""
    is_asked = match.request is not None and match.request.ask.what == "standin"
    return is_needed_for(action) or (is_asked and isinstance(action, actions.Answer))


def after(before: Match, match: Match, author: bytes, action: actions.Action) -> Match:
    """`match` is `before` with the new entry's number. Raises NotAllowed."""
    match = _after(before, match, author, action)
    if match.rematches > before.rematches:
        away = {
            seat: stand_in._replace(credit="nothing")
            for seat, stand_in in match.stand_ins.items()
            if match.names[seat] == stand_in.person.name  # Or `again bots` has taken it for good.
        }
        match = replace(match, stand_ins=away, late=frozenset(), unchecked=frozenset())
    if not (before.result and match.result):
        credit = {seat: stand_in.credit for seat, stand_in in match.stand_ins.items()}
        match = replace(match, credit=credit | dict.fromkeys(match.late, "nothing"))
    return succession.with_inheritance(match)


def _after(before: Match, match: Match, author: bytes, action: actions.Action) -> Match:
    asking = match.request if match.request and match.request.ask.what == "standin" else None
    match action:
        case actions.Handover():
            return succession.handed_over(match, author, action)
        case actions.Takeover():
            return succession.taken_over(match, author)
        case actions.Leave():
            return stand_ins.left(match, author, action)
        case actions.Return(seat):
            return stand_ins.returned(match, author, seat)
        case actions.Reshuffle():
            return stand_ins.reshuffled(match, author)
        case actions.Ask("standin"):
            return stand_ins.asked(match, format_1.speaker(match, author, action), action)
        case actions.Answer() if asking:
            return stand_ins.answered(match, format_1.speaker(match, author, action), action)
        case actions.Ask("again") | actions.Answer() if match.places_of(
            party := Party(author, action.browser)
        ) and not match.people_of(party):
            # Someone who is waiting for their seat may ask for the rematch that brings it.
            if isinstance(action, actions.Ask):
                return consent.asked(match, party, action)
            return consent.answered(match, party, action)
    match = format_1.after(before, match, author, action)
    # The others may play on while they decide, but not into another game.
    return replace(match, request=asking) if asking and not match.result else match
