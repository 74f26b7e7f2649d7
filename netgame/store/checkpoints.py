"""A log's checkpoint as bytes, so that resuming need not fold every finished deal.

It is only a cache: one that cannot be used costs a slower start. Its pickle can name nothing but
the classes of the rules and the protocol, which do no I/O, and those only while they have the same
fields.
"""

import hashlib
import importlib
import io
import pickle
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any, NoReturn

from msgspec.structs import replace

from engines.cards import NOTHING
from engines.game import Game
from engines.registry import GAMES
from protocol.entries import Entry
from protocol.match.match import Match
from protocol.match.timeline import Timeline
from protocol.tally import Checkpoint
from protocol.version import RELEASE

_STAMP_BYTES = 16
_CONSTANTS = {"range": range, "counter": Counter, "nothing": NOTHING}
_CONSTANT_NAMES = {id(value): name for name, value in _CONSTANTS.items()}
_OWN_PACKAGES = ("engines.", "protocol.")


def packed(seed: bytes, checkpoint: Checkpoint, entries: Iterable[Entry]) -> bytes | None:
    """`entries` are those up to it. None for a plugin's game, whose code may change unannounced."""
    tally = checkpoint.tally
    tally = replace(
        tally,
        endings={number: _without_past(match) for number, match in tally.endings.items()},
        successions=[
            replace(i, before=i.before and _without_past(i.before), after=_without_past(i.after))
            for i in tally.successions
        ],
    )
    try:
        _Pickler(file := io.BytesIO()).dump(Checkpoint(_without_past(checkpoint.match), tally))
    except pickle.PicklingError:
        return None
    return _stamp(seed, file.getvalue(), entries) + file.getvalue()


def unpacked(seed: bytes, data: bytes, entries: Iterable[Entry]) -> Checkpoint | None:
    """None unless this release made it, after exactly these entries, and neither is damaged."""
    stamp, pickled = data[:_STAMP_BYTES], data[_STAMP_BYTES:]
    if stamp != _stamp(seed, pickled, entries):
        return None
    try:
        checkpoint: Checkpoint = _Unpickler(io.BytesIO(pickled)).load()
    except pickle.UnpicklingError:
        return None
    return checkpoint


def _stamp(seed: bytes, pickled: bytes, entries: Iterable[Entry]) -> bytes:
    whole = hashlib.blake2b(key=seed, person=b"netgame folded", digest_size=_STAMP_BYTES)
    whole.update(f"{RELEASE} {len(pickled)} ".encode() + pickled)
    for e in entries:
        whole.update(b"%d %d %b" % (e.seq, len(e.body), e.digest + e.author + e.signature + e.body))
    return whole.digest()


def _without_past(match: Match) -> Match:
    """One step back is kept, which tells an undo that this is not the start of the game."""
    step = match.timeline.step
    previous = step.previous and replace(step.previous, previous=None, deck=None, claims=None)
    return replace(match, timeline=Timeline.at(replace(step, previous=previous, claims=None)))


@cache
def _described(cls: type) -> tuple[str, ...]:
    fields = [name for base in cls.__mro__ for name in getattr(base, "__annotations__", ())]
    return "class", cls.__module__, cls.__name__, " ".join(fields)


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: Any) -> Any:
        if isinstance(value, Game):
            return "game", value.name, value.version
        if (name := _CONSTANT_NAMES.get(id(value))) or not isinstance(value, type):
            return name
        if not value.__module__.startswith(_OWN_PACKAGES):
            raise pickle.PicklingError
        return _described(value)


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError

    def persistent_load(self, name: Any) -> Any:
        match name:
            case "class", str(module), str(called), _ if module.startswith(_OWN_PACKAGES):
                found = _find(module, called)
                if isinstance(found, type) and _described(found) == name:
                    return found
            case "game", str(game), int(version) if version in GAMES.versions(game):
                return GAMES.versions(game)[version]
            case str() if name in _CONSTANTS:
                return _CONSTANTS[name]
        raise pickle.UnpicklingError


@cache
def _find(module: str, name: str) -> object:
    try:
        return getattr(importlib.import_module(module), name)
    except (ImportError, AttributeError):
        return None
