"""Mancala in a player's words: what a move would do, and what it did."""

from engines.mancala.rules import Sowing
from engines.scene import STORE, CupChoice, Spot, Terms
from engines.words import Message, Voice, sentences


def terms(*, lone_capture: bool) -> Terms:
    return {
        Message("sow"): Message(
            "To sow a cup is to drop its beads one by one round the board, into your own store "
            "but not the other."
        ),
        Message("store"): Message(
            "Beads in a store are safe, and the fuller store wins. A last bead in your own earns "
            "another go."
        ),
        Message("capture"): Message(
            "A last bead in an empty cup of your own goes to your store, with any beads in the "
            "cup opposite."
            if lone_capture
            else "A last bead in an empty cup of your own captures the beads opposite, if there "
            "are any, and goes with them to your store."
        ),
        Message("end"): Message(
            "The game ends when either row is empty. Each side then stores what it has left."
        ),
    }


def choice(origin: Spot, sowing: Sowing, voice: Voice) -> CupChoice:
    cup, captured = origin.cup, sowing.captured
    if sowing.swept:
        summary = Message("Sow cup {cup} and end the game", cup=cup)
        effect: str = Message("The game ends.")
    elif captured:
        summary = Message("Sow cup {cup} and capture {n}", cup=cup, n=captured)
        effect = Message("It captures {n}.", n=captured)
    elif sowing.goes_again:
        summary = Message("Sow cup {cup} and go again", cup=cup)
        effect = Message("It earns another go.")
    else:
        summary, effect = Message("Sow cup {cup}", cup=cup), ""
    return CupChoice(
        move=str(cup),
        spot=origin,
        summary=summary,
        caption=sentences(_drops(sowing, voice), effect),
        preview=sentences(_landing(cup, sowing, voice), effect if sowing.swept else ""),
        path=sowing.path,
        marked=frozenset(spot for spot in (sowing.path[-1], sowing.robbed) if spot),
    )


def _drops(sowing: Sowing, voice: Voice) -> str:
    (seat, last), beads = sowing.path[-1], len(sowing.path)
    if last == STORE:
        return voice.about(
            seat,
            ("Drops {n} bead, ending in your store.", "Drops {n} beads, ending in your store."),
            (
                "Drops {n} bead, ending in {name}'s store.",
                "Drops {n} beads, ending in {name}'s store.",
            ),
            n=beads,
        )
    return voice.about(
        seat,
        (
            "Drops {n} bead, ending in your cup {last}.",
            "Drops {n} beads, ending in your cup {last}.",
        ),
        (
            "Drops {n} bead, ending in {name}'s cup {last}.",
            "Drops {n} beads, ending in {name}'s cup {last}.",
        ),
        n=beads,
        last=last,
    )


def _landing(cup: int, sowing: Sowing, voice: Voice) -> str:
    seat, last = sowing.path[-1]
    if sowing.robbed:
        return voice.about(
            seat,
            "[{cup}] ends in your empty ({last}), capturing {rival}'s ({robbed}).",
            "[{cup}] ends in {name}'s empty ({last}), capturing {rival}'s ({robbed}).",
            cup=cup,
            last=last,
            rival=voice.names[sowing.robbed.seat],
            robbed=sowing.robbed.cup,
        )
    if sowing.captured:
        return voice.about(
            seat,
            "[{cup}] ends in your empty ({last}), and that bead is stored.",
            "[{cup}] ends in {name}'s empty ({last}), and that bead is stored.",
            cup=cup,
            last=last,
        )
    if sowing.goes_again:
        return voice.about(
            seat,
            "[{cup}] ends in your store: go again.",
            "[{cup}] ends in {name}'s store: go again.",
            cup=cup,
        )
    if last == STORE:
        return voice.about(
            seat, "[{cup}] ends in your store.", "[{cup}] ends in {name}'s store.", cup=cup
        )
    return voice.about(
        seat,
        "[{cup}] ends in your ({last}).",
        "[{cup}] ends in {name}'s ({last}).",
        cup=cup,
        last=last,
    )


def report(origin: Spot, sowing: Sowing, voice: Voice) -> str:
    leftovers = (
        voice.about(
            seat,
            ("You stored the {n} bead left.", "You stored the {n} beads left."),
            ("{name} stored the {n} bead left.", "{name} stored the {n} beads left."),
            n=beads,
        )
        for seat, beads in enumerate(sowing.swept or ())
        if beads
    )
    return sentences(_sown(origin, sowing, voice), *leftovers)


def _sown(origin: Spot, sowing: Sowing, voice: Voice) -> str:
    (seat, cup), (owner, last) = origin, sowing.path[-1]
    rival, is_against_you = voice.names[1 - seat], voice.you == 1 - seat
    if sowing.robbed:
        return voice.about(
            seat,
            (
                "You sowed cup {cup} and captured {rival}'s {robbed}: {n} bead.",
                "You sowed cup {cup} and captured {rival}'s {robbed}: {n} beads.",
            ),
            (
                "{name} sowed cup {cup} and captured your {robbed}: {n} bead.",
                "{name} sowed cup {cup} and captured your {robbed}: {n} beads.",
            )
            if is_against_you
            else (
                "{name} sowed cup {cup} and captured {rival}'s {robbed}: {n} bead.",
                "{name} sowed cup {cup} and captured {rival}'s {robbed}: {n} beads.",
            ),
            cup=cup,
            rival=rival,
            robbed=sowing.robbed.cup,
            n=sowing.captured,
        )
    if sowing.captured:
        return voice.about(
            seat,
            "You sowed cup {cup} and stored its last bead from empty cup {last}.",
            "{name} sowed cup {cup} and stored its last bead from empty cup {last}.",
            cup=cup,
            last=last,
        )
    if sowing.goes_again:
        return voice.about(
            seat,
            "You sowed cup {cup} into the store: another go.",
            "{name} sowed cup {cup} into the store: another go.",
            cup=cup,
        )
    if last == STORE:
        return voice.about(
            seat,
            "You sowed cup {cup} into the store.",
            "{name} sowed cup {cup} into the store.",
            cup=cup,
        )
    if owner == seat:
        return voice.about(
            seat,
            "You sowed cup {cup}, ending in your {last}.",
            "{name} sowed cup {cup}, ending in their own {last}.",
            cup=cup,
            last=last,
        )
    return voice.about(
        seat,
        "You sowed cup {cup}, ending in {rival}'s {last}.",
        "{name} sowed cup {cup}, ending in your {last}."
        if is_against_you
        else "{name} sowed cup {cup}, ending in {rival}'s {last}.",
        cup=cup,
        rival=rival,
        last=last,
    )
