"""Mancala's lessons."""

from engines.lessons import BASIL, LEARNER, REAL_GAME, Lesson, Step, script
from engines.scene import STORE, Spot
from engines.words import Message


def _yours(*cups: int) -> tuple[Spot, ...]:
    return tuple(Spot(LEARNER, cup) for cup in cups)


def _theirs(*cups: int) -> tuple[Spot, ...]:
    return tuple(Spot(1, cup) for cup in cups)


_NOT_THE_STORE = Message("That does not end in your store. Count one place for each bead.")

_SOWING = Lesson(
    Message("sowing"),
    (
        Step(
            Message(
                "You win by gathering more beads than your opponent. The six cups on your side "
                "are yours, and you gather beads in the store at their end."
            ),
            at=_yours(STORE),
        ),
        Step(
            Message(
                "On your turn you sow: you empty one of your cups, "
                "and drop one bead in each cup that follows. Sow cup 1."
            ),
            ("1",),
            miss=Message("Start with cup 1, so that all its beads stay on your side."),
            at=_yours(1),
        ),
        Step(
            Message(
                "Its four beads fell in cups 2, 3, 4 and 5. Now {name} sows in the same way.",
                name=BASIL,
            ),
            replies=("2",),
            at=_yours(2, 3, 4, 5),
        ),
        Step(
            Message(
                "After cup 6, sowing drops a bead in your store and goes on along the other side. "
                "Sow a cup that reaches the other side."
            ),
            ("6", "5", "4", "3"),
            miss=Message("Those beads stop at your store. Choose a cup that is nearer to it."),
            at=_yours(STORE),
        ),
        Step(
            Message(
                "A bead in your store is yours for good. "
                "If your sowing gets as far as your opponent's store, it skips that one."
            ),
            at=_yours(STORE) + _theirs(STORE),
        ),
    ),
)

_ANOTHER_GO = Lesson(
    Message("another go"),
    (
        Step(
            Message(
                "If your last bead falls in your store, you get another go. "
                "Sow the cup whose four beads end exactly there."
            ),
            ("3",),
            miss=_NOT_THE_STORE,
            at=_yours(STORE),
        ),
        Step(
            Message("It is still your turn. Sow cup 6, which stores another bead."),
            ("6",),
            miss=Message("Sow cup 6 this time. An empty cup there will soon be of use."),
            replies=script("2, 3"),
            at=_yours(6),
        ),
        Step(
            Message(
                "{name} gets another go too, and some beads reach your side. "
                "Find the cup that now ends in your store.",
                name=BASIL,
            ),
            ("2",),
            miss=_NOT_THE_STORE,
            at=_yours(STORE),
        ),
        Step(Message("You can go again as often as this happens, so look for it on every turn.")),
    ),
)

_CAPTURING = Lesson(
    Message("capturing"),
    (
        Step(
            Message(
                "If your last bead falls in an empty cup of yours, you capture the beads opposite. "
                "Sow the cup that ends in your empty cup 6."
            ),
            ("1",),
            miss=Message("That does not end in cup 6. Count one place for each bead."),
            misses={"2": Message("That goes one past cup 6. It earns a go, but captures nothing.")},
            at=_yours(6) + _theirs(1),
        ),
        Step(
            Message(
                "Your last bead and the five opposite went to your store. "
                "A last bead in an empty cup of yours is stored even if the cup opposite is empty."
            ),
            at=_yours(STORE),
        ),
    ),
    before=script("3, 6, 2, 3"),
)

_DEFENDING = Lesson(
    Message("keeping beads safe"),
    (
        Step(
            Message(
                "{name} can capture too, by sowing one bead from cup 5 into the empty cup 6. "
                "Sow the cup of yours that is in danger.",
                name=BASIL,
            ),
            ("1",),
            miss=Message("That leaves the beads in your cup 1, which is opposite the empty cup."),
            at=_theirs(5, 6),
        ),
        Step(
            Message(
                "Those six beads are out of reach. "
                "Before each move, see which of your cups face an empty one."
            ),
            at=_yours(1),
        ),
    ),
    before=script("4, 5, 2, 6, 6"),
)

_THE_END = Lesson(
    Message("the end"),
    (
        Step(
            Message(
                "The game ends when either side's cups are all empty. "
                "You can store all three of your beads: sow the cup that must go first."
            ),
            ("6",),
            miss=Message("That puts a second bead in cup 6, and one would go past your store."),
            at=_yours(5, 6),
        ),
        Step(Message("You have another go. Sow cup 5."), ("5",), at=_yours(5)),
        Step(Message("Sow your last bead, and the game ends."), ("6",), at=_yours(6)),
        Step(
            Message(
                "Beads that are left go to the store on their own side, so {name} gets six more. "
                "You still have more, and win 25 to 23.",
                name=BASIL,
            ),
            at=_yours(STORE) + _theirs(STORE),
        ),
        Step(
            Message(
                "Most people play the {variant} variant, which differs in one rule. "
                "If the cup opposite is empty, there is no capture and your last bead stays.",
                variant="kalah",
            )
        ),
        REAL_GAME,
    ),
    before=script(
        "1, 6, 2, 4, 6, 1, 3, 1, 2, 3, 5, 4, 4, 5, 1, 3, 4, 6",
        "2, 1, 3, 1, 6, 2, 2, 1, 4, 4, 5, 5, 1, 6, 1, 3, 4, 2",
    ),
)

LESSONS = (_SOWING, _ANOTHER_GO, _CAPTURING, _DEFENDING, _THE_END)
