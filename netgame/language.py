"""The translations for this computer's own screens. English is in the code, and needs none."""

import gettext
import os
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from msgspec import Struct, structs

from engines.words import Catalogue, Reader

FOLDER = Path(__file__).parent / "locale"


def own_catalogue() -> Catalogue | None:
    code = os.environ.get("NETGAME_LANG", "en")
    return None if code == "en" else gettext.translation("netgame", FOLDER, [code], fallback=True)


def own_reader() -> Reader:
    """The command line prints everything through this reader."""
    return Reader(own_catalogue())


def rendered(value: Any, reader: Reader) -> Any:
    """Copy a value, with every message that is anywhere inside it rendered."""
    match value:
        case str():
            return reader(value)
        case dict():
            return {key: rendered(each, reader) for key, each in value.items()}
        case list() | tuple():
            return getattr(value, "_make", type(value))(rendered(each, reader) for each in value)
        case Struct():
            return structs.replace(value, **rendered(structs.asdict(value), reader))
    if is_dataclass(value) and not isinstance(value, type):
        parts = {part.name: rendered(getattr(value, part.name), reader) for part in fields(value)}
        return replace(value, **parts)
    return value
