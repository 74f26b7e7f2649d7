"""What a scene says of its tricks and its score sheet, and how to put those into words."""

from collections.abc import Iterable

from engines.scene import CardTable, Scene, ScoreSheet, Trick
from engines.words import COMMA, Message, Voice, joined, sentences


def trick_in(scene: Scene) -> Trick | None:
    return scene.layout.trick if isinstance(scene.layout, CardTable) else None


def has_tricks(scene: Scene) -> bool:
    return trick_in(scene) is not None


def sheet_in(scene: Scene) -> ScoreSheet | None:
    return scene.layout.sheet if isinstance(scene.layout, CardTable) else None


def who_played(trick: Trick, voice: Voice) -> list[str]:
    """Make a sentence of each card, in the order in which they were played."""
    return [
        voice.about(seat, "You played {card}.", "{name} played {card}.", card=card)
        if place
        else voice.about(seat, "You led {card}.", "{name} led {card}.", card=card)
        for place, (seat, card) in enumerate(trick.cards)
    ]


def who_took(trick: Trick, voice: Voice) -> str:
    if trick.winner is None:
        return ""
    return voice.about(trick.winner, "You took the trick.", "{name} took the trick.")


def trick_text(trick: Trick, voice: Voice) -> str:
    """Describe a trick on one line, or not at all before its lead."""
    label = Message("This trick:" if trick.winner is None else "Last trick:")
    return (
        sentences(label, *who_played(trick, voice), who_took(trick, voice)) if trick.cards else ""
    )


def sheet_sentences(sheet: ScoreSheet) -> list[str]:
    """Give a sentence for each deal, then the totals and the goal, with no columns to follow."""

    def by_side(points: Iterable[int]) -> str:
        pairs = zip(sheet.sides, points, strict=True)
        return joined((joined([side.label, each]) for side, each in pairs), COMMA)

    deals = enumerate(zip(*(side.deals for side in sheet.sides), strict=True), start=1)
    lines = [Message("Deal {deal}: {points}.", deal=n, points=by_side(row)) for n, row in deals]
    return [*lines, totals_text(sheet), sheet.goal]


def totals_text(sheet: ScoreSheet) -> str:
    totals = (
        Message(
            "{side} {total} ({note})" if side.note else "{side} {total}",
            side=side.label,
            total=side.total,
            note=side.note,
        )
        for side in sheet.sides
    )
    return Message("Score: {scores}.", scores=joined(totals, COMMA))
