"""Reading log formats 1 and 2, which are no longer written.

They had no way to say that something was nobody's fault, so a `hints` entry that changes nothing
marks the entry after it. Signed logs cannot be rewritten, so what they mean can never change.
"""

from msgspec.structs import replace

from protocol.actions import Action, AllowHints, Answer, Close, Overrule, Play, Remove
from protocol.match.match import Match, Party


def meaning(before: Match, author: bytes, action: Action) -> Action:
    """The action that says in the present format what this one said in an old one."""
    is_marked, request = before.overruled_at == before.seq, before.request
    match action:
        case AllowHints(allowed) if allowed == before.hints_allowed:
            return Overrule()
        case Remove(seat):
            return Remove(seat, has_left=is_marked)
        case Close():
            return Close(excuses_guests=is_marked)
        case Play(seat) if seat in before.stand_ins:
            return replace(action, by="standin")
        case Answer(_, True, browser) if request and request.ask.what == "standin":
            return replace(action, is_automatic=bool(browser))  # These two can only be guessed.
        case Answer(_, False, browser) if request and author == before.host:
            has_a_say = Party(author, browser) in (request.asker, *request.awaited)
            return replace(action, is_automatic=bool(request.ask.stand_ins) or not has_a_say)
    return action
