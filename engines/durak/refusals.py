"""Why a move is not allowed, in a player's words. Only a `lack` rests on hidden cards."""

from engines.cardgame.moves import CardMove, Verb
from engines.cards import ACE, RANK_NAMES, SUIT_NAMES, Card, Known
from engines.durak.rules import ATTACK, BEAT, DEFLECT, LACK, PASS, SHOW, TAKE, Position, TrumpCall
from engines.game import IllegalMove
from engines.words import article, counted, listed


def check_turn(state: Position, seat: int, verb: Verb) -> None:
    """Refuse a kind of move that the seat cannot make now, whatever its cards."""
    state.require_playing()
    if state.call:
        if seat != state.call.seat or verb not in (SHOW, LACK):
            raise IllegalMove("It is not your turn yet: wait for the lowest trump to be found.")
    elif verb in (SHOW, LACK):
        raise IllegalMove("Trumps are called only before the first bout.")
    elif seat in state.out:
        raise IllegalMove("You are out, so you have no more turns. Wait for the game to end.")
    elif verb == DEFLECT and not state.rules.deflecting:
        raise IllegalMove(f"There is no deflecting in {state.variant}: a defender beats or takes.")
    elif not state.table:
        if seat != state.attacker:
            raise IllegalMove("It is not your turn: wait for the attacker to open the bout.")
        if verb != ATTACK:
            raise IllegalMove("You must open the bout: attack with one or more cards of one rank.")
    elif seat == state.defender:
        _check_defenders_turn(state, verb)
    else:
        _check_throwers_turn(state, seat, verb)


def _check_defenders_turn(state: Position, verb: Verb) -> None:
    if not state.defending:
        why = "you are taking" if state.taking else "everything is beaten"
        raise IllegalMove(f"It is not your turn: {why}. Wait for the others to throw in or pass.")
    if verb not in (BEAT, DEFLECT, TAKE):
        raise IllegalMove(f"The defender cannot {verb.name}. {_ways_out(state)}")
    if verb == DEFLECT and not state.may_deflect:
        raise IllegalMove(f"It is too late to deflect once a card is beaten. {_ways_out(state)}")


def _check_throwers_turn(state: Position, seat: int, verb: Verb) -> None:
    if state.are_partners(seat, state.defender):
        raise IllegalMove("Your partner is defending, and only the other side can throw in. Wait.")
    if not state.hands[seat]:
        raise IllegalMove("It is not your turn: you have no cards. Wait for the bout to end.")
    if seat in state.passed:
        until = "the next bout" if state.taking else "the defender to beat another card or take"
        raise IllegalMove(f"It is not your turn: you have passed. Wait for {until}.")
    if verb not in (ATTACK, PASS):
        otherwise = "wait" if state.defending else "pass"
        raise IllegalMove(f"Only the defender can {verb.name}. Throw in or {otherwise}.")
    if verb == PASS and state.defending:
        raise IllegalMove("It is the defender's turn: pass once they have beaten all or taken.")


def check_cards(state: Position, seat: int, move: CardMove, known: Known) -> None:
    """Refuse the cards of a move whose turn it is, and whose cards are the seat's own."""
    if state.call:
        _check_answer(state, state.call, move, known)
    elif move.verb == ATTACK:
        _check_attack(state, move.cards)
    elif move.verb == BEAT:
        _check_beat(state, move)
    elif move.verb == DEFLECT:
        _check_deflect(state, move.cards)


def _check_answer(state: Position, call: TrumpCall, move: CardMove, known: Known) -> None:
    if move.cards + move.targets != (call.card,):
        raise IllegalMove(f"The trump being called is {call.card}. Answer for that card.")
    hand = state.held(state.hands[call.seat], known)
    if move.verb == LACK and any(held.card == call.card for held in hand):
        raise IllegalMove(f"You hold {call.card}, so you must show it.")


def _check_attack(state: Position, cards: tuple[Card, ...]) -> None:
    if not cards:
        raise IllegalMove("Name the cards to attack with, as in attack 7C 7H.")
    if len({card.rank for card in cards}) > 1:
        raise IllegalMove(f"{listed(cards)} differ in rank: attack with one rank at a time.")
    ranks = sorted({held.card.rank for held in state.on_table})
    if ranks and cards[0].rank not in ranks:
        wanted = listed((article(RANK_NAMES[rank]) for rank in ranks), "or")
        raise IllegalMove(f"{cards[0]} matches no rank on the table: throw in {wanted}.")
    cap = state.cap(state.defender)
    if len(cards) > cap:
        if len(state.table) + cap == state.most_attacks:
            until = "" if state.most_attacks == state.rules.most_attacks else " until a discard"
            why = f"A bout has at most {state.most_attacks} attack cards{until}"
        else:
            why = f"The defender holds {counted(len(state.hands[state.defender]), 'card')}"
            why += f" and already faces {len(state.unbeaten)}" if state.unbeaten else ""
        step = f"play at most {counted(cap, 'card')}" if cap else "no more can be thrown in"
        raise IllegalMove(f"{why}: {step}.")


def _check_beat(state: Position, move: CardMove) -> None:
    if len(move.held) != 1 or len(move.targets) != 1:
        raise IllegalMove("Beat one card at a time, and name both, as in beat 7H with 9H.")
    [card], [attack] = move.cards, move.targets
    if attack not in state.unbeaten:
        raise not_to_beat(state, str(attack))
    if not state.beats(card, attack):
        assert state.trump
        wanted = [f"a higher {SUIT_NAMES[attack.suit]}"] if attack.rank < ACE else []
        if not state.is_trump(attack):
            wanted.append(article(SUIT_NAMES[state.trump.suit]))
        step = f"play {listed(wanted, 'or')}" if wanted else "nothing beats the ace of trumps"
        raise IllegalMove(f"{card} does not beat {attack}: {step}.")


def _check_deflect(state: Position, cards: tuple[Card, ...]) -> None:
    rank = state.table[0].attack.card.rank
    if {card.rank for card in cards} != {rank}:
        raise IllegalMove(f"Deflect with the attack's rank only: add {article(RANK_NAMES[rank])}.")
    following = state.next_foe(state.defender)
    cap = state.cap(following)
    if len(cards) > cap:
        holds = counted(len(state.hands[following]), "card")
        step = f"Deflect with at most {counted(cap, 'card')}." if cap > 0 else _ways_out(state)
        faced = len(state.table) + len(cards)
        raise IllegalMove(f"The next player holds {holds}, too few to face {faced}. {step}")


def not_to_beat(state: Position, named: str) -> IllegalMove:
    return IllegalMove(f"There is no {named} to beat. {_ways_out(state)}")


def _ways_out(state: Position) -> str:
    return f"Beat {listed(state.unbeaten)}, or take."
