"""The Bismarck table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.bismarck.field import FELLING_RUN, Effect, effect, is_sufficient, to_reach
from engines.bismarck.guide import ALWAYS_PLAYABLE, GUIDE
from engines.bismarck.history import describe, describe_answer, top_rank
from engines.bismarck.rules import CHANCE, FINAL, FINAL_CARDS, LIFT, SEATS, SET, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.names import RANK_NAMES
from engines.cardgame.parts import Presentation
from engines.cards import ACE, Card, Face, Known
from engines.scene import CardChoice, Fact, Pile, SeatCards, face_down
from engines.words import Message, Voice, joined, listed, sentences, spelled

DRAW_NOTICE_MOVES = 20
LONGEST_LIST = 4
"""More lifted cards than this are counted, so that a warning fits on one line."""


def _facts(position: Position, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    if position.face_up:
        yield Fact(Message("game over"))
    elif position.setting:
        yield Fact(Message("setting end-game cards"), name="set")
    elif (left := position.moves_to_draw) <= DRAW_NOTICE_MOVES:
        yield Fact(Message(("a draw in {n} move", "a draw in {n} moves"), n=left), name="draw")
    elif needed := to_reach(position.field_cards):
        yield Fact(Message("{rank} to reach", rank=RANK_NAMES[needed].one), name="reach")
    else:
        yield Fact(Message("anything goes"), name="reach")


def _prompt(position: Position, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    if position.setting:
        return Message("Set three cards face up as your end-game cards, to be played late.")
    field, needed = position.field_cards, to_reach(position.field_cards)
    otherwise: str = Message("Or lift.") if field else ""
    if position.stock:
        otherwise = Message("Or take a chance, or lift." if field else "Or take a chance.")
    if not position.playable_slots(position.turn):
        return sentences(_which_final(position, needed), otherwise)
    plays = [move.cards for move in moves if move.cards]
    if needed and not is_sufficient(plays[0], needed):  # Those that reach it come first.
        return Message(
            "None of your cards reaches {rank}. Take a chance, or lift."
            if position.stock
            else "None of your cards reaches {rank}, so you must lift.",
            rank=RANK_NAMES[needed].one,
        )
    alone = (play for play in plays if len(play) == 1)
    felling = [play[0] for play in alone if effect(play, field) is Effect.FELLS]
    fells = Message("{cards} clears the field for another go.", cards=listed(felling, "or"))
    return sentences(
        _what_to_play(position, needed),
        ALWAYS_PLAYABLE if needed else "",
        fells if felling else "",
        otherwise,
    )


def _what_to_play(position: Position, needed: int | None) -> str:
    rank, is_top = RANK_NAMES[needed or ACE], needed == ACE
    if position.hands[position.turn]:
        return Message(
            "Play any card."
            if not needed
            else "Play an ace."
            if is_top
            else "Play {rank} or higher.",
            rank=rank.one,
        )
    return Message(
        "Play any end-game card."
        if not needed
        else "Play an end-game ace."
        if is_top
        else "Play an end-game {rank} or higher.",
        rank=rank.bare,
    )


def _which_final(position: Position, needed: int | None) -> str:
    return Message(
        "Turn final {places}."
        if not needed
        else "Turn final {places}, hoping for an ace, a two, a ten or a joker."
        if needed == ACE
        else "Turn final {places}, hoping for {rank} or higher, a two, a ten or a joker.",
        places=listed(position.places(position.turn), "or"),
        rank=RANK_NAMES[needed or ACE].one,
    )


def _seat_cards(position: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    face_up = tuple(position.opened[slot] for slot in position.endgame[seat])
    endgame = Pile(face_up, Message("end-game"), "end-game", spread=True)
    places = position.places(seat)
    label = joined([Message("final"), *(f"#{n}" for n in places if len(places) < FINAL_CARDS)])
    final = Pile(tuple(map(position.opened.get, position.final_slots(seat))), label, "final")
    note = Message("setting") if position.setting and seat in position.to_move else ""
    return SeatCards(seat, hand, note, (endgame, final))


def _centre(position: Position) -> tuple[Pile, ...]:
    field, reserve, felled = position.field_cards, len(position.stock), len(position.felled)
    return (
        face_down("reserve", reserve, Message("reserve {n}", n=reserve)),
        # Enough of the top to show how near it is to four in a row.
        Pile(tuple(field[-FELLING_RUN:]), Message("field {n}", n=len(field)), "field", len(field)),
        face_down("felled", felled, Message("felled {n}", n=felled)),
    )


def _choice(position: Position, move: CardMove, voice: Voice) -> CardChoice:
    cards, field = spelled(move.cards), position.field_cards
    if move.verb == SET:
        return move.offered(Message("Set {cards}", cards=cards))
    if move.verb == CHANCE:
        meaning = Message(
            "Play the reserve's top card unseen. Too low, and you lift."
            if to_reach(field)
            else "Play the reserve's top card unseen."
        )
        return move.offered(Message("Take a chance"), source=("reserve", None), meaning=meaning)
    if move.verb == FINAL:
        source = "final", position.places(position.turn).index(int(move.choice))
        return move.offered(Message("Turn final card {place}", place=move.choice), source=source)
    if move.verb == LIFT:
        summary = Message(("Lift {n} card", "Lift {n} cards"), n=len(field))
        return move.offered(summary, meaning=Message("The field goes into your hand."))
    match effect(move.cards, field):
        case Effect.STAYS:
            return move.offered(Message("Play {cards}", cards=cards))
        case Effect.FELLS:
            return move.offered(Message("Play {cards} and fell the field", cards=cards))
        case Effect.INSUFFICIENT:
            summary = Message(
                ("Play {cards} and lift {n} card", "Play {cards} and lift {n} cards"),
                cards=cards,
                n=len(field) + len(move.held),
            )
            return move.offered(summary, warning=_too_low(cards, field))


def _too_low(cards: str, field: Sequence[Card]) -> str:
    return Message(
        "Too low for {rank}: you will lift {cards} and {field}."
        if len(field) <= LONGEST_LIST
        else (
            "Too low for {rank}: you will lift {cards} and {n} more card.",
            "Too low for {rank}: you will lift {cards} and {n} more cards.",
        ),
        rank=top_rank(field),
        cards=cards,
        field=spelled(field),
        n=len(field),
    )


def _tally(position: Position, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    for seat in SEATS if position.played_out else ():
        left = position.cards_left(seat)
        yield Message(
            (
                "{name}: {n} card left ({hand} in hand, {endgame} end-game, {final} final)",
                "{name}: {n} cards left ({hand} in hand, {endgame} end-game, {final} final)",
            )
            if left
            else "{name}: no cards left",
            name=voice.subject(seat),
            n=left,
            hand=len(position.hands[seat]),
            endgame=len(position.endgame[seat]),
            final=len(position.places(seat)),
        )


PRESENTATION = Presentation(
    _facts, _prompt, _seat_cards, _centre, _choice, _tally, describe, describe_answer, GUIDE
)
