"""Folding a log into a match, by the format and the rules version that the log itself names.

Typed, computed, received and reloaded moves all change the game through `after`. It is
deterministic, so peers with the same log hold the same match.
"""

from collections.abc import Hashable

from msgspec.structs import replace

from engines.registry import GAMES
from engines.setup import BadSetup
from protocol.actions import (
    Action,
    Ask,
    DeckWork,
    Leave,
    Open,
    Play,
    RaiseFormat,
    Reshuffle,
    Takeover,
)
from protocol.deck.base import Deck
from protocol.deck.joint import JointDeck
from protocol.deck.local import LocalDeck
from protocol.match import format_1, format_2
from protocol.match.match import Match
from protocol.match.timeline import Step, Timeline
from protocol.refusals import NotAllowed, Unsupported
from protocol.text import clean_name

LOG_FORMATS = {1: format_1.after, 2: format_2.after}
"""Every format that this release reads. A log opens in the first."""


def opened(host: bytes, action: Open) -> Match:
    """The match after a log's first entry."""
    _require_format(action.log_format)
    versions = GAMES.versions(action.game)
    if versions and action.rules_version not in versions:
        raise Unsupported(
            f"it follows version {action.rules_version} of the rules of "
            f"{GAMES[action.game].title}, and this has version {max(versions)}"
        )
    try:
        game = versions[action.rules_version]
        setup = game.setup(action.variant, len(action.seats), dict(action.rules))
    except (KeyError, BadSetup) as error:
        raise Unsupported(f"this release cannot set up its game of {action.game}") from error
    if any(player and (player.key != host or player.browser) for player in action.seats):
        raise NotAllowed("A table opens with only the host's own seats filled.")

    deck: Deck | None = None
    if game.pack(setup):
        deck = LocalDeck() if action.local else JointDeck(table=host, began_at=1)
    timeline = Timeline.at(Step(game.start(setup, 0), deck))
    empty = (None,) * len(action.seats)
    name = clean_name(action.host_name)
    match = Match(1, host, host, name, game, setup, empty, timeline, action.log_format)
    for seat, player in enumerate(action.seats):
        match = match.seating(seat, player) if player else match
    return match


def after(before: Match, author: bytes, action: Action) -> Match:
    """The match once `action` is its next entry. Raises NotAllowed."""
    match = replace(before, seq=before.seq + 1, deck_answer=None, blameless=False, vacated=None)
    if isinstance(action, RaiseFormat) and author == match.host:
        _require_format(action.log_format)
        if action.log_format > match.log_format:
            return replace(match, log_format=action.log_format)
    if match.log_format == 1 and format_2.is_needed_for(action):
        match = replace(match, log_format=2)
    return LOG_FORMATS[match.log_format](before, match, author, action)


def premise(match: Match, action: Action) -> Hashable:
    """What must not change between signing an action and logging it, lest it change meaning."""
    match action:
        case Play():
            return match.granted_at, match.state.stage, match.rekeyed_at
        case Ask("standin") | Leave() | Reshuffle():
            # These rest on who is there, so the host can rule one out with a marked entry.
            return match.rematches, match.blameless and match.seq
        case Ask():
            return match.granted_at, match.timeline.step.turns
        case Takeover():
            return match.seq
    return match.rekeyed_at if isinstance(action, DeckWork) else None


def _require_format(number: int) -> None:
    if number not in LOG_FORMATS:
        raise Unsupported(f"its log has format {number}, and this reads up to {max(LOG_FORMATS)}")
