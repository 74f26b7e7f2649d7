"""Environment variables that change how the program runs."""

import os


def is_set(variable: str) -> bool:
    return os.environ.get(variable, "") not in ("", "0")


def launcher() -> str:
    """Give the script that started netgame, for a player who has no such command; else nothing."""
    return os.environ.get("NETGAME_LAUNCHER", "")


def own_command(arguments: str) -> str:
    """Write a command for this computer's player to run."""
    return f"{launcher() or 'netgame'} {arguments}"
