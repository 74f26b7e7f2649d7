"""Solving Durak once two seats are left with no stock. Sets of cards are bits of an integer.

Some moves are left out, because with every card known another is always as good: cards are thrown
in one at a time, attacks are beaten lowest first, and a defender who will take does so at once.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations

from engines.bots.endings import Proof, Steps
from engines.cardgame.moves import CardMove
from engines.cards import PACK, Card, Known
from engines.durak.rules import IDLE_LIMIT, PASS, Position

_BITS = {card: 1 << index for index, card in enumerate(PACK)}
_CLUBS = sum(bit for card, bit in _BITS.items() if card.suit == "C")
_POSITIONS_A_SLICE = 2500
_PATIENCES = (5, 12, IDLE_LIMIT)
"""Deflecting can hand cards to and fro, so wins with few idle bouts are looked for first."""

Bout = tuple[int, int, int, int, int, bool, int]
"""The attacking seat, its cards, the defender's, the table's and the unbeaten; whether they are
being taken; and the most attacks allowed."""


class _Pause(Exception):
    """A slice is over. What was learnt is kept, so starting again costs little."""


def solve(position: Position, seat: int, cards: Known, moves: Sequence[CardMove]) -> Steps | None:
    if position.stock or position.call or len(position.still_in) != 2:
        return None
    return _steps(position, seat, cards, moves)


def _steps(position: Position, seat: int, cards: Known, moves: Sequence[CardMove]) -> Steps:
    [rival] = set(position.still_in) - {seat}
    provers = {1.0: _Prover(position, seat), 0.0: _Prover(position, rival)}
    left = list(moves)
    with suppress(RecursionError):  # A very long dance is left unsolved.
        for patience in _PATIENCES if position.rules.deflecting else [IDLE_LIMIT]:
            for move in list(left):
                bout, is_draw = _bout(position.played(seat, move), cards), True
                for chance, prover in provers.items():
                    while (wins := prover.attempt(bout, move.verb == PASS, patience)) is None:
                        yield None
                    is_draw = is_draw and not wins and prover.is_sure
                    if wins:
                        left.remove(move)
                        yield move, Proof(chance)
                        break
                if is_draw:
                    left.remove(move)
                    yield move, Proof(0.5)


def _bout(position: Position, cards: Known) -> Bout:
    attacking, defending = (
        _bits(cards[slot] for slot in position.hands[seat])
        for seat in (position.attacker, position.defender)
    )
    table, most = _bits(held.card for held in position.on_table), position.most_attacks or len(PACK)
    return (
        position.attacker,
        attacking,
        defending,
        table,
        _bits(position.unbeaten),
        position.taking,
        most,
    )


def _bits(cards: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in cards)


def _of_those_ranks(cards: int) -> int:
    return ((cards | cards >> 1 | cards >> 2 | cards >> 3) & _CLUBS) * 15


class _Prover:
    """Finds whether one seat can make the other the fool."""

    def __init__(self, position: Position, seat: int) -> None:
        self._seat, self._both = seat, sum(position.still_in)
        self._deflecting = position.rules.deflecting
        self._most = position.rules.most_attacks or len(PACK)
        self._idle_left = IDLE_LIMIT - position.idle_bouts
        self._trumps = _bits(filter(position.is_trump, PACK))
        self._beaters = {
            _BITS[attack]: _bits(card for card in PACK if position.beats(card, attack))
            for attack in position.rules.pack
        }
        self._won: dict[Bout, int] = {}
        """With the fewest idle bouts to spare that have been enough."""
        self._hopeless: set[Bout] = set()
        self._not_yet: dict[Bout, int] = {}
        """With the most idle bouts that have been too few."""
        self._patience = self._visited = self._doubts = 0

    @property
    def is_sure(self) -> bool:
        """Whether more patience could not have helped the last attempt."""
        return not self._doubts or self._patience == IDLE_LIMIT

    def attempt(self, bout: Bout, is_over: bool, patience: int) -> bool | None:
        """None if the slice ended first."""
        if patience != self._patience:
            self._patience, self._not_yet = patience, {}
        self._doubts, spare = 0, min(patience, self._idle_left)
        try:
            return self._wins_after(bout, spare) if is_over else self._wins(bout, spare)
        except _Pause:
            return None

    def _wins(self, bout: Bout, spare: int) -> bool:
        attacker, attacking, defending, table, unbeaten, taking, most = bout
        owed = unbeaten.bit_count()
        room = min(defending.bit_count() - owed, most - (table.bit_count() + owed) // 2)
        is_defence = bool(unbeaten) and not taking
        throws = attacking & _of_those_ranks(table) if room > 0 else 0
        if table and not (is_defence or throws):
            return self._wins_after(bout, spare)
        if spare >= self._won.get(bout, IDLE_LIMIT + 1):
            return True
        if bout in self._hopeless:
            return False
        if spare <= self._not_yet.get(bout, 0):
            self._doubts += 1
            return False
        self._visited += 1
        if not self._visited % _POSITIONS_A_SLICE:
            raise _Pause

        is_own, doubts = (attacker == self._seat) != is_defence, self._doubts
        if is_defence:
            nexts = self._defences(bout)
        else:
            plays = self._each(throws) if table else self._leads(attacking, room)
            nexts = (
                (attacker, attacking ^ p, defending, table | p, unbeaten | p, taking, most)
                for p in plays
            )
        wins = not is_own
        for after in nexts:
            before = self._doubts
            if self._wins(after, spare) == is_own:
                wins = is_own
                if not is_own and self._doubts == before:
                    self._doubts = doubts  # One sure answer is enough.
                break
        else:
            if table and not is_defence and self._wins_after(bout, spare) == is_own:
                wins = is_own
        if wins:
            self._won[bout], self._doubts = spare, doubts
        elif self._doubts == doubts:
            self._hopeless.add(bout)
        else:
            self._not_yet[bout] = spare
        return wins

    def _wins_after(self, bout: Bout, spare: int) -> bool:
        attacker, attacking, defending, table, _, taking, most = bout
        if taking:
            defending, spare = defending | table, spare - 1
        else:
            attacker, attacking, defending = self._both - attacker, defending, attacking
            most, spare = self._most, self._patience
        if not (attacking and defending):
            return bool(attacking or defending) and (attacker == self._seat) == (not attacking)
        if not spare:
            self._doubts += 1
            return False
        return self._wins((attacker, attacking, defending, 0, 0, False, most), spare)

    def _defences(self, bout: Bout) -> Iterator[Bout]:
        attacker, attacking, defending, table, unbeaten, _, most = bout
        if self._deflecting and table == unbeaten:
            room, seat = min(attacking.bit_count(), most) - table.bit_count(), self._both - attacker
            for cards in self._sets(defending & _of_those_ranks(table), room):
                yield seat, defending ^ cards, attacking, table | cards, table | cards, False, most
        attack = unbeaten & -unbeaten
        rest = unbeaten ^ attack
        for card in self._each(defending & self._beaters[attack]):
            yield attacker, attacking, defending ^ card, table | card, rest, False, most
        yield attacker, attacking, defending, table, unbeaten, True, most

    def _leads(self, hand: int, most: int) -> Iterator[int]:
        """Several at once matter only as a way to stop a deflection."""
        yield from self._each(hand)
        while hand and self._deflecting:
            rank = hand & _of_those_ranks(hand & -hand)
            hand ^= rank
            if rank & (rank - 1):
                yield from self._sets(rank, most, least=2)

    def _sets(self, cards: int, most: int, least: int = 1) -> list[int]:
        each = self._each(cards)
        sizes = range(least, min(most, len(each)) + 1)
        return [sum(some) for size in sizes for some in combinations(each, size)]

    def _each(self, cards: int) -> list[int]:
        """The cheapest first."""
        each = []
        for part in (cards & ~self._trumps, cards & self._trumps):
            while part:
                each.append(lowest := part & -part)
                part ^= lowest
        return each
