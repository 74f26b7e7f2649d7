"""What must hold of the players' screens and stores, once a soak has calmed and ended."""

from collections import Counter
from contextlib import closing

from netgame.store.database import Database
from netgame.store.logs import load_log
from netgame.store.peers import saved_peers
from netgame.store.ratings import STAKE
from netgame.store.records import read_record
from protocol.actions import Ask, Handover, Leave, Play, Takeover
from protocol.match.match import Party
from protocol.text import short_id


class Store:
    """What one player has saved."""

    def __init__(self, player):
        self.player, self.name, self.saved = player, player.name, player.saved()
        with closing(Database(player.home)) as database:
            peers = [peer for peer in saved_peers(database) if peer.entries]
            self.logs = {short_id(peer.table): load_log(database, peer)[1] for peer in peers}
            rows = database.sql.execute("SELECT table_key, rematch, standing, points FROM results")
            self.rated = {(short_id(table), game): tuple(result) for table, game, *result in rows}
        self.reports = {path: read_record(path).log for path in player.home.glob("reports/*.json")}

    def shown(self, kind):
        return [(table, event) for table, event in self.player.shown if event["event"] == kind]


def check(players):
    """Return counts of what the logs show to have happened. Raises AssertionError."""
    stores = [Store(player) for player in players]
    [host] = [store for store in stores if store.saved.key == store.saved.room.host]
    tables = _tables_that_count(stores, host)
    for store in stores:
        _has_the_hosts_logs(store, host, tables)
        _shows_the_standings_of(store, tables.values())
        _is_rated_by_its_own_logs(store)
        _has_lost_no_move(store)
    return _happenings(stores, tables)


def _tables_that_count(stores, host):
    """Trace the present table back to the first, each by the log of whoever opened the next."""
    table = short_id(host.saved.room.table)
    tables = {table: host.logs[table]}
    while number := tables[table][1].action.number:
        [opener] = [store for store in stores if store.saved.key == tables[table][1].entry.author]
        visited = [*opener.player.tables, table]
        earlier = [*opener.logs, *visited[: visited.index(table)]]
        table = [t for t in earlier if opener.logs[t][1].action.number == number - 1][-1]
        # It may since have followed another host for a while, and set its own log aside.
        copies = [opener.logs[table], *opener.reports.values()]
        tables[table] = next(
            log for log in copies if short_id(log.table) == table and log.host == opener.saved.key
        )
    return tables


def _endings(log):
    """Return the last match of each of a log's games."""
    return list({item.after.rematches: item.after for item in log.since(0)}.values())


def _has_the_hosts_logs(store, host, tables):
    """Whoever returns completes their earlier games too, as far as the host can serve them."""
    present, *earlier = tables
    assert store.logs[present].entries == host.logs[present].entries, (
        f"{store.name}'s log of the present table is not the host's"
    )
    for table in store.logs.keys() & host.logs.keys() & set(earlier):
        own, hosts = ([end.own_results for end in _endings(s.logs[table])] for s in (store, host))
        # A half that gave way keeps any game that it alone finished.
        assert own[: len(hosts)] == hosts or not host.logs[table].match.has_ending, (
            f"at table {table} {store.name} has the results {own}, and the host has {hosts}"
        )


def _shows_the_standings_of(store, logs):
    counted, shown, room = Counter(), Counter(), store.shown("room")[-1][1]
    for match in (match for log in logs for match in _endings(log)):
        for seat, result in match.own_results.items():
            kind = "bots" if match.entrants[seat].bot else "standings"
            counted[kind, match.names[seat], ("draws", "wins", "losses")[result]] += 1
    for kind in ("standings", "bots"):
        for row in room[kind]:
            shown += {(kind, row["name"], key): row[key] for key in ("wins", "draws", "losses")}
    assert shown == counted, (
        f"{store.name}'s standings have {dict(shown - counted)} that the logs lack, "
        f"and lack {dict(counted - shown)}"
    )


def _is_rated_by_its_own_logs(store):
    """A game's first result stands. A win with an undo earns nothing, nor does a game alone."""
    due, party = {}, Party(store.saved.key)
    for table, log in store.logs.items():
        for match in (item.after for item in log.since(0) if len(item.after.seats) > 1):
            for seat in match.own_results.keys() & set(match.places_of(party)):
                result = match.own_results[seat]
                points = 0 if result > 0 and party in match.aided else result * STAKE
                due.setdefault((table, match.rematches), (result, points))
    assert store.rated == due, (
        f"{store.name} is rated for {store.rated.items() - due.items()} against the logs, "
        f"and is not for {due.items() - store.rated.items()}"
    )


def _has_lost_no_move(store):
    """Each move and state that was shown is in the player's log, or was reported as set aside."""
    items = {
        (short_id(log.table), item.entry.seq, item.entry.digest.hex()): item.action
        for log in (*store.logs.values(), *store.reports.values())
        for item in log.since(0)
    }
    for table, state in store.shown("state"):
        assert (table, state["seq"], state["digest"]) in items, (
            f"{store.name} was shown state {state['seq']} at {table}, which is lost"
        )
    logged = {(*at[:2], a.seat, a.move) for at, a in items.items() if isinstance(a, Play)}
    moves = Counter((t, move["seq"], move["seat"], move["move"]) for t, move in store.shown("move"))
    for move, times in moves.items():
        assert move in logged, f"{store.name} was shown the move {move}, which is lost"
        cuts = sum(short_id(log.table) == move[0] for log in store.reports.values())
        assert times == 1 or cuts, f"{store.name} was shown the move {move} {times} times"
    remarks = " ".join(remark["text"] for _, remark in store.shown("remark"))
    for path in store.reports:
        was_killed = any(0 <= at - path.stat().st_mtime < 1 for at in store.player.killed_at)
        assert str(path) in remarks or was_killed, f"{store.name} was not told of {path.name}"


def _happenings(stores, tables):
    logs = [log for store in stores for log in (*store.logs.values(), *store.reports.values())]
    counts = Counter()
    for item in {item.entry.digest: item for log in logs for item in log.since(0)}.values():
        before, after, action = item.before, item.after, item.action
        if isinstance(action, Play | Takeover | Handover | Leave):
            counts["move" if isinstance(action, Play) else type(action).__name__.lower()] += 1
        elif before and after.stand_ins.keys() - before.stand_ins.keys():
            counts["stand-in"] += 1
        if before and after.granted_at == after.seq:
            counts[(action if isinstance(action, Ask) else before.request.ask).what] += 1
    opened = {short_id(log.table) for log in logs}
    counts["table"], counts["table of a half that gave way"] = len(opened), len(opened - {*tables})
    counts["result"] = sum(end.has_ending for log in tables.values() for end in _endings(log))
    counts["rating result"] = sum(len(store.rated) for store in stores)
    counts["report of entries set aside"] = sum(len(store.reports) for store in stores)
    return counts
