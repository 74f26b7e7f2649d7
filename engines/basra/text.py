"""Basra in a player's words: what happened, and why a move was refused."""

from collections.abc import Sequence

from engines.basra.captures import Capture, pips, sweeps
from engines.basra.rules import Position
from engines.cardgame.moves import CardMove
from engines.cardgame.notation import Pattern
from engines.cards import RANK_NAMES, Card, Known, Showdown, Turn, spelled
from engines.words import Voice, article, counted, listed

ONE_CARD = "Play one card at a time."


def cards_or_count(capture: Capture) -> str:
    """The cards, or their number if they would not fit on a button."""
    return spelled(capture) if len(capture) <= 6 else counted(len(capture), "card")


def side_name(seats: Sequence[int], voice: Voice) -> str:
    return listed(voice.who(seat) for seat in sorted(seats, key=lambda seat: seat != voice.you))


def report(state: Position, seat: int, move: CardMove, voice: Voice) -> str:
    [card] = move.cards
    if not move.targets:
        return f"{voice.subject(seat)} played {card}."
    verb = "swept" if sweeps(card) else "took"
    ending = ": a basra." if state.makes_basra(move) else "."
    return f"{voice.subject(seat)} {verb} {spelled(move.targets)} with {card}{ending}"


def report_answer(state: Position, cards: Known, voice: Voice) -> str:
    match state.request:
        case Turn(slots):
            return _floor_report([cards[slot] for slot in slots], state.egyptian)
        case Showdown():
            return _deal_report(state, state.answered(cards), voice)
    return ""


def _floor_report(turned: Sequence[Card], egyptian: bool) -> str:
    offending = listed(card for card in turned if sweeps(card))
    if not offending:
        return ""
    if egyptian:
        return f"{offending} went from the floor to under the stock."
    return f"The floor had {offending}, so it was dealt again."


def _deal_report(before: Position, after: Position, voice: Voice) -> str:
    said = []
    if before.floor and before.last_capturer is not None:
        left = spelled(sorted(before.floor))
        said.append(f"{voice.subject(before.last_capturer)} took the rest: {left}.")
    points = ", ".join(
        f"{after.totals[side] - before.totals[side]} for {side_name(seats, voice)}"
        for side, seats in enumerate(before.sides)
    )
    said.append(f"Deal {before.deal} scored {points}." if before.egyptian else f"Score: {points}.")
    if before.deal > 1:
        said.append(f"Totals: {listed(after.totals)}.")
    if after.carried > before.carried:
        said.append(f"Cards were level: {after.carried} carried over.")
    return " ".join(said)


def result_text(state: Position, voice: Voice) -> str:
    assert state.outcome
    ranked, losers = sorted(state.totals, reverse=True), state.outcome.losers
    if state.outcome.winners:
        return f"{voice.subjects(state.outcome.winners)} won {'-'.join(map(str, ranked))}."
    each = f"with {counted(ranked[0], 'point')} each"
    drawn = voice.subjects([seat for seat in range(state.players) if seat not in losers])
    return f"{drawn} drew, {each}." if losers else f"A draw, {each}."


def not_on_floor(named: Pattern, floor: Sequence[Card]) -> str:
    if not floor:
        return "The floor is empty, so there is nothing to take. Name only the card that you play."
    other = "other " if any(map(named.fits, floor)) else ""
    return f"There is no {other}{named} on the floor. It has {spelled(floor)}."


def wrong_capture(move: CardMove, plays: Sequence[CardMove], egyptian: bool) -> str:
    """Why `move` is none of `plays`, which are all that its card can do."""
    [card] = move.cards
    if larger := [play for play in plays if set(move.targets) < set(play.targets)]:
        return f"{card} must take all that it can. {_what_to_type(larger)}"
    if sweeps(card):
        rule = "it takes the whole floor"
    elif egyptian and pips(card) > 1:
        rule = f"it takes its own rank, and separate groups that add up to {pips(card)}"
    else:
        rule = f"it takes only {article(RANK_NAMES[card.rank])}"
    return f"{card} cannot take {spelled(move.targets) or 'that'}: {rule}. {_what_to_type(plays)}"


def _what_to_type(plays: Sequence[CardMove]) -> str:
    first = plays[0]
    if not first.targets:
        return f"Type {first.text} to leave it on the floor."
    if first.text == spelled(first.cards):
        return f"Type {first.text} to take {cards_or_count(first.targets)}."
    return f"Type {listed((play.text for play in plays[:3]), 'or')}."
