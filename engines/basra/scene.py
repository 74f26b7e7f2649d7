"""The Basra table, for drawing."""

from collections.abc import Iterator, Sequence

from engines.basra.captures import sweeps
from engines.basra.guide import GUIDE
from engines.basra.history import describe, describe_answer
from engines.basra.rules import CHOOSE, Position
from engines.cardgame.moves import CardMove
from engines.cardgame.parts import Presentation
from engines.cards import Face, Known
from engines.scene import CardChoice, Fact, Pile, SeatCards, stock_pile
from engines.words import COMMA, Message, Voice, joined, listed, sentences, spelled

_MOST_ON_A_BUTTON = 6


def _facts(position: Position, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    if not _has_target(position):
        now, rounds = position.rounds
        yield Fact(Message("round {round} of {rounds}", round=now, rounds=rounds), name="round")
        return
    yield Fact(Message("deal {deal}", deal=position.deal), name="deal")
    yield Fact(Message("playing to {target}", target=position.target), name="score")
    count = len(position.totals)
    for place in range(count):
        side = position.side_of((viewer or 0) + place)
        score = Message(
            "{name} {points}"
            if viewer is None or (place and count > 2)
            else "them {points}"
            if place
            else "you {points}",
            name=voice.subjects(position.sides[side]),
            points=position.totals[side],
        )
        yield Fact(score, is_stressed=True, name="score")
    if position.carried and not position.played_out:
        extra = Message("most cards: {points} extra, carried over", points=position.carried)
        yield Fact(extra, name="carried")


def _has_target(position: Position) -> bool:
    return bool(position.egyptian and position.target)


def _prompt(position: Position, moves: Sequence[CardMove], known: Known, voice: Voice) -> str:
    has_choice = any(move.verb == CHOOSE for move in moves)
    first = Message(
        "Play a card, and say what it takes if it has a choice." if has_choice else "Play a card."
    )
    if not position.floor:
        return sentences(first, Message("It will stay on the empty floor."))
    rule = Message(
        "It takes its own rank from the floor, and cards that add up to it."
        if position.egyptian
        else "It takes its own rank from the floor."
    )
    sweepers = [move.cards[0] for move in moves if sweeps(move.cards[0])]
    whole = Message("{cards} takes the whole floor.", cards=listed(sweepers, "or"))
    return sentences(first, rule, whole if sweepers else "")


def _seat_cards(position: Position, seat: int, hand: tuple[Face, ...]) -> SeatCards:
    won, basras = len(position.captured[seat]), position.basras[seat]
    note = Message(
        ("{won} won, {n} basra", "{won} won, {n} basras") if basras else "{won} won",
        won=won,
        n=basras,
    )
    return SeatCards(seat, hand, note, won=won)


def _centre(position: Position) -> tuple[Pile, ...]:
    floor = Pile(position.floor, Message("floor"), "floor", spread=True)
    return stock_pile(len(position.stock)), floor


def _choice(position: Position, move: CardMove, voice: Voice) -> CardChoice:
    [card], taken, is_basra = move.cards, move.targets, position.makes_basra(move)
    if not taken:
        summary = Message("Lay down {card}", card=card)
    elif len(taken) <= _MOST_ON_A_BUTTON:
        summary = Message(
            "Take {cards} with {card}: a basra" if is_basra else "Take {cards} with {card}",
            cards=spelled(taken),
            card=card,
        )
    else:
        summary = Message(
            ("Take {n} card with {card}: a basra", "Take {n} cards with {card}: a basra")
            if is_basra
            else ("Take {n} card with {card}", "Take {n} cards with {card}"),
            n=len(taken),
            card=card,
        )
    return move.offered(summary)


def _tally(position: Position, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    if not position.played_out:
        return
    for side, score in enumerate(position.deal_scores()):
        name, total = voice.subjects(position.sides[side]), position.totals[side]
        points = Message(("{name}: {n} point", "{name}: {n} points"), name=name, n=total)
        yield joined([points, Message(("{n} card", "{n} cards"), n=score.cards)], COMMA)
        earlier = [(Message("earlier deals"), total - score.points)] if position.deal > 1 else []
        if items := [*earlier, *score.items]:
            yield joined(["  ", joined(map(joined, items), COMMA)], "")
        if position.carried and side == position.most_cards:
            carried = Message(
                "Of the points for more cards, {points} were carried over from a tie.",
                points=position.carried,
            )
            yield joined(["  ", carried], "")
    at_stake = position.majority_bonus + position.carried
    if at_stake and position.most_cards is None and _has_another_deal(position):
        yield Message(
            (
                "Cards were level, so {n} point for most cards is carried over to the next deal.",
                "Cards were level, so {n} points for most cards are carried over to the next deal.",
            ),
            n=at_stake,
        )


def _has_another_deal(position: Position) -> bool:
    is_won = max(position.totals) >= position.target and position.verdict().winners
    return _has_target(position) and not is_won


PRESENTATION = Presentation(
    _facts, _prompt, _seat_cards, _centre, _choice, _tally, describe, describe_answer, GUIDE
)
