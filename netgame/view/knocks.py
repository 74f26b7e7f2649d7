"""What the host's screens say of a knock, and what the guest who is waiting is told."""

from protocol.node.effects import Knocked, KnockEnded, Knocking


def question(knock: Knocked) -> str:
    return wordings(knock)[0]


def wordings(knock: Knocked) -> list[str]:
    """The same question in fewer and fewer words. Each of them keeps the cards."""
    name, address, cards = knock.name, knock.address, " ".join(knock.code)
    if knock.what == "admit":
        deed = "was removed, and asks to come back" if knock.device else "wants to join"
        full, short = f"{name} ({address}) {deed}", f"{name} knocks"
    else:
        who = "A browser" if knock.device else "Someone"
        full, short = f"{who} ({address}) asks for {name}'s place", f"Is this {name} again?"
    if not cards:
        return [f"{full}.", short]
    return [f"{full}. Their screen shows {cards}.", f"{full}, showing {cards}.", f"{short} {cards}"]


def yes_label(knock: Knocked) -> str:
    return "Let in" if knock.what == "admit" else "Give it"


def typing(knock: Knocked) -> str:
    deed = "let them in" if knock.what == "admit" else "give it"
    return f"Type yes {knock.id} to {deed}, or no {knock.id}."


def outcome(ended: KnockEnded) -> str:
    knock = ended.knock
    return f"{knock.name} ({knock.address}) was {'' if ended.accepted else 'not '}let in."


def waiting(knocking: Knocking) -> str:
    cards = " ".join(knocking.code)
    return f"Waiting for {knocking.host_name} to let you in. Their screen shows {cards}."
