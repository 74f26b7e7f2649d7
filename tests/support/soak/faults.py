"""What goes wrong in a soak. Faults overlap, and each does what it can with whoever is there."""

import asyncio
import time

from protocol.limits import GATHERING_S, SILENCE_TIMEOUT_S
from tests.support.soak.evening import GAMES, until


class Fault:
    """Each public method is one kind of fault. It is counted only if it could be made."""

    def __init__(self, evening, rng):
        self._evening, self._rng = evening, rng

    async def kill(self):
        if victim := self._anyone():
            await self._kill(victim, self._rng.choice([0, 1, 3, 7]))

    async def stop(self):
        if victim := self._anyone():
            await self._stop(victim, self._rng.choice([0.5, 3, 6, 8]))

    async def leave(self):
        if leaver := self._anyone():
            self._type(leaver, "leave")
            if await until(lambda: not leaver.program, 5):
                await self._resume(leaver, self._rng.uniform(0, 6))

    async def standin(self):
        """A guest is killed for it, unless someone is away already."""
        evening = self._evening
        guest = self._one_of(p for p in evening.awake if not p.is_host)
        async with asyncio.TaskGroup() as tasks:
            if guest and len(evening.awake) == len(evening.players):
                tasks.create_task(self._kill(guest, self._rng.uniform(2, 7)))
            await asyncio.sleep(self._rng.uniform(0.2, 1.2))
            if asker := self._one_of(evening.hosts + self._seated(evening.awake)):
                self._type(asker, "standin")

    async def handover(self):
        host = self._one_of(self._evening.hosts)
        if host and (heir := self._one_of(p for p in self._evening.awake if p is not host)):
            self._type(host, f"handover {heir.name}")
            await self._perhaps_strike(host, heir)

    async def takeovers(self):
        """The host is killed or stopped, and two guests take over at the same moment."""
        if not (host := self._one_of(self._evening.hosts)):
            return
        is_killed = self._rng.random() < 0.7
        async with asyncio.TaskGroup() as tasks:
            gone_s = self._rng.uniform(0.5, 6)
            tasks.create_task(
                self._kill(host, gone_s)
                if is_killed
                else self._stop(host, SILENCE_TIMEOUT_S + gone_s)
            )
            await until(lambda: len(self._cut_off()) > 1, SILENCE_TIMEOUT_S + 2)
            heirs = self._cut_off()
            heirs = self._rng.sample(heirs, min(2, len(heirs)))
            for heir in heirs:
                heir.type("takeover")
            if heirs:
                self._count("two takeovers at once" if len(heirs) > 1 else "takeover")

    async def split(self):
        """The half without the host takes over. Both play on, perhaps as far as another game."""
        evening, rng = self._evening, self._rng
        await until(lambda: evening.hosts, GATHERING_S)
        if not (host := self._one_of(evening.hosts)):
            return
        guests = [player for player in evening.players if player is not host]
        far = rng.sample(guests, rng.randint(1, len(guests)))
        near = [player for player in evening.players if player not in far]
        self._count("split", f"{', '.join(player.name for player in far)} cut off")
        evening.network.split([player.computer for player in far])
        if await until(lambda: set(self._cut_off()) & set(far), SILENCE_TIMEOUT_S + 3):
            self._type(self._one_of(p for p in self._cut_off() if p in far), "takeover")
            await until(lambda: set(evening.hosts) & set(far), GATHERING_S + 2)
            await asyncio.gather(self._play_apart(near), self._play_apart(far))
        evening.note("soak", "the network heals")
        evening.network.heal()

    async def next(self, among=None):
        game, among = " ".join(self._rng.choice(list(GAMES))), among or self._evening.players
        await self._end_game(among)
        if host := self._one_of(p for p in self._evening.hosts if p in among and p.is_over):
            self._type(host, f"next {game}")
            await self._perhaps_strike(host)

    async def again(self):
        await self._end_game(self._evening.players)
        if asker := self._one_of(p for p in self._seated(self._evening.awake) if p.is_over):
            self._type(asker, "again")

    async def undo(self):
        evening = self._evening
        await until(lambda: any(p.has_just_seen_a_move for p in evening.hosts), 2)
        evening.thinking_until = time.monotonic() + 1
        await asyncio.sleep(0.1)
        if asker := self._one_of(self._seated(evening.awake)):
            self._type(asker, self._rng.choice(["undo", "undo", "undo 2"]))
            await asyncio.sleep(0.9)
            if asker in self._seated(evening.awake):
                asker.type("go")  # Bots wait after an undo.

    async def _play_apart(self, half):
        await asyncio.sleep(0.3)
        if host := self._one_of(p for p in self._evening.hosts if p in half):
            self._type(host, "standin")
        await asyncio.sleep(self._rng.uniform(1, 2))
        if (luck := self._rng.random()) < 0.5:
            await self.next(half)
        elif luck < 0.7:
            await self._end_game(half)
        await asyncio.sleep(self._rng.uniform(0, 1.5))

    async def _end_game(self, among):
        """Few card games would be played out in the time that there is."""
        here = [player for player in self._evening.awake if player in among]
        hosts = [player for player in here if player.is_host]
        if not hosts or hosts[0].is_over:
            return
        loser = self._one_of(self._seated(here))
        if loser and self._rng.random() < 0.9:
            self._type(loser, "resign")
        elif not hosts[0].is_waiting:
            self._type(hosts[0], "close")
        if not await until(lambda: hosts[0].is_over, 1.5) and hosts[0].is_awake:
            self._type(hosts[0], "standin")  # The showdown may be waiting for someone.
            await until(lambda: hosts[0].is_over, 2)

    async def _perhaps_strike(self, *players):
        """Kill or stop one of them in the midst of what has just been typed."""
        rng = self._rng
        victim, luck = rng.choice(players), rng.random()
        await asyncio.sleep(rng.uniform(0, 0.03))
        if victim.is_awake and luck < 0.25:
            await self._kill(victim, rng.uniform(0, 4))
        elif victim.is_awake and luck < 0.4:
            await self._stop(victim, rng.uniform(1, 8))

    async def _kill(self, victim, gone_s):
        self._count(f"kill of {'a host' if victim.is_host else 'a guest'}")
        victim.kill()
        await self._resume(victim, gone_s)

    async def _resume(self, player, after_s):
        await asyncio.sleep(after_s)
        if not player.program:
            player.resume()

    async def _stop(self, victim, stopped_s):
        if victim.is_awake:
            self._count("stop")
            victim.stop()
            await asyncio.sleep(stopped_s)
            victim.wake()

    def _type(self, player, line):
        self._count(line.split()[0])
        player.type(line)

    def _count(self, fault, detail=""):
        self._evening.counts[fault] += 1
        self._evening.note("soak", f"{fault} {detail}")

    def _anyone(self):
        """A host is twice as likely as a guest."""
        return self._one_of(self._evening.awake + self._evening.hosts)

    def _cut_off(self):
        return [player for player in self._evening.players if player.is_cut_off]

    def _seated(self, players):
        free = (p for p in players if p.state and not (p.is_waiting or p.is_cut_off))
        return [player for player in free if player.state["seat"] is not None]

    def _one_of(self, players):
        players, luck = list(players), self._rng.random()
        return players[int(luck * len(players))] if players else None


WEIGHTS = {
    Fault.kill: 3,
    Fault.stop: 2,
    Fault.leave: 2,
    Fault.standin: 2,
    Fault.handover: 3,
    Fault.takeovers: 2,
    Fault.next: 4,
    Fault.again: 2,
    Fault.undo: 3,
}
_SPLIT_CHANCE = 0.5


def plan_for(rng, count):
    """Draw so many faults, each with the pause before it. A split is long, so it comes early."""
    faults = rng.choices(list(WEIGHTS), list(WEIGHTS.values()), k=count)
    if rng.random() < _SPLIT_CHANCE:
        faults[rng.randrange(count) // 3] = Fault.split
    return [(rng.uniform(0.2, 2.4), fault) for fault in faults]


async def wreak(evening, plan):
    async with asyncio.TaskGroup() as tasks:
        for number, (pause_s, fault) in enumerate(plan):
            await asyncio.sleep(pause_s)
            # Most faults need a game to spoil, and a busy computer is slow to deal one.
            await until(lambda: any(host.state for host in evening.hosts), 3)
            tasks.create_task(fault(Fault(evening, evening.rng(number))))
