"""Messages that were written for a terminal, as a page must put them.

A page may have no keyboard, and its one box is for chat unless the line starts with a slash.
"""

import re
from collections.abc import Iterable

from netgame.table.commands import COMMANDS
from netgame.ui.web.viewer import Description
from protocol.match.match import Match

HOST_IS_GONE = (
    "The host's program is not answering, and may have been closed. "
    "If they resume it, this page comes back by itself. If another player takes over, "
    "scan the code on their screen to get your seat back."
)
HOST_HAS_CHANGED = (
    "The table has a new host. Scan the door's code on their screen and give the same name, "
    "to ask for your seat back."
)
HOST_HAS_CHANGED_NO_DOOR = (
    "The table has a new host. Ask them for your new link, or scan its code on their screen."
)

_VERBS = "attack|beat|deflect|show|take|pass|draw|set|play|chance|lift|final"
_CARD = r"(?:(?:10|[2-9JQKA])[CDHS]|X[RB])\b"
_PROSE = r"(?:an?|the|your|their|its?|them|one|each|out|in)\b"

_REWORDED = {
    ", then press Enter": "",
    "Press Enter for the next deal.": "",
    "Type it, and press Enter.": "Type it, and press Join.",
    "To chat, start with say.": "To chat, leave out the /.",
    "To move, type": "To move from the chat box, type",
    "after say, as in": "after /say, as in",
}
_ADVICE = re.compile(r"\b(?:[Tt]ype|as in:?|Did you mean) [^.?\n]*")
_FIRST = re.compile(rf"(\b(?:[Tt]ype|as in:?|Did you mean|such as) )(?!{_PROSE})(?=[\w@])")
_NEXT = re.compile(rf"(, | or )(?=(?:{'|'.join(COMMANDS.keys() - ['say'])}|{_VERBS})\b|{_CARD})")
_CAPTURED = re.compile(r"(?= to take )")
_EXAMPLE = re.compile(rf"^(To move .*: )(?={_CARD})", re.MULTILINE)
_HELP_ITEM = re.compile(r"^- ([^:]+)", re.MULTILINE)


def for_page(text: str, names: Iterable[str] = ()) -> str:
    """`names` are the players', which stay as they are even if they read like advice."""
    for name in names:
        if name in text and for_page(name) != name:
            return name.join(for_page(part, names) for part in text.split(name))
    for old, new in _REWORDED.items():
        text = text.replace(old, new)
    return _EXAMPLE.sub(r"\1/", _ADVICE.sub(_slashed, text))


def commands_for_page(listing: str) -> str:
    """Each item of the listing is `- command, command: what they do`."""
    return for_page(_HELP_ITEM.sub(lambda item: f"- /{item[1].replace(', ', ', /')}", listing))


def caveat(match: Match) -> str:
    held = "holds your cards" if match.deck else "makes your moves for you"
    return f"You play through the host: {match.name_of(match.host)}'s program {held}."


def waiting_room(match: Match, status: str) -> Description:
    """All that is told to a browser that has not been let in."""
    facts = outside(match.game.title, match.name_of(match.host), status)
    return facts | {"variant": match.setup.variant, "caveat": caveat(match), "gone": HOST_IS_GONE}


def outside(title: str, host_name: str, status: str) -> Description:
    return {
        "seq": 0,
        "title": title,
        "variant": "",
        "standing": "",
        "link": {"mood": "wait", "text": f"{host_name}'s room"},
        "status": {"mood": "wait", "text": status},
        "seats": [],
        "replies": [],
        "lobby": {},
        "outside": True,
    }


def _slashed(advice: re.Match[str]) -> str:
    lines, *captured = _CAPTURED.split(advice[0])
    return "".join([_NEXT.sub(r"\1/", _FIRST.sub(r"\1/", lines)), *captured])
