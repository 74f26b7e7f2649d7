"""What happened in a game of Durak, in a player's words."""

from engines.cardgame.moves import CardMove
from engines.cardgame.names import SUIT_NAMES
from engines.cards import Known, Showdown, Turn
from engines.durak.rules import ATTACK, BEAT, DEFLECT, IDLE_LIMIT, SHOW, TAKE, Position
from engines.words import Message, Voice, sentences, spelled


def describe(position: Position, seat: int, move: CardMove, voice: Voice) -> str:
    if move.verb == SHOW:
        return voice.about(
            seat,
            "You showed {card}, the lowest trump, and will attack first.",
            "{name} showed {card}, the lowest trump, and will attack first.",
            card=move.cards[0],
        )
    if position.call:
        if position.apply(seat, move).call:
            return ""
        return voice.about(
            position.attacker,
            "Nobody was dealt a trump, so you will attack first.",
            "Nobody was dealt a trump, so {name} will attack first.",
        )
    after = position.played(seat, move)
    if not after.bout_is_over:
        return _move(after, seat, move, voice)
    return sentences(
        "" if move.verb == TAKE else _move(after, seat, move, voice), _bout_end(after, voice)
    )


def _move(after: Position, seat: int, move: CardMove, voice: Voice) -> str:
    cards = spelled(move.cards)
    defender, is_against_you = voice.names[after.defender], after.defender == voice.you
    if move.verb == ATTACK and len(after.table) > len(move.held):
        return voice.about(seat, "You threw in {cards}.", "{name} threw in {cards}.", cards=cards)
    if move.verb == ATTACK:
        return voice.about(
            seat,
            "You attacked {defender} with {cards}.",
            "{name} attacked you with {cards}."
            if is_against_you
            else "{name} attacked {defender} with {cards}.",
            defender=defender,
            cards=cards,
        )
    if move.verb == DEFLECT:
        return voice.about(
            seat,
            "You deflected to {defender} with {cards}.",
            "{name} deflected to you with {cards}."
            if is_against_you
            else "{name} deflected to {defender} with {cards}.",
            defender=defender,
            cards=cards,
        )
    if move.verb == BEAT:
        return voice.about(
            seat,
            "You beat {attack} with {card}.",
            "{name} beat {attack} with {card}.",
            attack=move.targets[0],
            card=cards,
        )
    if move.verb == TAKE:
        return voice.about(seat, "You chose to take.", "{name} chose to take.")
    return voice.about(seat, "You passed.", "{name} passed.")


def _bout_end(position: Position, voice: Voice) -> str:
    after, count = position.cleared(), len(position.on_table)
    if position.taking:
        said = [
            voice.about(
                position.defender,
                ("You took {n} card.", "You took {n} cards."),
                ("{name} took {n} card.", "{name} took {n} cards."),
                n=count,
            )
        ]
    else:
        said = [Message(("{n} card was discarded.", "{n} cards were discarded."), n=count)]
    if position.stock and not after.stock:
        said.append(Message("The stock ran out."))
    if out := sorted(after.last_out):
        said.append(voice.about(out, "You went out.", ("{name} went out.", "{name} went out.")))
    return sentences(*said)


def describe_answer(position: Position, cards: Known, voice: Voice) -> str:
    match position.request:
        case Turn((bottom,)):
            card, suit = cards[bottom], SUIT_NAMES[cards[bottom].suit].plural
            if any(position.hands):
                return Message("The bottom card, {card}, made {suit} trumps.", card=card, suit=suit)
            return voice.about(
                (position.attacker - 1) % position.players,
                "The last card, your {card}, made {suit} trumps.",
                "The last card, {name}'s {card}, made {suit} trumps.",
                card=card,
                suit=suit,
            )
        case Showdown():
            return ending(position, voice)
    return ""


def ending(position: Position, voice: Voice) -> str:
    left = sum(map(len, position.hands))
    match position.still_in:
        case _ if position.rules.teams and len(position.sides_in) == 1:
            return Message(
                (
                    "{names} ended as the fools, with {n} card left.",
                    "{names} ended as the fools, with {n} cards left.",
                ),
                names=voice.subjects(position.sides_in[0]),
                n=left,
            )
        case []:
            return Message("The last players went out together: no fool.")
        case [fool]:
            return voice.about(
                fool,
                (
                    "You ended as the fool, with {n} card left.",
                    "You ended as the fool, with {n} cards left.",
                ),
                (
                    "{name} ended as the fool, with {n} card left.",
                    "{name} ended as the fool, with {n} cards left.",
                ),
                n=left,
            )
    return Message(
        "{bouts} bouts passed with no card discarded or drawn: no fool.", bouts=IDLE_LIMIT
    )


def result_text(position: Position, voice: Voice) -> str:
    outcome = position.verdict()
    if outcome.losers:
        return voice.about(
            outcome.losers, "You are the fool.", ("{name} is the fool.", "{name} are the fools.")
        )
    drawn = voice.subjects(s for s in range(position.players) if s not in outcome.winners)
    return Message("Nobody is the fool. {names} drew.", names=drawn)
