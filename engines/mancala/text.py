"""Mancala in a player's words: what a move would do, and what it did."""

from engines.mancala.rules import Sowing
from engines.scene import STORE, CupChoice, Spot
from engines.words import Voice, counted


def choice(origin: Spot, sowing: Sowing, voice: Voice) -> CupChoice:
    last = sowing.path[-1]
    owner = voice.whose(last.seat)
    if sowing.robbed:
        victim = f"{voice.whose(sowing.robbed.seat)} ({sowing.robbed.cup})"
        ending = f"{owner} empty ({last.cup}), capturing {victim}"
    elif sowing.captured:
        ending = f"{owner} empty ({last.cup}), and that bead is stored"
    elif last.cup == STORE:
        ending = f"{owner} store" + (": go again" if sowing.goes_again else "")
    else:
        ending = f"{owner} ({last.cup})"

    drops = f"Drops {counted(len(sowing.path), 'bead')}, ending in {owner} "
    drops += "store" if last.cup == STORE else f"cup {last.cup}"
    if sowing.swept:
        effect = " and ends the game"
    elif sowing.captured:
        effect = f" and captures {sowing.captured}"
    else:
        effect = " and goes again" if sowing.goes_again else ""

    return CupChoice(
        move=str(origin.cup),
        spot=origin,
        summary=f"sows {origin.cup}{effect}",
        caption=f"{drops}{',' if effect else ''}{effect}.",
        preview=f"[{origin.cup}] ends in {ending}." + (" The game ends." if sowing.swept else ""),
        path=sowing.path,
        marked=frozenset(spot for spot in (last, sowing.robbed) if spot),
    )


def report(origin: Spot, sowing: Sowing, voice: Voice) -> str:
    last = sowing.path[-1]
    words = f"{voice.subject(origin.seat)} sowed cup {origin.cup}"
    if sowing.robbed:
        victim = f"{voice.whose(sowing.robbed.seat)} {sowing.robbed.cup}"
        words += f" and captured {victim}: {counted(sowing.captured, 'bead')}."
    elif sowing.captured:
        words += f" and stored its last bead from empty cup {last.cup}."
    elif last.cup == STORE:
        words += " into the store" + (": another go." if sowing.goes_again else ".")
    else:
        own = last.seat == origin.seat != voice.you
        words += f", ending in {'their own' if own else voice.whose(last.seat)} {last.cup}."
    for seat, beads in enumerate(sowing.swept or ()):
        if beads:
            words += f" {voice.subject(seat)} stored the {counted(beads, 'bead')} left."
    return words
