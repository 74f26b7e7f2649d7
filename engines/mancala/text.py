"""Mancala in a player's words: the rules, what a move would do, and what it did."""


from engines.game import Setup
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

    summary = f"sows {origin.cup}"
    if sowing.swept:
        summary += " and ends the game"
    elif sowing.captured:
        summary += f" and captures {sowing.captured}"
    elif sowing.goes_again:
        summary += " and goes again"

    return CupChoice(
        move=str(origin.cup),
        spot=origin,
        summary=summary,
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


def rules_text(setup: Setup) -> str:
    cups, beads = counted(setup.rules["cups"], "cup"), counted(setup.rules["beads"], "bead")
    if_nothing = (
        "It goes to your store even if the opposite cup is empty."
        if setup.variant == "house"
        else "If the opposite cup is empty there is no capture, and your bead stays."
    )
    return "\n".join(
        [
            f"Two players each have {cups} of {beads}, and a store. "
            "Whoever ends with more beads in their store wins.",
            "",
            "On your turn, pick up all the beads in one of your cups and sow them, one in each "
            "cup that follows. Sow your own store as you pass it, but skip your opponent's. "
            "Your highest cup is the one next to your store. If you go all the way round, the "
            "cup that you emptied is sown too.",
            "",
            "- If the last bead falls in your store, you move again.",
            "- If the last bead falls in an empty cup of yours, you capture: that bead and all "
            f"those in the cup opposite go to your store. {if_nothing}",
            "- When either side's cups are all empty the game ends, and each player stores the "
            "beads left on their own side.",
            "",
            "To move, type the number of a cup, such as 1.",
        ]
    )
