"""What a page can ask of its program, as JSON objects told apart by `type`."""

from typing import Annotated, Literal

import msgspec


class _Request(msgspec.Struct, frozen=True, tag=str.lower, forbid_unknown_fields=True):
    pass


class Line(_Request, frozen=True):
    """What a player would type in any other front end."""

    text: str
    seen: int | None = None
    """For a move: the entry that was on the screen."""


class Sit(_Request, frozen=True):
    name: str


class Lift(_Request, frozen=True):
    """The awaited person has the screen, so the curtain can go."""


class Hints(_Request, frozen=True):
    open: bool


class Fold(_Request, frozen=True):
    path: Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class Look(_Request, frozen=True):
    further: Literal[-1, 1]


Request = Line | Sit | Lift | Hints | Fold | Look
DECODER = msgspec.json.Decoder[Request](Request)
