"""The table of a trick-taking game, for drawing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cardgame.parts import Presentation
from engines.cards import Card, Face, Known
from engines.scene import (
    CardChoice,
    CardTable,
    Fact,
    Pile,
    ScoreSheet,
    SeatCards,
    SideScore,
    Stepper,
    Trick,
    stock_pile,
)
from engines.tricks.guide import GUIDE, goal
from engines.tricks.history import describe, describe_answer
from engines.tricks.rules import BID, LACK, PASS, SHOW, Phase, Tricks
from engines.words import COMMA, Message, Voice, joined, sentences, spelled

_USUAL_BID = 3


def _facts(position: Tricks, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    if position.target:
        yield Fact(Message("deal {deal}", deal=position.deal), name="deal")
        yield Fact(Message("playing to {target}", target=position.target), name="score")
    if suit := position.trumps:
        name = SUIT_NAMES[suit].plural
        yield Fact(Message("trumps {suit}", suit=name), is_stressed=True, suit=suit, name="trumps")
    elif not position.target:
        yield Fact(Message("one deal"), name="deal")


def _prompt(position: Tricks, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    if position.phase is Phase.PASS:
        seat = next(s for s, hand in enumerate(position.hands) if moves[0].face_down[0] in hand)
        name = voice.names[position.receiver(seat)]
        return Message("Choose three cards to pass to {name}.", name=name)
    if position.phase is Phase.BID:
        return Message("Bid how many tricks you expect to take.")
    if position.phase is Phase.CALL:
        return ""
    led, [first] = position.led, moves[0].cards
    if not (led or position.taken) and first == position.first_lead:
        return Message("Lead {card}.", card=first)
    offered = {move.cards[0] for move in moves}
    hand = position.held(position.hands[position.turn], known)
    if led and first.suit == led.suit:
        left_out = (card for card, _ in hand if card.suit == led.suit and card not in offered)
        follow = Message("Follow suit: play {suit}.", suit=SUIT_NAMES[led.suit].one)
        return sentences(follow, next(map(position.barred, left_out), ""))
    why = next((position.barred(card) for card, _ in hand if card not in offered), "")
    if not led:
        return sentences(Message("Lead a card."), why)
    void = Message("You have no {suit}.", suit=SUIT_NAMES[led.suit].plural)
    has_trump = any(card.suit == position.trumps for card in offered)
    trumping = Message("A trump beats any other suit.") if has_trump else ""
    return sentences(
        void, why, Message("Play any other card." if why else "Play any card."), trumping
    )


def _seat_cards(position: Tricks, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    return SeatCards(seat, hand, _note(position, seat))


def _note(position: Tricks, seat: int) -> str:
    bid, won = position.bids[seat], position.won[seat]
    if position.being_passed[seat]:
        return Message("passed", "cards to another player")
    if position.phase is not Phase.PLAY:
        return "" if bid is None else Message("bid {bid}" if bid else "nil", bid=bid)
    if bid is not None:
        return Message("bid {bid}, won {won}" if bid else "nil, won {won}", bid=bid, won=won)
    points = position.points()[seat]
    return Message(("{points} point", "{points} points"), points=points, n=abs(points))


def _centre(position: Tricks) -> tuple[Pile, ...]:
    if len(position.pack) <= position.hand_size * position.players:
        return ()
    top = tuple(position.opened.get(slot) for slot in position.stock[:1])
    return (replace(stock_pile(len(position.stock)), faces=top),)


def _choice(position: Tricks, move: CardMove, voice: Voice) -> CardChoice:
    cards = spelled(move.cards)
    if move.verb == PASS:
        summary = Message("Pass {cards}", cards=cards)
    elif move.verb == BID:
        summary = Message("Bid nil" if move.choice == "0" else "Bid {bid}", bid=move.choice)
    elif move.verb == SHOW:
        summary = Message("Show {card}", card=cards)
    elif move.verb == LACK:
        summary = Message("Answer no to {card}", card=move.targets[0])
    else:
        summary = Message("Play {card}" if position.trick else "Lead {card}", card=cards)
    return move.offered(summary)


def side_tally(position: Tricks, side: Sequence[int], voice: Voice) -> str:
    """Say what a side scored in the deal that has just ended."""
    name, points = voice.subjects(side), position.sheet[-1].points[side[0]]
    words = Message(
        ("{name}: {points} point", "{name}: {points} points"),
        name=name,
        points=points,
        n=abs(points),
    )
    total = Message("{total} in all", total=position.totals[side[0]])
    return joined([words, total if position.deal > 1 else ""], COMMA)


def tally(position: Tricks, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    for side in position.sides if position.is_scored else ():
        yield side_tally(position, side, voice)


def completed(position: Tricks, table: CardTable, known: Known, voice: Voice) -> CardTable:
    last, viewer = position.taken[-1] if position.taken else None, table.viewer
    received = _received(position, viewer, known)
    if received and viewer is not None:
        giver = voice.names[position.giver(viewer)]
        words = Message("from {name}: {cards}", name=giver, cards=spelled(received))
        table = replace(table, facts=(*table.facts, Fact(words, name="pass")))
    return replace(
        table,
        seats=tuple(_with_pass(position, seat, viewer, known, voice) for seat in table.seats),
        trick=Trick(position.trick) if position.trick or not last else last,
        last_trick=last,
        stepper=_stepper(position) if table.choices and position.phase is Phase.BID else None,
        sheet=_sheet(position, viewer, voice) if position.target else None,
        received=received,
    )


def _received(position: Tricks, viewer: int | None, known: Known) -> tuple[Card, ...]:
    """They are pointed out until the viewer has played a card."""
    if viewer is None or position.phase <= Phase.PASS or position.face_up:
        return ()
    if position.taken or viewer in dict(position.trick):
        return ()
    return tuple(card for card, _ in position.held(position.passed[position.giver(viewer)], known))


def _with_pass(
    position: Tricks, cards: SeatCards, viewer: int | None, known: Known, voice: Voice
) -> SeatCards:
    """The viewer sees what it has passed, until the others have passed too."""
    slots = position.being_passed[cards.seat]
    if not slots or not (cards.seat == viewer or position.face_up):
        return cards
    faces = tuple(card for card, _ in position.held(slots, known))
    label = Message("to {name}", name=voice.who(position.receiver(cards.seat)))
    return replace(cards, piles=(Pile(faces, label, "passed"),))


def _stepper(position: Tricks) -> Stepper:
    bids = position.allowed_bids(position.turn)
    return Stepper(
        tuple(CardMove(BID, choice=str(bid)).text for bid in bids),
        tuple(str(bid) if bid else Message("nil") for bid in bids),
        min(range(len(bids)), key=lambda at: abs(bids[at] - _USUAL_BID)),
    )


def _sheet(position: Tricks, viewer: int | None, voice: Voice) -> ScoreSheet:
    sides, scores = position.sides, []
    for place in range(len(sides)):
        seats = sides[((viewer or 0) + place) % len(sides)]
        name = voice.subjects(seats)
        if position.has_partners and voice.you is not None:
            name = Message("Us" if voice.you in seats else "Them")
        deals = tuple(deal.points[seats[0]] for deal in position.sheet)
        scores.append(SideScore(seats, name, deals, position.totals[seats[0]]))
    return ScoreSheet(tuple(scores), goal(position))


PRESENTATION = Presentation(
    _facts,
    _prompt,
    _seat_cards,
    _centre,
    _choice,
    tally,
    describe,
    describe_answer,
    GUIDE,
    completed=completed,
)
