"""What Hearts adds to the table of a trick-taking game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from engines.cardgame.parts import Presentation
from engines.cards import Face, Known, Showdown
from engines.hearts.guide import GUIDE
from engines.hearts.rules import Hearts
from engines.scene import Fact
from engines.tricks import scene
from engines.words import Message, Voice, sentences

_SHARED: Presentation[Any] = scene.PRESENTATION


def _facts(position: Hearts, viewer: int | None, voice: Voice) -> Iterator[Fact]:
    yield from _SHARED.facts(position, viewer, voice)
    if position.is_broken and not position.face_up:
        yield Fact(Message("hearts broken"), name="broken")


def _moon(position: Hearts, voice: Voice) -> str:
    if (shooter := position.shooter) is None:
        return ""
    return voice.about(shooter, "You shot the moon!", "{name} shot the moon!")


def _tally(position: Hearts, hands: Sequence[tuple[Face, ...]], voice: Voice) -> Iterator[str]:
    if position.is_scored and (moon := _moon(position, voice)):
        yield moon
    yield from _SHARED.tally(position, hands, voice)


def _describe_answer(position: Hearts, cards: Known, voice: Voice) -> str:
    moon = _moon(position, voice) if position.request == Showdown() else ""
    return sentences(moon, _SHARED.describe_answer(position, cards, voice))


PRESENTATION = replace(
    _SHARED, facts=_facts, tally=_tally, describe_answer=_describe_answer, guide=GUIDE
)
