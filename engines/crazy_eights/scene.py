"""The Crazy Eights table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cardgame.parts import Presentation
from engines.cards import Face, Known
from engines.crazy_eights.guide import GUIDE, power
from engines.crazy_eights.history import describe, describe_answer
from engines.crazy_eights.refusals import what_to_do
from engines.crazy_eights.rules import DRAW, MOST_REBUILDS, PASS, Position
from engines.scene import CardChoice, Fact, Pile, SeatCards, stock_pile
from engines.words import COMMA, Message, Voice, joined, listed, sentences, spelled


def _facts(position: Position, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    stock, target = len(position.stock), position.options.target
    if not position.classic:
        left = Message(
            ("{n} card to draw", "{n} cards to draw") if stock else "stock empty", n=stock
        )
        yield Fact(left, name="stock")
        return
    yield Fact(Message("deal {deal}" if target else "one deal", deal=position.deal), name="deal")
    if target:
        yield Fact(Message("playing to {target}", target=target), name="score")
    if position.options.reverse and position.players > 2:
        way = Message("anticlockwise" if position.is_reversed else "clockwise")
        yield Fact(way, name="direction")


def _prompt(position: Position, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    acting = () if position.on_last_card else (card for move in moves for card in move.cards)
    powers = dict.fromkeys(power(position, card) for card in acting)
    return sentences(what_to_do(position, known), *powers)


def _seat_cards(position: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    has_points = position.classic and position.options.target
    notes = [Message("{n} pts", n=position.totals[seat])] if has_points else []
    turns_ago = ((position.turn - seat) * position.direction - 1) % position.players + 1
    if seat == position.turn and position.owed:
        notes.append(Message("owes {n}", n=position.owed))
    elif seat == position.turn and position.drawn:
        notes.append(Message("drew {n}", n=position.drawn))
    elif turns_ago <= position.passes:
        notes.append(Message("passed"))
    return SeatCards(seat, hand, joined(notes, COMMA))


def _skipped(before: Position, after: Position) -> Iterator[int]:
    has_played = len(after.pile) > len(before.pile)
    if has_played and after.direction == before.direction and after.turn != before.next_seat:
        yield before.next_seat


def _centre(position: Position) -> tuple[Pile, ...]:
    stock, size = stock_pile(len(position.stock)), len(position.pile)
    if not size:
        return stock, Pile((), Message("pile"), "pile")
    label = Message(
        "now {suit}" if position.named else "pile {n}",
        suit=SUIT_NAMES[position.suit].plural,
        n=size,
    )
    return stock, Pile((position.top,), label, "pile", size)


def _choice(position: Position, move: CardMove, voice: Voice) -> CardChoice:
    if move == PASS:
        return move.offered(Message("Pass"))
    if move != DRAW:
        return move.offered(_play(position, move, voice))
    if position.owed:
        summary = Message("Draw {n} and end your turn", n=position.owed)
    elif position.stock:
        summary = Message("Draw a card")
    else:
        summary = Message(
            "Rebuild the stock ({count} of {most}) and draw",
            count=position.rebuilds + 1,
            most=MOST_REBUILDS,
        )
    is_single = position.owed or position.options.draw_one
    return move.offered(summary, routine=None if is_single else "repeat", source=("stock", None))


def _play(position: Position, move: CardMove, voice: Voice) -> str:
    [card] = move.cards
    if move.choice:
        return Message(
            "Play {card} and name {suit}", card=card, suit=SUIT_NAMES[move.choice].plural
        )
    if position.on_last_card and not position.tops_up:
        return Message("Play {card} and go out", card=card)
    if position.classic:
        after, victim = position.apply(position.turn, move), voice.names[position.next_seat]
        if after.owed:
            return Message(
                ("Play {card}: {name} owes {n} card", "Play {card}: {name} owes {n} cards"),
                card=card,
                name=victim,
                n=after.owed,
            )
        if after.direction != position.direction:
            return Message(
                "Play {card}: play turns round, to {name}", card=card, name=voice.names[after.turn]
            )
        if after.turn != position.next_seat:
            return Message("Play {card}: {name} misses a turn", card=card, name=victim)
    return Message("Play {card}", card=card)


def _tally(position: Position, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    for seat, hand in enumerate(hands):
        if position.classic:
            left = Message("Cards left: {cards}", cards=_listing(hand)) if hand else ""
            yield sentences(_points(position, seat, voice), left)
        else:
            yield voice.about(
                seat,
                ("You have {n} card left: {cards}", "You have {n} cards left: {cards}")
                if hand
                else "You have no cards left.",
                ("{name} has {n} card left: {cards}", "{name} has {n} cards left: {cards}")
                if hand
                else "{name} has no cards left.",
                n=len(hand),
                cards=_listing(hand),
            )
    stock, pile = ([*map(position.opened.get, slots)] for slots in (position.stock, position.pile))
    yield Message("Stock, top first: {cards}", cards=_listing(stock))
    yield Message("Pile, top last: {cards}", cards=_listing(pile))


def _points(position: Position, seat: int, voice: Voice) -> str:
    total = position.totals[seat]
    if not position.played_out:
        return voice.about(
            seat,
            ("You have {n} point.", "You have {n} points."),
            ("{name} has {n} point.", "{name} has {n} points."),
            n=total,
        )
    if seat in position.deal_winners:
        deal = voice.about(
            seat,
            ("You won {n} point.", "You won {n} points."),
            ("{name} won {n} point.", "{name} won {n} points."),
            n=position.prize,
        )
    else:
        deal = voice.about(
            seat,
            ("You gave away {n} point.", "You gave away {n} points."),
            ("{name} gave away {n} point.", "{name} gave away {n} points."),
            n=position.hand_points(seat),
        )
    return sentences(deal, Message("Total: {n}.", n=total) if position.options.target else "")


def _listing(faces: Sequence[Face]) -> str:
    """A game that was cut short may have cards that were never opened."""
    parts = [spelled(filter(None, faces))] if any(faces) else []
    if unseen := faces.count(None):
        parts.append(Message("{n} unseen", n=unseen))
    return listed(parts) or Message("no cards")


PRESENTATION = Presentation(
    _facts,
    _prompt,
    _seat_cards,
    _centre,
    _choice,
    _tally,
    describe,
    describe_answer,
    GUIDE,
    _skipped,
)
