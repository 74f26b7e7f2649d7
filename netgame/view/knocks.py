"""What the host's screens say of a knock, and what the guest who is waiting is told."""

from msgspec import Struct

from engines.cards import CARDS
from engines.words import Message, joined, sentences
from protocol.node.effects import Knocked, KnockEnded, Knocking

HOW_TO_STOP = Message("Type `quit` to stop waiting.")


class Knock(Struct, frozen=True):
    id: int
    name: str
    wordings: tuple[str, ...]
    """The question, in fewer and fewer words. Each of them keeps the cards."""
    yes_label: str
    typing: str


class Arrival(Struct, frozen=True):
    """This guest is waiting to be let in."""

    host_name: str
    code: tuple[str, ...]
    text: str


def shown(knock: Knocked) -> Knock:
    is_newcomer, cards = knock.what == "admit", _cards(knock.code)
    full: str = Message(
        (
            "{name} ({address}) was removed, and asks to come back."
            if knock.device
            else "{name} ({address}) wants to join."
        )
        if is_newcomer
        else "A browser ({address}) asks for {name}'s place."
        if knock.device
        else "Someone ({address}) asks for {name}'s place.",
        name=knock.name,
        address=knock.address,
    )
    short: str = Message(
        "{name} knocks" if is_newcomer else "Is this {name} again?", name=knock.name
    )
    shows = Message("Their screen shows {cards}.", cards=cards) if cards else ""
    if knock.has_lost_hand:
        full = sentences(full, Message("Their hand is lost: it stayed with the old host."))
        short = sentences(short, Message("Their hand is lost."))
    wordings = (
        sentences(full, shows),
        sentences(full, Message("Cards: {cards}.", cards=cards) if cards else ""),
        sentences(short, cards),
    )
    typing = Message(
        "Type `yes {id}` to let them in, or `no {id}`."
        if is_newcomer
        else "Type `yes {id}` to give it, or `no {id}`.",
        id=knock.id,
    )
    label = Message("Let in" if is_newcomer else "Give it")
    return Knock(knock.id, knock.name, wordings, label, typing)


def _cards(code: tuple[str, ...]) -> str:
    return joined(CARDS[card] for card in code)


def outcome(ended: KnockEnded) -> str:
    return Message(
        "{name} ({address}) was let in."
        if ended.accepted
        else "{name} ({address}) was not let in.",
        name=ended.knock.name,
        address=ended.knock.address,
    )


def arrival(knocking: Knocking) -> Arrival:
    text = Message(
        "Waiting for {name} to let you in. Both screens should show {cards}.",
        name=knocking.host_name,
        cards=_cards(knocking.code),
    )
    return Arrival(knocking.host_name, knocking.code, text)
