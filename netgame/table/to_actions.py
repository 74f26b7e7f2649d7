"""Turning a player's command into the action that it asks the log to record."""

import re
from collections.abc import Iterable

from engines.cards import Showdown
from engines.game import BadMove, BadSetup, Move, UnreadableMove
from engines.registry import bots_of, default_bot, find_bot
from engines.words import listed
from netgame.table.commands import Again, MoveText, advice_for
from protocol.actions import Action, Admit, Answer, Ask, Keep, Play, Player, Remove, Resign
from protocol.log import Log
from protocol.match import fold
from protocol.match.consent import open_request
from protocol.match.fold import require_turn_of
from protocol.match.match import Match, Party
from protocol.match.play import require_settled
from protocol.peers.peer import Peer
from protocol.refusals import NotAllowed, TooLate
from protocol.text import looks, unique_name


def own_seat(match: Match, key: bytes, seat: int | None) -> int:
    """The seat that a typed move or resignation is for."""
    if seat is None:
        raise NotAllowed(fold.ONLY_WATCHING)
    require_turn_of(match, key, seat)
    return seat


def meant(peer: Peer, seat: int | None, text: str) -> Move:
    """The legal move that some text means, given all that the seat knows."""
    match = peer.log.match
    seat = own_seat(match, peer.identity.key, seat)
    require_settled(match)
    known = peer.dealer.known(match, seat)
    try:
        move: Move = match.state.read(seat, text, known)
        match.state.check(seat, move, known)
    except UnreadableMove as error:
        raise NotAllowed(f"{error} {advice_for(text)}") from error
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    return move


def move(peer: Peer, seat: int | None, command: MoveText) -> Play:
    chosen = meant(peer, seat, command.text)
    assert seat is not None
    action = peer.dealer.play(peer.log.match, seat, chosen)
    if command.answers is not None:
        _require_timely(peer.log, peer.identity.key, action, command.answers)
    return action


def _require_timely(log: Log, key: bytes, action: Play, seen: int) -> None:
    if not 1 <= seen <= log.head:
        raise NotAllowed(f"There is no state {seen}. Answer the latest one.")
    too_late = TooLate(f"Too late: the game has moved on since state {seen}. Answer the latest.")
    if any(isinstance(i.action, Play) and i.action.seat == action.seat for i in log.since(seen)):
        raise too_late
    try:
        # A card that came later than that state would be judged a lie there.
        if fold.after(log[seen].after, key, action).timeline.step.cut_short:
            raise too_late
        log.follow(key, action, seen)
    except NotAllowed as error:
        raise too_late from error


def resign(match: Match, key: bytes, seat: int | None) -> Resign:
    seat = own_seat(match, key, seat)
    if match.deck_request == Showdown():
        raise NotAllowed(
            "This deal has been played out, and may end the game. Wait for its result."
        )
    return Resign(seat)


def resign_question(match: Match, seat: int, at_keyboard: list[int]) -> str:
    who = f" for {match.names[seat]}," if len(at_keyboard) > 1 else ""
    [side] = [side for side in match.game.sides(match.setup) if seat in side]
    partners = listed(match.names[other] for other in side if other != seat)
    question = f"Resign{who} and lose{f', with {partners}' if partners else ''}?"
    if match.deck and match.deck.has_cards:
        return f"{question} That shows every hand, and an undo cannot hide them again."
    return question


def answer(match: Match, party: Party, *, yes: bool) -> Answer:
    return Answer(open_request(match).seq, yes, party.browser)


def seat_bot(match: Match, key: bytes, level: str) -> Admit:
    level = level.lower() if level.lower() in bots_of(match.game) else level
    level = level or default_bot(match.game)
    try:
        find_bot(match.game, level)
    except BadSetup as error:
        raise NotAllowed(str(error)) from error
    seat = min(match.free_seats or match.empty_seats, default=0)
    return Admit(seat, Player(key, unique_name("Bot", match.names), level))


def keep_seat(match: Match) -> Keep:
    if match.kept and not match.free_seats:
        raise NotAllowed("Every empty seat is kept for a browser already. Type links to see them.")
    return Keep(min(match.free_seats, default=0))


def unseat(match: Match, name: str) -> Remove:
    """By number too, since a kept seat has no name; and that first, whatever people are called."""
    names = {player.name: seat for seat, player in enumerate(match.seats) if player}
    numbered = re.fullmatch(r"(seat\s*)?(\d)", name, re.IGNORECASE)
    named = [seat for candidate, seat in names.items() if looks(candidate) == looks(name)]
    if numbered and (numbered[1] or not named) and 1 <= int(numbered[2]) <= len(match.seats):
        return Remove(int(numbered[2]) - 1)
    if named:
        return Remove(named[0])
    own = match.people_of(Party(match.host))
    others = [name for name, seat in names.items() if seat not in own]
    choices = listed([*others, *(f"seat {seat + 1}" for seat in match.kept)], "or")
    raise NotAllowed(f"Say whom to remove: {choices}." if choices else "Nobody has joined yet.")


def rematch(match: Match, party: Party, command: Again, away: Iterable[int]) -> Action:
    request = match.request
    if not command.with_bots:
        agreeing = request and request.ask.what == "again" and party in request.awaited
        return answer(match, party, yes=True) if agreeing else Ask("again", browser=party.browser)
    stand_ins: list[tuple[int, Player]] = []
    for seat in sorted(away):
        name = unique_name("Bot", [*match.names, *(player.name for _, player in stand_ins)])
        stand_ins.append((seat, Player(party.key, name, default_bot(match.game))))
    if not stand_ins:
        raise NotAllowed("Nobody has left, so there is no seat for a bot. Type again.")
    return Ask("again", stand_ins=tuple(stand_ins), browser=party.browser)
