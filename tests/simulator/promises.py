"""What must hold at every moment, whatever the faults."""

from collections import Counter, defaultdict

from protocol.entries import Logged
from protocol.node.effects import (
    ChatHeard,
    Diverged,
    LinkLost,
    RuledOut,
    Save,
    SavePending,
    TurnedAway,
)
from tests.simulator.world import Observer


class Violation(AssertionError):
    pass


def require(condition, complaint):
    if not condition:
        raise Violation(complaint)


class Promises(Observer):
    def __init__(self):
        self.tally = Counter()
        self.saved_by_host = []
        self._landed = set()
        self._refused = set()
        self._in_flight = {}
        self._kept = {}  # The proposal that each node has promised to keep across a crash.
        self._shown = Counter()
        self._chats = defaultdict(set)

    def booted(self, node):
        log = node.peer.log
        self.tally["restarts"] += log.head > 1
        self.saved_by_host = self.saved_by_host or list(log.entries)
        owed = max(self._shown.values(), default=0) if node.role == "host" else self._shown[node]
        require(log.head >= owed, f"{node.name} restarted without entry {owed}, which was seen")
        for item in log.since(0):
            self._require_hosts(node, item.entry)
        self._in_flight[node] = node.peer.pending
        self._chats[node].clear()
        if (kept := self._kept.get(node)) and kept != node.peer.pending:
            require(log.head > kept.seen, f"{node.name} forgot a pending move")

    def stepped(self, node):
        if pending := node.peer.pending:
            self._in_flight[node] = pending

    def performed(self, node, effect):
        match effect:
            case Save(items) if node.role == "host":
                for entry in (item.entry for item in items):
                    require(entry.signature not in self._landed, f"entry {entry.seq} landed twice")
                    require(entry.signature not in self._refused, f"refused {entry.seq} landed")
                    self._landed.add(entry.signature)
                    self.saved_by_host.append(entry)
                    require(entry.seq == len(self.saved_by_host), f"entry {entry.seq} is misplaced")
            case Save(items):
                for item in items:
                    self._require_hosts(node, item.entry)
            case Logged(entry, action):
                self._require_hosts(node, entry)
                require(
                    entry.seq > self._shown[node] or entry.seq == 1,
                    f"{node.name} saw entry {entry.seq} twice",
                )
                self._shown[node] = entry.seq
                result = effect.after.result
                require(not result or result.reason != "forfeit", f"an honest peer {result}")
                self.tally[type(action).__name__] += node.role == "host"
            case SavePending(proposal):
                self._kept[node] = proposal
            case RuledOut():
                signature = self._in_flight[node].signature
                require(signature not in self._landed, f"{node.name} was told a landed move failed")
                self._refused.add(signature)
                self.tally["ruled out"] += 1
            case ChatHeard(_, text):
                require(text not in self._chats[node], f"{node.name} heard {text!r} twice")
                self._chats[node].add(text)
            case Diverged() | TurnedAway() | LinkLost(why="misconduct") if not is_benign(effect):
                raise Violation(f"among honest peers, {node.name} met {effect}")
            case LinkLost():
                self.tally["links lost"] += 1

    def require_resolved(self, node):
        """At rest, whatever a running node last proposed has either landed or been refused."""
        if proposal := self._in_flight.get(node):
            resolved = proposal.signature in self._landed or proposal.signature in self._refused
            require(resolved, f"{node.name}'s {proposal.action} vanished")

    def _require_hosts(self, node, entry):
        on_disk = self.saved_by_host[entry.seq - 1 : entry.seq]
        require(
            on_disk == [entry], f"{node.name} has an entry {entry.seq} that the host has not saved"
        )


def is_benign(effect):
    """Handshakes that are cut short count as password guesses, and are begun only so often."""
    return effect in (TurnedAway("guesses"), TurnedAway("unknown"))
