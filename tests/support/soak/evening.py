"""The people of one soak: how they gather, how they play, and how they come together again."""

import asyncio
import time
from collections import Counter
from random import Random

from tests.support.programs import PATIENCE_S
from tests.support.soak.player import Player

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eli"]
GAMES = {
    ("mancala", "house"): 2,
    ("mancala", "kalah"): 2,
    ("basra", "egyptian"): 4,
    ("bismarck", "house"): 2,
    ("crazy-eights", "house"): 5,
    ("crazy-eights", "classic"): 5,
    ("durak", "house"): 5,
    ("durak", "perevodnoy"): 5,
    ("hearts", "standard"): 4,
    ("spades", "standard"): 4,
}
"""Each has the most seats that a soak gives it."""
_ONLY_FOR_FOUR = ("hearts", "spades")
CALM_S = 60
_GLANCE_S = 0.05
_STEADY_S = 1.2  # Longer than a pulse, so that every link has shown that it is alive.
_TAKEOVER_OFFERED_S = 15


async def until(condition, patience_s):
    """Return whether the condition came true in time."""
    deadline = time.monotonic() + patience_s
    while not condition():
        if time.monotonic() > deadline:
            return False
        await asyncio.sleep(_GLANCE_S)
    return True


class Evening:
    def __init__(self, seed, network, folder, note):
        self.network, self.note, self.counts = network, note, Counter()
        self.players = [
            Player(name, computer, folder / name, note)
            for name, computer in zip(NAMES, network.computers, strict=False)
        ]
        self.is_calm = False
        """While it is, nobody moves, and only a request for a stand-in is answered."""
        self.thinking_until = 0
        """Nobody moves before this time, since a move would cancel a request."""
        self._seed = seed

    def rng(self, purpose):
        """Each purpose has its own, so that the timing of one cannot change another's choices."""
        return Random(f"{self._seed} {purpose}")

    @property
    def awake(self):
        return [player for player in self.players if player.is_awake]

    @property
    def hosts(self):
        return [player for player in self.awake if player.is_host]

    async def gather(self):
        rng, (host, *guests) = self.rng("gather"), self.players
        seats = len(self.players) - (rng.random() < 0.25)
        game, variant = rng.choice([g for g in GAMES if seats >= 4 or g[0] not in _ONLY_FOR_FOUR])
        seats = min(seats, GAMES[game, variant])
        gate = rng.choice([[], [], ["--open"], ["--password", "sesame"]])
        host.start("host", game, "--variant", variant, "--players", seats, *gate)
        assert await until(lambda: host.table, PATIENCE_S), "the host did not open its table"
        address = self.network.address_of(host.computer)
        for guest in guests:
            guest.start("join", address, "--wait", *gate * ("--password" in gate))
        is_seated = await until(lambda: all(p.state for p in self.players), PATIENCE_S)
        assert is_seated, f"the first game did not begin: {self._describe()}"

    async def behave(self, player):
        """Answer questions and make random moves, until this is cancelled."""
        rng, answered, moved_at = self.rng(player.name), None, 0
        while True:
            await asyncio.sleep(rng.uniform(0.03, 0.25))
            player.notice_exit()
            if not player.is_awake:
                continue
            state, now = player.state, time.monotonic()
            if self._answer(player, rng) or self.is_calm or player.is_waiting:
                continue
            is_due = state and state["seat"] in state["to_move"] and state["legal"]
            if (
                is_due
                and now > self.thinking_until
                and (state is not answered or now > moved_at + 1)
            ):
                answered, moved_at, player.is_waiting = state, now, True
                player.type(f"@{state['seq']} {rng.choice(state['legal'])}")

    def _answer(self, player, rng):
        for ask in player.asks:
            is_knock, is_standin = ask["what"] == "admit", ask["what"] == "standin"
            if not is_standin and (self.is_calm or (player.is_waiting and not is_knock)):
                continue
            self.counts["knock"] += is_knock
            is_welcome = is_knock or is_standin or rng.random() < 0.9
            player.type(f"{'yes' if is_welcome else 'no'} {ask['id']}")
            player.asks.remove(ask)
            return True
        return False

    async def calm(self, absent=None):
        """Bring everyone but `absent` to one table, with only `resume` and `takeover`."""
        self.note("soak", f"calm{f', without {absent.name}' if absent else ''}")
        self.is_calm, rng = True, self.rng("calm")
        present = [player for player in self.players if player is not absent]
        self.network.heal()
        began_at = steady_since = typed_at = time.monotonic()
        was = None
        while True:
            for player in present:
                player.wake()
                if not player.program:
                    player.resume()
            await asyncio.sleep(2 * _GLANCE_S)
            now, place = time.monotonic(), self._common_place(present)
            if not place or place != was:
                was, steady_since = place, now
            elif now > steady_since + _STEADY_S:
                return
            assert now < began_at + CALM_S, f"no one room after {CALM_S} s: {self._describe()}"
            # Where every host is running, only the patience that screens ask for will do.
            patience_s = 2 if absent and not self.hosts else _TAKEOVER_OFFERED_S
            stranded = [p for p in present if p.is_cut_off and now > p.lost_at + patience_s]
            if stranded and now > typed_at + patience_s:
                self.counts[f"takeover in the calm, {'one' if absent else 'nobody'} gone"] += 1
                rng.choice(stranded).type("takeover")
                typed_at = now + 10  # A takeover may wait so long for the others' logs.

    def _common_place(self, present):
        """Return the host, table and last entry that all have, if they have and all are linked."""
        places = set()
        for player in present:
            if not (player.is_awake and player.room and (saved := player.saved())):
                return None
            here = {person["name"] for person in player.room["people"] if not person["away"]}
            if here != {each.name for each in present}:
                return None
            places.add((saved.room.term.nonce, saved.room.table, saved.digest, player.table))
        return places.pop() if len(places) == 1 and len(self.hosts) == 1 else None

    async def play_on(self):
        """Show that the room is alive: all hear each other, and a game that is not over goes on."""
        self.note("soak", "play on")
        present, [host], self.is_calm = self.awake, self.hosts, False
        marks = {player: len(player.shown) for player in present}

        def told(player, *kinds):
            return [e for _, e in player.shown[marks[player] :] if e["event"] in kinds]

        def has_gone_on():
            return all(p.is_over or told(p, "move") for p in present)

        def is_heard():
            return all(len({e["name"] for e in told(p, "chat")}) == len(present) for p in present)

        if len(present) < len(self.players) and not host.is_over:
            self.counts["standin in the calm"] += 1
            host.type("standin")
        if not await until(has_gone_on, 2):
            host.type("go")  # Bots wait after an undo.
        assert await until(has_gone_on, PATIENCE_S), f"play did not go on: {self._describe()}"
        for player in present:
            player.type("say still here")
        assert await until(is_heard, PATIENCE_S), f"not all were heard: {self._describe()}"

    async def freeze(self):
        """Stop everyone in step. On a busy computer a slow deal can pass for a table at rest."""
        for _ in range(10):
            await self.calm()
            at_rest = {player.saved().digest for player in self.players}
            for player in self.players:
                player.stop()
            await asyncio.sleep(2 * _GLANCE_S)
            if len(at_rest | {player.saved().digest for player in self.players}) == 1:
                return
        raise AssertionError(f"the table never came to rest: {self._describe()}")

    def _describe(self):
        lines = [""]
        for player in self.players:
            saved, people = player.saved(), player.room["people"] if player.room else ()
            facts = [
                "not running" if not player.program else f"at {player.table}",
                player.is_host and "hosting",
                player.is_cut_off and "cut off",
                saved and f"term {saved.room.term.number} ({saved.room.term.nonce[:2].hex()})",
                saved and saved.digest and f"last entry {saved.digest[:3].hex()}",
                *(f"{person['name']} away" for person in people if person["away"]),
            ]
            lines.append(f"{player.name}: {', '.join(filter(None, facts))}")
        return "\n    ".join(lines)
