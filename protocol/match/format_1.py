"""The rules of the table in log format 1: whether an action is allowed, and what follows it.

Signed logs cannot be rewritten, so nothing here may change what is allowed or any state's digest.
"""

from msgspec.structs import replace

from engines.cards import Showdown
from engines.game import Outcome
from engines.words import counted
from protocol import actions
from protocol.match import consent, lobby, play
from protocol.match.match import Match, Party
from protocol.match.timeline import Offence, Result, Step, Timeline
from protocol.refusals import NotAllowed

ONLY_WATCHING = "You are watching this table. You can chat, but not play."


def after(before: Match, match: Match, author: bytes, action: actions.Action) -> Match:
    """`match` is `before` with the new entry's number. Raises NotAllowed."""
    if author != match.host and not match.seats_of(author):
        raise NotAllowed(ONLY_WATCHING)
    match action:
        case actions.Play(seat):
            require_turn_of(match, author, seat)
            return _stepped(match, play.played(match, author, action))
        case actions.Open() | actions.RaiseFormat():
            raise NotAllowed("The table is open already, and its format can only be raised.")
        case actions.Admit() | actions.Keep() | actions.Remove() | actions.Start():
            return lobby.arranged(before, match, author, action)
        case actions.Resign(seat):
            require_turn_of(match, author, seat)
            return _stepped(match, play.resigned(match, seat))
        case actions.Ask():
            require_start(match)
            return consent.asked(match, speaker(match, author, action), action)
        case actions.Answer():
            return consent.answered(match, speaker(match, author, action), action)
        case actions.Go():
            if not match.paused:
                raise NotAllowed("No bot is waiting to be told to go.")
            return replace(match, paused=False)
        case actions.Close():
            return _closed(match, author, blameless=before.blameless)
        case actions.Hint(seat):
            require_turn_of(match, author, seat)
            if not match.hints_allowed:
                raise NotAllowed("The host has turned hints off at this table.")
            return replace(match, aided=match.aided | match.parties([seat]))
        case actions.AllowHints(allowed):
            if author != match.host:
                raise NotAllowed("Only the host can turn hints on or off.")
            # Format 1 has no field for "nobody's fault", so an entry that changes nothing says it.
            return replace(match, hints_allowed=allowed, blameless=allowed == match.hints_allowed)
        case _:
            assert isinstance(action, actions.DeckWork), "the rest raise the format"
            step, answer = play.worked(match, author, action)
            return replace(_stepped(match, step), deck_answer=answer)


def require_turn_of(match: Match, author: bytes, seat: int) -> None:
    """The game must be under way, and the seat must be the author's."""
    require_start(match)
    if not match.playing:
        raise NotAllowed("The game is over. Type again for a rematch, or quit.")
    if seat not in match.seats_of(author):
        raise NotAllowed("That is not your seat.")


def speaker(match: Match, author: bytes, action: actions.Ask | actions.Answer) -> Party:
    party = Party(author, action.browser)
    if action.browser and not match.people_of(party):
        raise NotAllowed("That is not your seat.")
    return party


def require_start(match: Match) -> None:
    if match.closed and not match.started:
        raise NotAllowed("This table was closed before it filled. Quit, and host another.")
    if not match.started:
        missing = counted(len(match.empty_seats), "more player")
        raise NotAllowed(f"The game has not started. Wait for {missing} to join.")


def _stepped(match: Match, step: Step) -> Match:
    return replace(match, timeline=Timeline.at(step), request=None, paused=False)


def _closed(match: Match, author: bytes, *, blameless: bool) -> Match:
    if author != match.host:
        raise NotAllowed("Only the host can close the game. You can resign or quit.")
    if match.result:
        raise NotAllowed("The game is over already. Type again or quit.")
    # A resignation stands without its showdown, unless the game may have been decided before it.
    resignation = match.state.request != Showdown() and match.timeline.step.cut_short
    result = resignation or Result(Outcome((), ()), "closed", audited=False)
    owing = match.working & {author} if blameless else match.working  # A host cannot excuse itself.
    if owing and match.deck_request == Showdown():
        offence = Offence(tuple(match.seats_of(*owing)), "did not open the cards at the showdown")
        result = replace(result, offences=(offence,))
    return replace(match, closed=result, kept={}, request=None, paused=False)
