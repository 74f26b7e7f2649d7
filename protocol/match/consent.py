"""The part of the fold that needs everyone's agreement: undo, redo and the rematch."""

from itertools import takewhile

from msgspec.structs import replace

from engines.words import Message, sentences
from protocol.actions import Answer, Ask
from protocol.deck.local import LocalDeck
from protocol.match.match import Match, Party, Request, StandIn
from protocol.match.play import require_settled
from protocol.match.timeline import Step, Timeline
from protocol.refusals import NotAllowed

_STILL_OPEN = {
    "undo": Message("A request to undo is still open."),
    "redo": Message("A request to redo is still open."),
    "again": Message("A request to play again is still open."),
    "standin": Message("A request to let a bot stand in is still open."),
}


def asked(match: Match, author: Party, ask: Ask) -> Match:
    if request := match.request:
        # Two people often ask for the same thing at once. That is agreement.
        if replace(ask, browser=request.ask.browser) == request.ask and author in request.awaited:
            return answered(match, author, Answer(request.seq, yes=True))
        advice = Message(
            "Answer `yes` or `no` first." if author in request.awaited else "Wait, or type `no`."
        )
        raise NotAllowed(sentences(_STILL_OPEN[request.ask.what], advice))
    require_settled(match)
    if ask.stand_ins and (author != Party(match.host) or ask.what != "again"):
        raise NotAllowed(Message("Only the host can put a bot in a seat, and only for a rematch."))
    granted = _granted(match, author, ask)
    if awaited := match.parties(granted.people) - {author}:
        return replace(match, request=Request(match.seq, author, ask, awaited))
    return granted


def open_request(match: Match, seq: int | None = None) -> Request:
    if match.request is None or seq not in (None, match.request.seq):
        raise NotAllowed(Message("There is no question to answer."))
    return match.request


def answered(match: Match, author: Party, answer: Answer) -> Match:
    request = open_request(match, answer.request)
    if not answer.yes and (author == request.asker or match.people_of(author)):
        return replace(match, request=None)
    if author not in request.awaited:
        raise NotAllowed(Message("The answer must come from the others. Wait, or type `no`."))
    if awaited := request.awaited - {author}:
        return replace(match, request=replace(request, awaited=awaited))
    return _granted(match, request.asker, request.ask)


def _granted(match: Match, asker: Party, ask: Ask) -> Match:
    match = replace(match, request=None, granted_at=match.seq)
    if ask.what == "again":
        return _rematch(match, asker, ask)
    if match.closed:
        raise NotAllowed(Message("The game was closed. Type `again` for a new one, or `quit`."))
    if ask.steps == 0:
        raise NotAllowed(
            Message("Give a number of moves from 1, or type `{command} all`.", command=ask.what)
        )
    line, step = match.timeline, _target(match.timeline, ask)
    bot_to_move = any(map(match.is_bot, step.state.to_move))
    paused = bot_to_move and step is not line.tip
    return replace(
        match, timeline=Timeline(step, line.tip), paused=paused, aided=match.aided | {asker}
    )


def steps_at_stake(line: Timeline, ask: Ask) -> list[Step]:
    """The moves and resignations that an allowed undo or redo would cross, oldest first."""
    target = _target(line, ask)
    early, late = (target, line.step) if ask.what == "undo" else (line.step, target)
    return list(takewhile(lambda step: step is not early, late.back_to_start()))[::-1]


def _target(line: Timeline, ask: Ask) -> Step:
    return _undo_target(line, ask.steps) if ask.what == "undo" else _redo_target(line, ask.steps)


def _undo_target(line: Timeline, steps: int | None) -> Step:
    turns = line.step.turns
    if line.step.previous is None:
        raise NotAllowed(Message("There is nothing to undo: this is the start of the game."))
    if steps is not None and steps > turns:
        made = Message(
            ("People have made only {n} move.", "People have made only {n} moves.")
            if turns
            else "Only bots have moved.",
            n=turns,
        )
        raise NotAllowed(sentences(made, Message("Type `undo all` to go back to the start.")))
    for step in line.step.back_to_start():
        undone = turns - step.turns
        if step.previous is None or undone == steps:
            break
        if step.dealt and not isinstance(step.deck, LocalDeck):
            fact = Message(
                "Over the network, undo cannot go back past a card being dealt, drawn or turned, "
                "because someone has seen it."
            )
            advice = Message(
                "Type `undo {n}` to go as far as it can." if undone else "Play on.", n=undone
            )
            raise NotAllowed(sentences(fact, advice))
    return step


def _redo_target(line: Timeline, steps: int | None) -> Step:
    stops = line.redo_stops()
    if not stops:
        raise NotAllowed(Message("There is nothing to redo: redo brings back what undo took."))
    if steps is None:
        return line.tip
    if steps > len(stops):
        fact = Message(
            ("Only {n} move can be redone.", "Only {n} moves can be redone."), n=len(stops)
        )
        raise NotAllowed(sentences(fact, Message("Type `redo all`.")))
    return stops[steps - 1]


def _rematch(match: Match, asker: Party, ask: Ask) -> Match:
    if not match.result:
        raise NotAllowed(Message("This game is not over. Finish it or resign before a rematch."))
    series = dict(enumerate(match.wins))
    for seat, player in ask.stand_ins:
        is_hosts_bot = player.bot and (player.key, player.browser) == Party(match.host)
        if seat >= len(match.seats) or not is_hosts_bot:
            raise NotAllowed(Message("Only one of the host's bots can stand in for a player."))
        match = match.seating(seat, player)
    away = {
        seat: StandIn(person, "nothing", is_idle and seat not in match.places_of(asker))
        for seat, (person, _, is_idle) in match.stand_ins.items()
        if match.names[seat] == person.name  # Or `again bots` has taken it for good.
    }
    match = replace(match, stand_ins=away, late=frozenset(), unchecked=frozenset())
    match = replace(match, left=frozenset(), timeouts={}, aided=frozenset(), closed=None)
    rematches = match.rematches + 1
    state = match.game.start(match.setup, rematches % match.setup.players)
    timeline = Timeline.at(Step(state, match.deck and match.deck.next_deal(match.seq)))
    return replace(match, rematches=rematches, timeline=timeline, paused=False, series=series)
