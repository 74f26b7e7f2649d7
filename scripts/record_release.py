"""Write this release's store, exported games and wire bytes into tests/releases/.

Everything is played by the real program. The keys and passwords in the store open nothing else.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

from engines.registry import GAMES
from netgame.store import accounts
from netgame.store.database import Database
from protocol.version import PROTOCOLS, RELEASE
from tests.releases.conversations import transcript
from tests.support.programs import ROOT, Program, events_of, play_one, run
from tests.support.sockets import PageSocket

_LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)
_MOST_MOVES = 80


def export(game: str, variant: str, path: Path) -> dict[str, Any]:
    """`house` is dealt between two peers, and the other variants on one computer."""
    table = (game, "--variant", variant, "--name", "Ana")
    if variant == "house":
        with Program("host", *table, "--players", 2, *_LOOPBACK) as host:
            address = f"127.0.0.1:{host.expect('listening')['port']}"
            with Program("join", address, "--name", "Ben") as guest:
                game_id = _play([host, guest])
    else:
        with Program("play", *table, "--seats", "human,human:Ben") as program:
            game_id = _play([program])
    run("export", game_id, path, check=True)
    replay = run("replay", path, "--ui", "json")
    over = events_of(replay, "over")[-1]
    del over["detail"]  # Its wording may change.
    moves = ", ".join(event["move"] for event in events_of(replay, "move"))
    return {"moves": moves, "state": events_of(replay, "state")[-1], "over": over}


def _play(programs: list[Program]) -> str:
    game_id: str = programs[0].expect("joined")["id"]
    rng = Random(1)
    for program in programs:
        program.expect("state")
    for _ in range(_MOST_MOVES):
        if programs[0].state["to_move"]:
            play_one(programs, rng)
    if programs[0].state["to_move"]:
        programs[0].send("resign")
    programs[0].expect("over")
    return game_id


def leave_unfinished(game: str) -> dict[str, Any]:
    with Program("play", game, "--players", 2, "--seed", 1) as program:
        game_id = program.expect("joined")["id"]
        for _ in range(3):
            program.send(program.expect("state", to_move=[0])["legal"][0])
        program.send("undo", "redo")
        program.finish()
    return {"id": game_id, "state": program.seen("state")[-1]}


def leave_hosted() -> dict[str, Any]:
    """The host is killed, and then its guest makes a move."""
    seats = ("--seats", "human,remote,web", "--password", "tea")
    with Program("host", "crazy-eights", *seats, *_LOOPBACK) as host:
        address = f"127.0.0.1:{host.expect('listening')['port']}"
        url = host.expect("web")["url"]
        with (
            Program("join", address, "--name", "Ben", "--password", "tea") as guest,
            PageSocket(url) as page,
        ):
            page.sit("Cleo")
            host.expect("state")
            guest.expect("state")
            while host.state["to_move"] != [1]:
                play_one([host, guest], Random(1))
            hand = page.reach(host.state)["layout"]["seats"][2]["hand"]
            host.kill()
            guest.expect("link", status="lost")
            guest.send(move := guest.state["legal"][0])
            guest.expect("pending")
    facts = {"id": host.seen("joined")[0]["id"], "link": urlsplit(url).path, "state": host.state}
    return facts | {"browser's hand": hand, "pending": move}


def fill_store(home: Path) -> dict[str, Any]:
    with closing(Database(home)) as database:
        accounts.remember(database, accounts.create_account(database, "Ana", "sesame", "sesame"))
    run("play", "mancala", "--ui", "json", lines="1\nresign\n", check=True)
    facts = {"local": {game: leave_unfinished(game) for game in GAMES}, "hosted": leave_hosted()}
    games = json.loads(run("games", "--json").stdout)
    for game in games:
        del game["played"]  # It is given in the reader's time zone.
    with closing(Database(home)) as database:
        database.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return facts | {"games": games, "ratings": json.loads(run("ratings", "--json").stdout)}


def main() -> None:
    argparse.ArgumentParser(prog="scripts/record-release", description=__doc__).parse_args()
    target = ROOT / "tests" / "releases" / RELEASE
    if target.exists():
        sys.exit(f"{target} exists, and a release is recorded once. Raise RELEASE first.")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "release")).mkdir()
        os.environ["NETGAME_HOME"] = str(home := Path(name, "home"))
        expected = {"protocol": max(PROTOCOLS), **fill_store(home), "exports": {}}
        shutil.copy(home / "netgame.db", folder)
        for game in GAMES.values():
            for variant in game.variants:
                path = folder / f"{game.name}-{variant}.json"
                expected["exports"][path.name] = export(game.name, variant, path)
        (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
        (folder / "wire.txt").write_text("\n".join(transcript(max(PROTOCOLS))) + "\n")
        shutil.copytree(folder, target)
    print(f"Recorded {target}.")


if __name__ == "__main__":
    main()
