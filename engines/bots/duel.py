"""One whole game among bots, with no table."""

from collections.abc import Callable, Sequence
from random import Random

from engines.cards import Showdown
from engines.game import Bot, Game, Outcome, PastMove, ShouldStop, Sight
from engines.ledger import BrokenGame, Ledger
from engines.plain_deck import PlainDeck
from engines.setup import Setup


def play_game(
    game: Game,
    setup: Setup,
    bots: Sequence[Bot],
    seed: str,
    timer: Callable[[], ShouldStop],
    deck: PlainDeck | None = None,
) -> Outcome:
    """The same seed gives the same shuffles, whoever sits where. `timer` starts a move's clock.

    Raises BrokenGame.
    """
    state, deck = game.start(setup, 0), deck or PlainDeck(Random(f"deck {seed}"))
    pack, rng = game.pack(setup), Random(f"bots {seed}")
    past: list[PastMove] = []
    ledger = Ledger()
    while not state.outcome:
        if request := state.request:
            if objection := ledger.objection(game, setup, state):
                raise BrokenGame(objection)
            ledger = ledger.after(request)
            past = [] if isinstance(request, Showdown) else past
            state = state.answered(deck.answer(request))
            continue
        seat = min(state.to_move)
        if state.awaits_automatic:
            move = state.automatic(seat, deck.known(seat))
        else:
            move = bots[seat](Sight(state, seat, deck.known(seat), past, pack), rng, timer())
            state.check(seat, move, deck.cards)
        if pack:
            past.append(PastMove(state, seat, state.logged_form(move)[0]))
            ledger = ledger.opening(slot for _, slot in move.held)
        state = state.apply(seat, move)
    return state.outcome
