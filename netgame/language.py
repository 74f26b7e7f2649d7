"""The translations for this computer's own screens. English is in the code, and needs none."""

import gettext
import os
from pathlib import Path

from engines.words import Catalogue, Reader

FOLDER = Path(__file__).parent / "locale"


def own_catalogue() -> Catalogue | None:
    code = os.environ.get("NETGAME_LANG", "en")
    return None if code == "en" else gettext.translation("netgame", FOLDER, [code], fallback=True)


def own_reader() -> Reader:
    """The command line prints everything through this reader."""
    return Reader(own_catalogue())
