"""Environment variables that turn something on."""

import os


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")
