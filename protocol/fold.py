"""The rules of the table: whether an action is allowed, and the match that follows it.

This is the one door into an engine. Typed, computed, received and reloaded moves all pass through
`after`, which is deterministic, so peers with the same log hold the same match.
"""

from collections.abc import Hashable
from dataclasses import replace
from itertools import islice

from engines.cards import NOTHING
from engines.game import BadMove, BadSetup, Game, Setup
from engines.registry import find_game
from engines.words import counted
from protocol.actions import Action, Admit, Answer, Ask, Close, Go, Open, Play, Player, Resign
from protocol.match import Match, Request
from protocol.text import clean_name
from protocol.timeline import Step, Timeline
from protocol.version import LOG_FORMAT


class NotAllowed(Exception):
    """The action cannot be taken now. The message is for the player who tried."""


class Unsupported(NotAllowed):
    """The table was opened by a release whose log format or rules this one does not have."""


def opened(host: bytes, action: Open) -> Match:
    """The match after a log's first entry."""
    if action.log_format != LOG_FORMAT:
        raise Unsupported(f"its log has format {action.log_format}, and this reads {LOG_FORMAT}")
    try:
        game = find_game(action.game)
        if game.version != action.rules_version:
            raise Unsupported(
                f"it follows version {action.rules_version} of the rules of {game.title}, "
                f"and this has version {game.version}"
            )
        setup = game.setup(action.variant, len(action.seats), dict(action.rules))
    except BadSetup as error:
        raise Unsupported(f"this release cannot set up its game of {action.game}") from error
    if any(player and player.key != host for player in action.seats):
        raise NotAllowed("A table opens with only the host's own seats filled.")
    seats = tuple(player and _cleaned(player) for player in action.seats)
    return Match(1, host, clean_name(action.host_name), game, setup, seats, _new(game, setup, 0))


def after(before: Match, author: bytes, action: Action) -> Match:
    """The match once `action` is its next entry. Raises NotAllowed."""
    match = replace(before, seq=before.seq + 1)
    if author != match.host and not match.seats_of(author):
        raise NotAllowed("You are watching this table. You can chat, but not play.")
    match action:
        case Open():
            raise NotAllowed("The table is open already.")
        case Admit():
            return _admit(match, author, action)
        case Play():
            return _play(match, author, action)
        case Resign(seat):
            require_turn_of(match, author, seat)
            return _stepped(match, match.timeline.resigned(seat))
        case Ask():
            return _ask(match, author, action)
        case Answer():
            return _answer(match, author, action)
        case Go():
            if not match.paused:
                raise NotAllowed("No bot is waiting to be told to go.")
            return replace(match, paused=False)
        case Close():
            if author != match.host:
                raise NotAllowed("Only the host can close the game. You can resign or quit.")
            if match.result:
                raise NotAllowed("The game is over already. Type again or quit.")
            return replace(match, closed=True, request=None, paused=False)


def premise(match: Match, action: Action) -> Hashable:
    """What must not change between signing an action and logging it, lest it change meaning."""
    match action:
        case Play():
            return match.granted_at, match.state.stage
        case Ask():
            return match.granted_at, match.timeline.step.turns
    return None


def require_turn_of(match: Match, author: bytes, seat: int) -> None:
    """The game must be under way, and the seat must be the author's."""
    _require_start(match)
    if match.result:
        raise NotAllowed("The game is over. Type again for a rematch, or quit.")
    if seat not in match.seats_of(author):
        raise NotAllowed("That is not your seat.")


def _require_start(match: Match) -> None:
    if not match.started:
        missing = counted(len(match.free_seats), "more player")
        raise NotAllowed(f"The game has not started. Wait for {missing} to join.")


def _cleaned(player: Player) -> Player:
    return Player(player.key, clean_name(player.name), player.bot)


def _new(game: Game, setup: Setup, rematches: int) -> Timeline:
    return Timeline.at(Step(game.start(setup, rematches % setup.players)))


def _seated(match: Match, seat: int, player: Player) -> Match:
    return replace(match, seats=(*match.seats[:seat], _cleaned(player), *match.seats[seat + 1 :]))


def _stepped(match: Match, timeline: Timeline) -> Match:
    return replace(match, timeline=timeline, request=None, paused=False)


def _admit(match: Match, author: bytes, action: Admit) -> Match:
    if author != match.host or match.closed or action.seat not in match.free_seats:
        raise NotAllowed("Only the host can fill a seat, and only a free one.")
    return _seated(match, action.seat, action.player)


def _play(match: Match, author: bytes, action: Play) -> Match:
    seat, state = action.seat, match.state
    require_turn_of(match, author, seat)
    try:
        move = state.read(seat, action.move, NOTHING)
        state.check(seat, move, NOTHING)
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    if move.text != action.move:
        raise NotAllowed("A logged move must be in its canonical text.")
    by_person = not match.is_bot(seat)
    return _stepped(match, match.timeline.moved(state.apply(seat, move), by_person=by_person))


def _ask(match: Match, author: bytes, ask: Ask) -> Match:
    _require_start(match)
    if request := match.request:
        # Two people often ask for the same thing at once. That is agreement.
        if ask == request.ask and author in request.awaited:
            return _answer(match, author, Answer(request.seq, yes=True))
        advice = "Answer yes or no first" if author in request.awaited else "Wait, or type no"
        raise NotAllowed(f"A request to {_VERBS[request.ask.what]} is still open. {advice}.")
    if ask.stand_ins and (author != match.host or ask.what != "again"):
        raise NotAllowed("Only the host can put a bot in a seat, and only for a rematch.")
    granted = _granted(match, ask)
    if awaited := match.owners(granted.people) - {author}:
        return replace(match, request=Request(match.seq, author, ask, awaited))
    return granted


_VERBS = {"undo": "undo", "redo": "redo", "again": "play again"}


def _answer(match: Match, author: bytes, answer: Answer) -> Match:
    request = match.request
    if request is None or request.seq != answer.request:
        raise NotAllowed("There is no question to answer.")
    if not answer.yes and (author == request.asker or match.people_of(author)):
        return replace(match, request=None)
    if author not in request.awaited:
        raise NotAllowed("The answer must come from the others. Wait, or type no.")
    if awaited := request.awaited - {author}:
        return replace(match, request=replace(request, awaited=awaited))
    return _granted(match, request.ask)


def _granted(match: Match, ask: Ask) -> Match:
    match = replace(match, request=None, granted_at=match.seq)
    if ask.what == "again":
        return _rematch(match, ask)
    if match.closed:
        raise NotAllowed("The game was closed. Type again for a new one, or quit.")
    if ask.steps == 0:
        raise NotAllowed(f"Give a number of moves from 1, or type {ask.what} all.")
    line = match.timeline
    step = _undo_target(line, ask.steps) if ask.what == "undo" else _redo_target(line, ask.steps)
    bot_to_move = any(map(match.is_bot, step.state.to_move))
    paused = bot_to_move and step is not line.tip
    return replace(match, timeline=Timeline(step, line.tip), paused=paused)


def _undo_target(line: Timeline, steps: int | None) -> Step:
    turns = line.step.turns
    if line.step.previous is None:
        raise NotAllowed("There is nothing to undo: this is the start of the game.")
    if steps is None:
        return line.start()
    if steps > turns:
        made = (
            f"People have made only {counted(turns, 'move')}" if turns else "Only bots have moved"
        )
        raise NotAllowed(f"{made}. Type undo all to go back to the start.")
    return next(islice(line.undo_stops(), steps - 1, None))


def _redo_target(line: Timeline, steps: int | None) -> Step:
    stops = line.redo_stops()
    if not stops:
        raise NotAllowed("There is nothing to redo: redo brings back what undo took.")
    if steps is None:
        return line.tip
    if steps > len(stops):
        raise NotAllowed(f"Only {counted(len(stops), 'move')} can be redone. Type redo all.")
    return stops[steps - 1]


def _rematch(match: Match, ask: Ask) -> Match:
    if not match.result:
        raise NotAllowed("This game is not over. Finish it or resign before a rematch.")
    for seat, player in ask.stand_ins:
        if seat >= len(match.seats) or player.key != match.host or player.bot is None:
            raise NotAllowed("Only one of the host's bots can stand in for a player.")
        match = _seated(match, seat, player)
    rematches = match.rematches + 1
    timeline = _new(match.game, match.setup, rematches)
    return replace(match, rematches=rematches, timeline=timeline, closed=False, paused=False)
