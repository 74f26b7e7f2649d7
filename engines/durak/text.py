"""Durak in a player's words: what each move did."""

from engines.cardgame.moves import CardMove
from engines.cards import SUIT_NAMES, Known, Showdown, Turn, spelled
from engines.durak.rules import ATTACK, BEAT, DEFLECT, IDLE_LIMIT, SHOW, TAKE, Position
from engines.words import Voice, counted


def report(state: Position, seat: int, move: CardMove, voice: Voice) -> str:
    who, cards = voice.subject(seat), spelled(move.cards)
    if move.verb == SHOW:
        return f"{who} showed {cards}, the lowest trump, and will attack first."
    if state.call:
        if state.apply(seat, move).call:
            return ""
        return f"Nobody was dealt a trump, so {voice.who(state.attacker)} will attack first."

    after = state.played(seat, move)
    defender = voice.who(after.defender)
    if move.verb == ATTACK:
        deed = f"threw in {cards}" if state.table else f"attacked {defender} with {cards}"
    elif move.verb == BEAT:
        deed = f"beat {spelled(move.targets)} with {cards}"
    elif move.verb == DEFLECT:
        deed = f"deflected to {defender} with {cards}"
    elif move.verb == TAKE:
        if after.bout_is_over:
            return _bout_end(after, voice)
        deed = "chose to take"
    else:
        deed = "passed"
    return f"{who} {deed}." + (f" {_bout_end(after, voice)}" if after.bout_is_over else "")


def _bout_end(state: Position, voice: Voice) -> str:
    defender, cards = voice.subject(state.defender), counted(len(state.on_table), "card")
    words = f"{defender} took {cards}." if state.taking else f"{cards} were discarded."
    after = state.cleared()
    if state.stock and not after.stock:
        words += " The stock ran out."
    if after.last_out:
        words += f" {voice.subjects(sorted(after.last_out))} went out."
    return words


def report_answer(state: Position, cards: Known, voice: Voice) -> str:
    match state.request:
        case Turn((bottom,)):
            trump = cards[bottom]
            if not any(state.hands):
                whose = voice.whose((state.attacker - 1) % state.players)
                return f"The last card, {whose} {trump}, made {SUIT_NAMES[trump.suit]}s trumps."
            return f"The bottom card, {trump}, made {SUIT_NAMES[trump.suit]}s trumps."
        case Showdown():
            return ending(state, voice)
    return ""


def ending(state: Position, voice: Voice) -> str:
    match state.still_in:
        case _ if state.rules.teams and len(state.sides_in) == 1:
            cards = counted(sum(map(len, state.hands)), "card")
            return f"{voice.subjects(state.sides_in[0])} ended as the fools, with {cards} left."
        case []:
            return "The last players went out together: no fool."
        case [fool]:
            cards = counted(len(state.hands[fool]), "card")
            return f"{voice.subject(fool)} ended as the fool, with {cards} left."
    return f"{IDLE_LIMIT} bouts passed with no card discarded or drawn: no fool."


def result_text(state: Position, voice: Voice) -> str:
    assert state.outcome
    if len(fools := state.outcome.losers) > 1:
        return f"{voice.subjects(fools)} are the fools."
    for fool in fools:
        return f"{voice.subject(fool)} {'are' if fool == voice.you else 'is'} the fool."
    drawn = [seat for seat in range(state.players) if seat not in state.outcome.winners]
    return f"Nobody is the fool. {voice.subjects(drawn)} drew."
