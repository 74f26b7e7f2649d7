"""Crazy Eights in a player's words: what can be done now, and what happened."""

from engines.cardgame.moves import CardMove
from engines.cards import RANK_NAMES, SUIT_NAMES, Known, Showdown, Turn
from engines.crazy_eights.rules import DRAW, EIGHT, MOST_REBUILDS, PASS, Position
from engines.words import Voice, article, counted, listed


def prompt(state: Position, known: Known) -> str:
    """What the seat whose turn it is can do, as far as `known` tells."""
    if state.owed:
        owed = counted(state.owed, "card")
        return f"Play a two, or draw {owed}." if state.playable(known) else f"Draw {owed}."
    ranks = dict.fromkeys([state.top.rank, EIGHT])
    wanted = [SUIT_NAMES[state.suit], *(RANK_NAMES[rank] for rank in ranks)]
    playable = state.playable(known)
    if not playable and all(state.card(slot, known) for slot in state.playable_slots):
        return f"You have no {listed(wanted, 'or')}, so {'draw' if state.can_draw else 'pass'}."
    if playable and state.drawn and not state.classic:
        return f"Play {playable[0].card}, the card that you drew."
    or_draw = ", or draw" if state.classic and state.can_draw else ""
    or_draw = ", or pass" if state.has_had_draw else or_draw
    return f"Play {listed(map(article, wanted), 'or')}{or_draw}."


def why_no_draw(state: Position) -> str:
    if state.has_had_draw:
        return "You have had this turn's one draw."
    if not state.classic:
        return "The stock is empty."
    if state.rebuilds == MOST_REBUILDS:
        return f"The stock is empty, and has been rebuilt {MOST_REBUILDS} times, which is the most."
    return "The stock is empty, and the pile has no cards to spare."


def report(state: Position, seat: int, move: CardMove, voice: Voice) -> str:
    effect = effect_of(state, move, voice)
    deed = _what_was_done(state, move)
    if not effect:
        return f"{voice.subject(seat)} {deed}."
    return (
        f"{voice.subject(seat)} {deed.replace(': one card left', ', leaving one card')}: {effect}."
    )


def effect_of(state: Position, move: CardMove, voice: Voice) -> str:
    """What an action card does, or nothing."""
    if not (state.classic and move.held) or state.on_last_card:
        return ""
    after, victim = state.apply(state.turn, move), state.next_seat
    s = "" if victim == voice.you else "s"
    if after.owed:
        return f"{voice.who(victim)} owe{s} {counted(after.owed, 'card')}"
    if after.direction != state.direction:
        return f"play turns round, to {voice.who(after.turn)}"
    return "" if after.turn == victim else f"{voice.who(victim)} miss{s and 'es'} a turn"


def _what_was_done(state: Position, move: CardMove) -> str:
    """What the move does, to follow the mover's name."""
    if move == PASS:
        return "passed"
    if move == DRAW and state.owed:
        return _penalty(state)
    if move == DRAW:
        if not state.stock:
            return f"rebuilt the stock ({state.rebuilds + 1} of {MOST_REBUILDS}) and drew"
        return "drew a card" if len(state.stock) > 1 else "drew the stock's last card"
    played = f"played {move.cards[0]}"
    if state.tops_up:
        return f"{played} and got {'a new' if len(state.stock) > 1 else 'the last new'} card"
    if state.on_last_card:
        return f"{played} and went out"
    if move.choice:
        played += f" and named {SUIT_NAMES[move.choice]}s"
    return f"{played}: one card left" if len(state.hands[state.turn]) == 2 else played


def _penalty(state: Position) -> str:
    spare = len(state.pile) - 1 if state.drawing_rebuilds else 0
    count = min(state.owed, len(state.stock) + spare)
    rebuilt = f"rebuilt the stock ({state.rebuilds + 1} of {MOST_REBUILDS}) and " if spare else ""
    forgiven = f", and the other {state.owed - count} were forgiven" if count < state.owed else ""
    forgiven = forgiven.replace(" 1 were", " was")
    if not count:
        return f"had nothing to draw, so the {state.owed} cards were forgiven"
    return f"{rebuilt}drew {counted(count, 'card')}{forgiven}"


def report_answer(state: Position, cards: Known, voice: Voice) -> str:
    """What the deck's answer brings to light."""
    match state.request:
        case Turn((slot,)) if not state.classic:
            return f"The pile started with {cards[slot]}."
        case Turn((slot,)) if cards[slot].rank == EIGHT:
            return f"{cards[slot]} was turned up and had to be covered."
        case Turn((slot,)):
            return f"Deal {state.deal} started with {cards[slot]}."
        case Showdown():
            return _ending(state.scored(cards), voice)
    return ""


def _ending(ended: Position, voice: Voice) -> str:
    winners = ended.deal_winners
    if not winners:
        return f"The game was blocked with {counted(len(ended.hands[0]), 'card')} left."
    words = f"{voice.subjects(winners)} won" + (f" deal {ended.deal}" if ended.classic else "")
    each = " each" if len(winners) > 1 else ""
    if left := len(ended.hands[winners[0]]):
        words = f"Everyone passed. {words} with {counted(left, 'card')}{each}"
    if not ended.classic:
        return f"{words}."
    making = "" if each else f", making {ended.totals[winners[0]]}"
    return f"{words}: {counted(ended.prize, 'point')}{each}{making}."


def result_text(state: Position, voice: Voice) -> str:
    assert state.outcome
    winners = state.outcome.winners
    if state.classic and state.options.target:
        best, second, *_ = sorted(state.totals, reverse=True)
        return f"{voice.subjects(winners)} won with {best} points, {best - second} ahead."
    fewest = min(map(len, state.hands))
    left = counted(fewest, "card")
    if not winners:
        return f"{voice.subject(0)} lost, with {left} left and none to play."
    if not fewest:
        return f"{voice.subjects(winners)} went out, and won."
    each = " each" if len(winners) > 1 else ""
    return f"Nobody could play. {voice.subjects(winners)} won, with only {left} left{each}."
