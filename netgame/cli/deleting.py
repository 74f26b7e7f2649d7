"""The command that removes a saved game."""

import sys
from argparse import Namespace
from contextlib import closing

from netgame.errors import UsageError
from netgame.store.database import Database, data_folder
from netgame.store.saved_games import delete_game, deletion_question, stopped_game
from netgame.terminal.input import is_typed
from netgame.terminal.output import write_line


def delete(args: Namespace) -> None:
    if not args.id.strip():  # It is the start of every id.
        raise UsageError("Say which game to delete. Run netgame games to see their ids.")
    with closing(Database(data_folder())) as database:
        game = stopped_game(database, args.id)
        if is_typed() and not args.yes and not _agrees(deletion_question(game)):
            write_line(f"Game {game.id} was kept.")
            return
        delete_game(database, game.id)
    write_line(f"Deleted game {game.id}.")


def _agrees(question: str) -> bool:
    # Not on standard output, which may have been sent to a file.
    print(f"{question} Type yes or no: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in ("y", "yes")
