"""The Durak table, for drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.cardgame.moves import CardMove
from engines.cardgame.names import RANK_NAMES, SUIT_NAMES
from engines.cardgame.parts import Presentation
from engines.cards import ACE, Face, Known
from engines.durak.guide import GUIDE
from engines.durak.history import describe, describe_answer, ending
from engines.durak.rules import ATTACK, BEAT, DEFLECT, PASS, SHOW, TAKE, Position
from engines.scene import CardChoice, Fact, Pile, SeatCards, face_down, stock_pile
from engines.words import Message, Voice, listed, sentences, spelled

_MOST_NAMED = 3
_PASSING = Message("You add nothing more to this attack.")
_TAKING = Message("You pick up the whole attack, and miss your turn.")


def _facts(position: Position, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    if not position.trump:
        yield Fact(Message("dealing"))
        return
    if position.bout:
        yield Fact(Message("bout {bout}", bout=position.bout), name="bout")
    suit = position.trump.suit
    trumps = Message("trumps {suit}", suit=SUIT_NAMES[suit].plural)
    yield Fact(trumps, is_stressed=True, suit=suit, name="trumps")
    if position.most_attacks != position.rules.most_attacks:
        yield Fact(Message("{most} attacks at most", most=position.most_attacks), name="limit")


def _prompt(position: Position, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    if position.call:
        return ""
    cap = position.cap(position.defender)
    if not position.table:
        return Message(
            "Attack {name} with one or more cards of one rank."
            if cap > 1
            else "Attack {name} with one card.",
            name=voice.names[position.defender],
        )
    verbs = {move.verb for move in moves}
    if TAKE in verbs:
        return _ways_out(position, voice, can_beat=BEAT in verbs, can_deflect=DEFLECT in verbs)
    if ATTACK not in verbs:
        return Message("Pass: you have no card of a rank on the table to throw in.")
    ranks = sorted({move.cards[0].rank for move in moves if move.cards})
    return Message(
        (
            "Throw in {ranks} to add to the attack ({n} card at most), or pass.",
            "Throw in {ranks} to add to the attack ({n} cards at most), or pass.",
        )
        if PASS in verbs
        else (
            "You may throw in {ranks} to add to the attack ({n} card at most).",
            "You may throw in {ranks} to add to the attack ({n} cards at most).",
        ),
        ranks=listed((RANK_NAMES[rank].one for rank in ranks), "or"),
        n=cap,
    )


def _ways_out(position: Position, voice: Voice, *, can_beat: bool, can_deflect: bool) -> str:
    count, unbeaten = len(position.on_table), position.unbeaten
    first: str = Message("You cannot beat {cards}.", cards=listed(unbeaten, "or"))
    if can_beat:
        first = _how_to_beat(position)
    elif len(unbeaten) > _MOST_NAMED:
        first = Message("You can beat none of the attack.")
    if not can_deflect:
        take = Message(
            ("Or take the card.", "Or take the {n} cards.")
            if can_beat
            else ("Take the card.", "Take the {n} cards."),
            n=count,
        )
        return sentences(first, take)
    deflect = Message(
        (
            "Or deflect the attack to {name} with {rank}, or take the card.",
            "Or deflect the attack to {name} with {rank}, or take the {n} cards.",
        )
        if can_beat
        else (
            "Deflect the attack to {name} with {rank}, or take the card.",
            "Deflect the attack to {name} with {rank}, or take the {n} cards.",
        ),
        name=voice.names[position.next_foe(position.defender)],
        rank=RANK_NAMES[unbeaten[0].rank].one,
        n=count,
    )
    return sentences(first, deflect)


def _how_to_beat(position: Position) -> str:
    card, *more = unbeaten = position.unbeaten
    if more:
        return Message(
            "Beat each attack with a higher card of its suit, or trump it."
            if len(unbeaten) > _MOST_NAMED
            else "Beat {cards}, each with a higher card of its suit, or trump it.",
            cards=listed(unbeaten),
        )
    return Message(
        "Beat {card} with a higher trump."
        if position.is_trump(card)
        else "Beat {card} with a trump."
        if card.rank == ACE
        else "Beat {card} with a higher {suit} or a trump.",
        card=card,
        suit=SUIT_NAMES[card.suit].bare,
    )


def _seat_cards(position: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    return SeatCards(seat, hand, _note(position, seat), part=_part(position, seat))


def _part(position: Position, seat: int) -> str:
    if position.outcome and seat in position.outcome.losers:
        return Message("THE FOOL")
    if not position.bout or position.face_up or seat in position.out:
        return ""
    if seat == position.defender:
        return Message("DEFENDER")
    return Message("ATTACKER") if seat == position.attacker else ""


def _note(position: Position, seat: int) -> str:
    if seat in position.out:
        return "" if _part(position, seat) else Message("out")
    if position.face_up:
        return ""
    if seat in position.passed:
        return Message("passed", "Durak")
    return Message("taking", "Durak") if position.taking and seat == position.defender else ""


def _centre(position: Position) -> tuple[Pile, ...]:
    # The trump card is drawn last, so a stock of one shows no back.
    faces: tuple[Face, ...] = (None, position.trump) if position.trump else (None,)
    left, discarded = len(position.stock), len(position.discard)
    stock = replace(stock_pile(left), faces=faces[-left:] if left else ())
    pairs = [
        Pile(
            tuple(held.card for held in pair if held),
            Message("beaten" if pair.defence else "to beat"),
        )
        for pair in position.table
    ]
    return stock, *pairs, face_down("discard", discarded, Message("discard {n}", n=discarded))


def _choice(position: Position, move: CardMove, voice: Voice) -> CardChoice:
    cards = spelled(move.cards)
    if move.verb == PASS:
        return move.offered(Message("Pass", "Durak"), routine="pass", meaning=_PASSING)
    if move.verb == ATTACK:
        summary = Message(
            "Throw in {cards}" if position.table else "Attack with {cards}", cards=cards
        )
    elif move.verb == BEAT:
        summary = Message("Beat {attack} with {card}", attack=move.targets[0], card=cards)
    elif move.verb == DEFLECT:
        name = voice.names[position.next_foe(position.defender)]
        summary = Message("Deflect to {name} with {cards}", name=name, cards=cards)
        meaning = Message(
            "{name} must then defend in your place, against your cards too.", name=name
        )
        return move.offered(summary, meaning=meaning)
    elif move.verb == TAKE:
        summary = Message(("Take the card", "Take the {n} cards"), n=len(position.on_table))
        return move.offered(summary, meaning=_TAKING)
    elif move.verb == SHOW:
        summary = Message("Show {card}", card=cards)
    else:
        summary = Message("Answer no to {card}", card=move.targets[0])
    return move.offered(summary)


def _tally(position: Position, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    if not (outcome := position.outcome):
        return
    yield ending(position, voice)
    if outcome.winners:
        yield Message(
            "Winners: {names}." if position.rules.teams else "Out in time: {names}.",
            names=voice.several(outcome.winners),
        )
    if not outcome.losers:
        drawn = (seat for seat in range(position.players) if seat not in outcome.winners)
        yield Message("Drawn: {names}.", names=voice.several(drawn))


PRESENTATION = Presentation(
    _facts, _prompt, _seat_cards, _centre, _choice, _tally, describe, describe_answer, GUIDE
)
