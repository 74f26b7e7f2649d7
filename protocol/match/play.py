"""The part of the fold that moves a game on: moves, deck work, endings and the audit."""

from collections.abc import Iterable

from msgspec.structs import replace

from engines.cards import NOTHING, Known, Showdown
from engines.game import BadMove, IllegalMove, Move, Outcome, PastMove
from engines.words import Message
from protocol.actions import DeckWork, Play
from protocol.deck.base import cards_of
from protocol.deck.group import Checker
from protocol.match.match import Match
from protocol.match.timeline import Claim, Offence, Result, Step
from protocol.refusals import Cheating, NotAllowed

ONLY_WATCHING = Message("You are watching this table. You can chat, but not play.")


def move_of(match: Match, action: Play) -> Move:
    """Read a logged move with no knowledge but the cards that it brings. Raises BadMove."""
    move: Move = (
        match.state.read_face_down(action.move, action.slots)
        if action.slots
        else match.state.read(action.seat, action.move, cards_of(action.cards))
    )
    return move


def require_start(match: Match) -> None:
    if match.closed and not match.started:
        raise NotAllowed(Message("This table was closed before it filled. Quit, and host another."))
    if not match.started:
        raise NotAllowed(
            Message(
                (
                    "The game has not started. Wait for {n} more player to join.",
                    "The game has not started. Wait for {n} more players to join.",
                ),
                n=len(match.empty_seats),
            )
        )


def require_turn_of(match: Match, author: bytes, seat: int) -> None:
    """The game must be under way, and the seat must be the author's."""
    if not match.playing:
        require_start(match)
        raise NotAllowed(Message("The game is over. Type `again` for a rematch, or `quit`."))
    if (seat, author) not in enumerate(match.seat_keys):
        raise NotAllowed(Message("That is not your seat."))


def require_settled(match: Match) -> None:
    if match.working:
        raise NotAllowed(
            Message(
                "The cards are being verified. Wait a moment."
                if match.deck_request == Showdown()
                else "The cards are being dealt. Wait a moment."
            )
        )


def played(match: Match, author: bytes, action: Play, checker: Checker) -> Match:
    step, seat, state = match.timeline.step, action.seat, match.state
    require_turn_of(match, author, seat)
    by_clock, by_person = action.by == "clock", not match.is_bot(seat)
    is_timed = by_person and not state.awaits_automatic
    if (action.by == "standin") != (seat in match.stand_ins) or (by_clock and not is_timed):
        raise NotAllowed(Message("A logged move must say truly who made it."))
    if match.deck_request:
        require_settled(match)
    try:
        deck = step.deck and step.deck.played(author, seat, action.cards, checker)
        move = move_of(match, action)
        state.check(seat, move, NOTHING)
    except Cheating as cheating:
        return _forfeited(match, step, [Offence((seat,), str(cheating))])
    except BadMove as error:
        raise NotAllowed(str(error)) from error
    hidden = [(slot, str(card)) for card, slot in move.held if not state.is_open(slot)]
    logged, slots = state.logged_form(move)
    is_canonical = (logged.text, slots) == (action.move, action.slots)
    if not is_canonical or hidden != [(o.slot, o.card) for o in action.cards]:
        raise NotAllowed(Message("A logged move must be in its canonical form."))

    claims = Claim(PastMove(state, seat, move), step.claims) if step.deck else None
    ledger = step.ledger.opening(slot for slot, _ in hidden) if hidden else step.ledger
    changes = {"state": state.apply(seat, move), "deck": deck, "claims": claims, "ledger": ledger}
    if state.awaits_automatic:  # Nobody chose it, so it is no step to undo.
        return match.at(replace(step, **changes))
    step = step.followed(seat, by_person=by_person, move=move, moves=step.moves + 1, **changes)
    if by_clock:
        step = replace(step, clock_moves=(*step.clock_moves, PastMove(state, seat, move)))
        step = step if deck else _with_clock_judged(step, NOTHING)
    if by_clock or seat in match.timeouts:
        in_a_row = match.timeouts.get(seat, 0) + 1 if by_clock else 0
        match = replace(match, timeouts={**match.timeouts, seat: in_a_row})
    return match.at(step)


def resigned(match: Match, author: bytes, seat: int) -> Match:
    """If there are cards, a showdown comes next."""
    require_turn_of(match, author, seat)
    step = match.timeline.step
    deck = step.deck and step.deck.interrupted()
    nothing_hidden = not (deck and deck.has_cards)
    result = Result(_losing(match, [seat]), "resigned", audited=nothing_hidden)
    if match.deck_request == Showdown():
        deck = step.deck  # The one that is under way will serve.
    return match.at(step.followed(seat, by_person=True, move=None, cut_short=result, deck=deck))


def closed(match: Match, author: bytes, *, excuses_guests: bool) -> Match:
    if author != match.host:
        raise NotAllowed(Message("Only the host can close the game. You can resign or quit."))
    if match.result:
        raise NotAllowed(Message("The game is over already. Type `again` or `quit`."))
    # A resignation stands without its showdown, unless the game may have been decided before it.
    resignation = match.state.request != Showdown() and match.timeline.step.cut_short
    result = resignation or Result(Outcome((), ()), "closed", audited=False)
    owing = match.working & {author} if excuses_guests else match.working
    if owing and match.deck_request == Showdown():
        deed = Message("The cards were not opened at the showdown.")
        result = replace(result, offences=(Offence(tuple(match.seats_of(*owing)), deed),))
    return replace(match, closed=result, kept={}, request=None, paused=False)


def worked(match: Match, author: bytes, work: DeckWork, checker: Checker) -> Match:
    step, request = match.timeline.step, match.deck_request
    # The ledger has no say here: a saved log may hold what an earlier release went along with.
    if not (request and step.deck and author in step.deck.awaited(request, match.seat_keys)):
        raise NotAllowed(Message("No work on the deck is due from you."))
    try:
        deck, answer = step.deck.worked(request, match.seat_keys, author, work, checker)
    except Cheating as cheating:
        offence = Offence(tuple(match.seats_of(author)), str(cheating))
        return _forfeited(match, step, [offence])
    step = replace(step, deck=deck, dealt=True)
    if answer is None:
        return match.at(step)
    match, step = (
        replace(match, deck_answer=answer),
        replace(step, ledger=step.ledger.after(request)),
    )
    if not isinstance(request, Showdown):
        return match.at(replace(step, state=step.state.answered(answer)))

    past = [made for n, made in enumerate(step.past) if n >= step.excused.get(made.seat, 0)]
    step = _with_clock_judged(step, answer)
    step = replace(step, deck=deck.next_deal(match.seq), claims=None, excused={})
    lies = _lies(past, answer)
    if not (lies or step.cut_short):
        return match.at(replace(step, state=step.state.answered(answer)))
    exposed = replace(step, state=step.state.exposed(answer))
    if lies:
        return _forfeited(match, exposed, lies, audited=True)
    assert step.cut_short
    # A resignation that came after the game's last move changes nothing.
    decided = step.state.request == Showdown() and step.state.answered(answer).outcome
    result = Result(decided, "played", True) if decided else replace(step.cut_short, audited=True)
    return match.at(replace(exposed, cut_short=result))


def _with_clock_judged(step: Step, cards: Known) -> Step:
    """Find which of the clock's moves had a choice. One from a lost hand is taken to have had."""
    chose = {
        made.seat
        for made in step.clock_moves
        if made.seat in step.excused or len(made.state.legal(made.seat, cards)) > 1
    }
    return replace(step, clock_moves=(), clock_chose=step.clock_chose | chose)


def _lies(past: Iterable[PastMove], cards: Known) -> list[Offence]:
    """Replay a deal face up, and find each seat's first move that its cards did not allow."""
    first: dict[int, Move] = {}
    for made in past:
        try:
            made.state.check(made.seat, made.move, cards)
        except IllegalMove:
            first.setdefault(made.seat, made.move)
    return [
        Offence(
            (seat,), Message('The cards in hand did not allow the move "`{move}`".', move=move.text)
        )
        for seat, move in first.items()
    ]


def _forfeited(
    match: Match, step: Step, offences: list[Offence], *, audited: bool = False
) -> Match:
    """It is a program that cheats, so every seat that it signs for loses."""
    cheats = match.owners(seat for offence in offences for seat in offence.seats)
    result = Result(_losing(match, match.seats_of(*cheats)), "forfeit", audited, tuple(offences))
    return match.at(replace(step, cut_short=result, dealt=True))


def _losing(match: Match, seats: list[int]) -> Outcome:
    """These seats lose, and their partners with them. The rest win."""
    sides = match.game.sides(match.setup)
    losers = sorted(seat for side in sides if set(side) & set(seats) for seat in side)
    return Outcome(tuple(s for s in range(len(match.seats)) if s not in losers), tuple(losers))
