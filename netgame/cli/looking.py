"""The commands that only print: rules, games and verify."""

import json
from argparse import Namespace
from contextlib import closing
from datetime import UTC, datetime
from itertools import groupby
from pathlib import Path
from typing import Any

from engines.registry import find_game
from engines.words import listed
from netgame.store.database import Database, data_folder
from netgame.store.peers import SavedPeer, is_running, saved_peers
from netgame.store.records import read_record
from netgame.ui.plain_drawing import page
from netgame.ui.streams import write_line
from protocol.keys import short_id


def rules(args: Namespace) -> None:
    game = find_game(args.game)
    setup = game.setup(args.variant, None, dict(args.rule))
    options = [
        f"- --rule {key}={rule.allowed[0]}..{rule.allowed[-1]}: {rule.meaning}."
        for key, rule in game.variants[setup.variant].rules.items()
    ]
    if len(players := game.variants[setup.variant].players) > 1:
        options.append(f"- --players {listed(players, 'or')}.")
    if others := [name for name in game.variants if name != setup.variant]:
        options.append(f"- --variant {listed(others, 'or')}: other ways to play.")
    text = "\n".join([game.rules_text(setup), *(["", "Options:", *options] if options else [])])
    write_line(page(f"{game.title} ({setup.variant})", text))


def games(args: Namespace) -> None:
    with closing(Database(data_folder())) as database:
        peers = [peer for peer in saved_peers(database) if peer.summary]
        rows = [_row(database, list(copies)) for _, copies in groupby(peers, lambda p: p.table)]
    if args.json:
        write_line(json.dumps(rows))
        return
    for row in rows:
        played = datetime.fromisoformat(row["played"]).astimezone()
        state = "running" if row["running"] else "finished" if row["finished"] else "unfinished"
        write_line(
            f"{row['id']}  {played:%Y-%m-%d %H:%M}  {row['game']:12} {state:10} "
            f"{', '.join(row['players'])} ({listed(dict.fromkeys(row['roles']))})"
        )
    write_line(
        "Carry on with: netgame resume [ID]"
        if rows
        else "No games yet. Start one with netgame play GAME."
    )


def _row(database: Database, copies: list[SavedPeer]) -> dict[str, Any]:
    """One table, which a shared data folder may hold several peers of."""
    fullest = max(copies, key=lambda peer: peer.entries)
    assert fullest.summary
    played = datetime.fromtimestamp(max(peer.saved_at for peer in copies), UTC)
    return {
        "id": short_id(fullest.table),
        "game": fullest.summary.game,
        "variant": fullest.summary.variant,
        "finished": fullest.summary.finished,
        "players": fullest.summary.players,
        "roles": [peer.role for peer in copies],
        "running": any(is_running(database, peer) for peer in copies),
        "played": played.isoformat(timespec="seconds"),
    }


def verify(args: Namespace) -> None:
    log, note = read_record(Path(args.file))
    game, digest = short_id(log.table), log.digest_at(log.head).hex()
    if args.json:
        write_line(
            json.dumps({"ok": True, "id": game, "seq": log.head, "digest": digest, "note": note})
        )
    else:
        write_line(f"All {log.head} entries of game {game} are sound. The last digest is {digest}.")
        if note:
            write_line(f"Its writer noted: {note}. The record alone does not show that.")
