"""Write this release's store and exported games into tests/releases/.

Everything is played by the real program. The keys and passwords in the store open nothing else.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from typing import Any

from engines.registry import GAMES
from netgame.store import accounts
from netgame.store.database import Database
from protocol.version import PROTOCOL, RELEASE
from tests.support.programs import ROOT, Program, events_of, play_one, run, with_bots
from tests.support.sockets import PageSocket, beside

_LOOPBACK = ("--bind", "127.0.0.1", "--port", 0)
_MOST_MOVES = 80
_HOUSE_RULES = {
    "basra": ("egyptian", "hand=6"),
    "crazy-eights": ("classic", "draw-two=on", "draw-one=on", "target=30"),
    "durak": ("perevodnoy", "cards=24", "first-bout=5"),
    "hearts": ("standard", "target=0", "passing=off", "queen-breaks=on", "jack=on"),
    "spades": ("standard", "target=0", "bags=off"),
}


def export(path: Path, game: str, variant: str, *rules: str) -> dict[str, Any]:
    """A game's usual variant is dealt between two peers, and the others on one computer."""
    table = (game, "--variant", variant, *(f"--rule={rule}" for rule in rules), "--name", "Ana")
    others = ["human:Cleo", "human:Dev"][: _fewest_players(game) - 2]
    if variant == GAMES[game].setup().variant:
        seats = ",".join(["human", "remote", *others])
        with Program("host", *table, "--seats", seats, *_LOOPBACK) as host:
            address = f"127.0.0.1:{host.expect('listening')['port']}"
            with Program("join", address, "--name", "Ben") as guest:
                game_id = _play([host, guest])
    else:
        seats = ",".join(["human", "human:Ben", *others])
        with Program("play", *table, "--seats", seats) as program:
            game_id = _play([program])
    return _exported(game_id, path)


def _fewest_players(name: str) -> int:
    game = GAMES[name]
    return min(count for count in game.variant_of(game.setup()).players if count > 1)


def export_new_host(path: Path) -> dict[str, Any]:
    """The host is killed in mid-deal. Ben takes over, and a bot is dealt a fresh hand."""
    with ExitStack() as stack:
        table = "durak", "--players", 3, "--name", "Ana"
        host = stack.enter_context(Program("host", *table, *_LOOPBACK))
        address, guests = f"127.0.0.1:{host.expect('listening')['port']}", []
        for name in ("Ben", "Cleo"):
            guests.append(stack.enter_context(Program("join", address, "--name", name)))
            game_id = guests[-1].expect("joined")["id"]
        for program in (host, *guests):
            program.expect("state")
        for _ in range(3):
            play_one([host, *guests], Random(1))
        host.kill()
        for guest in guests:
            guest.expect("link", status="lost")
        guests[0].send("takeover")
        guests[1].expect("link", status="restored")
        guests[0].send("standin")
        guests[1].expect("ask", what="standin")
        guests[1].send("yes")
        for guest in guests:
            guest.expect("standin", seat=0)
            guest.expect("state")
        with_bots(guests, Random(1))
    return _exported(game_id, path)


def export_phone(path: Path) -> dict[str, Any]:
    """The host is killed in mid-deal, and a phone follows Ben with its cards."""
    with ExitStack() as stack:
        table = "durak", "--players", 3, "--door", "--name", "Ana"
        host = stack.enter_context(Program("host", *table, *_LOOPBACK))
        address, door = f"127.0.0.1:{host.expect('listening')['port']}", host.expect("door")["url"]
        link = stack.enter_context(PageSocket(door)).ask("sit", name="Cleo")["go"]
        page = stack.enter_context(PageSocket(beside(door, link)))
        ben = stack.enter_context(Program("join", address, "--name", "Ben"))
        game_id = ben.expect("joined")["id"]
        kit = page.reach(ben.expect("state"))["kit"]
        [secret] = [heir["secret"] for heir in kit["search"]["heirs"] if heir["name"] == "Ben"]
        host.kill()
        ben.expect("link", status="lost")
        ben.send("takeover")
        door, seeds = ben.expect("door")["url"], kit["seeds"]
        way_in = stack.enter_context(PageSocket(beside(door, secret), "", seeds, "follow")).read()
        page = stack.enter_context(PageSocket(beside(door, way_in["go"]), seeds=seeds))
        page.until(lambda shown: shown["people"])
        ben.send("standin")
        page.until(lambda shown: "Ben asks" in shown["status"]["text"])
        page.type("yes")
        ben.expect("standin", seat=0)
        ben.send("resign")
        ben.expect("over")
    return _exported(game_id, path)


def export_clock(path: Path) -> dict[str, Any]:
    """The host changes her name, the clock moves for both players, and then the guest leaves."""
    with Program("host", "mancala", "--name", "Anna", "--clock", 0.2, *_LOOPBACK) as host:
        address = f"127.0.0.1:{host.expect('listening')['port']}"
        host.send("name Ana")
        with Program("join", address, "--name", "Ben") as guest:
            game_id = guest.expect("joined")["id"]
            host.expect("timeout", seat=1)
            guest.send("leave")
            host.expect("over")
    return _exported(game_id, path)


def _exported(game_id: str, path: Path) -> dict[str, Any]:
    run("export", game_id, path, check=True)
    replay = run("replay", path, "--ui", "json")
    over = events_of(replay, "over")[-1]
    del over["detail"]  # Its wording may change.
    moves = ", ".join(event["move"] for event in events_of(replay, "move"))
    return {"moves": moves, "state": events_of(replay, "state")[-1], "over": over}


def _play(programs: list[Program], most_moves: int = _MOST_MOVES) -> str:
    game_id: str = programs[0].expect("joined")["id"]
    _play_game(programs, most_moves)
    return game_id


def _play_game(programs: list[Program], most_moves: int, resigns: bool = True) -> None:
    rng = Random(1)
    for program in programs:
        program.expect("state")
    for _ in range(most_moves):
        if programs[0].state["to_move"]:
            play_one(programs, rng)
    if resigns:
        if programs[0].state["to_move"]:
            programs[0].send("resign")
        for program in programs:
            program.expect("over")


def leave_unfinished(game: str) -> dict[str, Any]:
    with Program("play", game, "--players", _fewest_players(game), "--seed", 1) as program:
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
    facts = {"id": host.seen("joined")[0]["id"], "state": host.state}
    return facts | {"browser's hand": hand, "pending": move}


def leave_evening() -> dict[str, Any]:
    """A game of Mancala, which is reviewed. Both are killed in the third game of Basra after it."""
    with Program("host", "mancala", "--clock", 3600, *_LOOPBACK) as host:
        address = f"127.0.0.1:{host.expect('listening')['port']}"
        with Program("join", address, "--name", "Dev") as guest:
            programs = [host, guest]
            first_id = _play(programs, 6)
            guest.send("say one more")
            host.expect("chat")
            host.send("next basra")
            game_id = _play(programs, 3)
            for is_last in (False, True):
                host.send("again")
                guest.expect("ask", what="again")
                guest.send("yes")
                _play_game(programs, 3, resigns=not is_last)
            host.send("standings")
            room = host.expect("room", where=lambda room: "chat" in room)
    review = json.loads(run("review", first_id, "--json", check=True).stdout)
    facts = {name: room[name] for name in ("standings", "chat")}
    return facts | {"id": game_id, "state": host.state, "review": review}


def fill_store(home: Path) -> dict[str, Any]:
    with closing(Database(home)) as database:
        accounts.remember(database, accounts.create_account(database, "Ana", "sesame", "sesame"))
    run("play", "mancala", "--ui", "json", lines="1\nresign\n", check=True)
    facts = {"local": {game: leave_unfinished(game) for game in GAMES}, "hosted": leave_hosted()}
    facts["evening"] = leave_evening()
    games = json.loads(run("games", "--json").stdout)
    for game in games:
        del game["played"]  # It is given in the reader's time zone.
    with closing(Database(home)) as database:
        database.sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    lists = {name: json.loads(run(name, "--json").stdout) for name in ("ratings", "stats")}
    return facts | lists | {"games": games}


def main() -> None:
    argparse.ArgumentParser(prog="scripts/record-release", description=__doc__).parse_args()
    target = ROOT / "tests" / "releases" / RELEASE
    if target.exists():
        sys.exit(f"{target} exists, and a release is recorded once. Raise RELEASE first.")
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "release")).mkdir()
        os.environ["NETGAME_HOME"] = str(home := Path(name, "home"))
        expected = {"protocol": PROTOCOL, **fill_store(home), "exports": {}}
        shutil.copy(home / "netgame.db", folder)
        for game in GAMES.values():
            for variant in game.variants:
                path = folder / f"{game.name}-{variant}.json"
                expected["exports"][path.name] = export(path, game.name, variant)
        extras = expected["more exports"] = {}
        for game_name, table in _HOUSE_RULES.items():
            path = folder / f"{game_name}-rules.json"
            extras[path.name] = export(path, game_name, *table)
        for name, write in {
            "durak-new-host.json": export_new_host,
            "durak-phone.json": export_phone,
            "mancala-clock.json": export_clock,
        }.items():
            extras[name] = write(folder / name)
        (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n")
        shutil.copytree(folder, target)
    print(f"Recorded {target}.")


if __name__ == "__main__":
    main()
