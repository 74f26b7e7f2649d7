"""Seeded games in which peers die for good, hosts change, and the network splits and heals."""

from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

from engines.cards import Pass, Showdown
from engines.registry import GAMES
from protocol.actions import Answer, Ask, Follow, Handover, Leave, Play, Resign
from protocol.deck.fresh import FreshDeck
from protocol.entries import Logged
from protocol.match.match import Party
from protocol.match.stand_ins import bots_for
from protocol.node import effects
from protocol.refusals import NotAllowed
from tests.simulator.phone import Phone
from tests.simulator.promises import is_benign, require
from tests.simulator.world import Faults, Observer, World, simulating
from tests.support.games import random_setup

CONVERGE_WITHIN_S = 120
LONGEST_PLAY_S = 120
SPELLS = 4
PATIENCE_S = 15
GAMES_IN_AN_EVENING = 4


def simulate_survival(game, seed, tamper=None, *, in_a_room=False):
    """Returns a count of what happened. Raises Violation."""
    with simulating(f"--survival{' --rooms' * in_a_room} --game {game}", seed):
        survival = _Survival(game, seed, tamper)
        survival.play()
        for _ in range(GAMES_IN_AN_EVENING - 1 if in_a_room else 0):
            survival.change_table()
            survival.play()
        return survival.promises.tally


class _Promises(Observer):
    def __init__(self):
        self.tally = Counter()
        self.seen = defaultdict(dict)
        """The moves that each node has shown and has not taken back, by their digests."""
        self.is_split = False
        self._counted, self._hands = set(), {}

    def performed(self, node, effect):
        match effect:
            case Logged():
                self._on_entry(node, effect)
            case effects.SetAside(_, lost):
                moves = [self.seen[node].pop(item.entry.digest, None) for item in lost]
                has_part = node.key in node.peer.log.match.members  # No heir waits for others.
                may_lose = self.is_split or not has_part
                require(may_lose or not any(moves), f"{node.name} lost a move with no split")
                self.tally["moves set aside"] += len(list(filter(None, moves)))
            case effects.Diverged() | effects.TurnedAway() | effects.LinkLost(why="misconduct"):
                require(is_benign(effect), f"{node.name} met {effect}")

    def _on_entry(self, node, item):
        before, after, dealer = item.before, item.after, node.peer.dealer
        if isinstance(item.action, Play):
            self.seen[node][item.entry.digest] = item.entry
        require(not after.result or after.result.reason != "forfeit", f"a forfeit: {after.result}")
        if before and any(isinstance(match.deck, FreshDeck) for match in (before, after)):
            for seat in set(before.people_of(Party(node.key))) & set(after.people):
                was, now = dealer.known(before, seat), dealer.known(after, seat)
                # What it passed is forgotten once it has been played or dealt afresh.
                passed = {slot for slot, giver in before.deck.givers.items() if giver == seat}
                gone = passed - after.deck.givers.keys()
                is_kept = all(now.get(s) == card for s, card in was.items() if s not in gone)
                require(is_kept, f"{node.name}'s hand changed at entry {after.seq}")
        self._check_phones(node, item)
        self._check_passes(node, item)
        if item.entry.digest in self._counted:
            return
        self._counted.add(item.entry.digest)
        if (kind := type(item.action).__name__) in (
            "Takeover",
            "Handover",
            "Leave",
            "Return",
            "Reshuffle",
            "Follow",
        ):
            self.tally[kind] += 1
        if before:
            self.tally["stand-ins"] += len(after.stand_ins.keys() - before.stand_ins.keys())
            self.tally["fresh deals"] += bool(
                after.rekeyed_at == after.seq and after.deck.has_cards
            )
        if after.deck_answer and before.deck_request == Showdown():
            for shuffle in before.deck.shuffles:
                found = Counter(after.deck_answer[slot] for slot in shuffle.into)
                require(found == Counter(shuffle.cards), "the showdown holds other cards")
            self.tally["showdowns"] += 1

    def _check_passes(self, node, item):
        """A giver and a receiver see the same card, and no third seat sees it."""
        match = item.after
        if not (match.deck_answer is not None and isinstance(item.before.deck_request, Pass)):
            return
        for receiver, slot in item.before.deck_request.grants:
            for seat in match.seats_of(node.key):
                card = node.peer.dealer.known(match, seat).get(slot)
                is_party = seat in (receiver, match.deck.givers[slot])
                require(bool(card) == is_party, f"seat {seat} sees wrongly at entry {match.seq}")
                first = card and self._hands.setdefault((item.entry.digest, "passed", slot), card)
                require(first == card, "a card changed as it was passed")
        self.tally["passes"] += node.is_hosting

    def _check_phones(self, node, item):
        """A phone's card is the same at every host that can read it, until a stand-in loses it."""
        before, match = item.before, item.after
        if not (before and match.deck):
            return
        for seat in set(match.browsers.values()) & set(match.seats_of(node.key)):
            hand = node.peer.dealer.known(match, seat)
            self._hands[item.entry.digest, seat] = hand
            earlier = self._hands.get((node.peer.log.digest_at(before.seq), seat))
            if isinstance(item.action, Follow) and earlier is not None:
                held = {slot: earlier[slot] for slot in before.deck.hand_of(seat)}
                require(held.items() <= hand.items(), f"a phone's hand changed at {match.seq}")


class _Survival:
    def __init__(self, game, seed, tamper):
        self.rng = rng = Random(f"survival {game} {seed}")
        variant, offer = rng.choice(list(GAMES[game].variants.items()))
        players = rng.choice([count for count in offer.players if count > 1])
        seats = ["remote", *rng.choices(["remote", "human", "bot"], [4, 2, 1], k=players - 1)]
        has_phones = seed % 3 == 2 and players > 2
        seats = ["remote"] * (players - 1) + seats[-1:] if has_phones else seats
        rng.shuffle(seats)
        password = "sesame" if rng.random() < 0.03 else None
        rules = (
            random_setup(GAMES[game], variant, rng, players).rules
            if offer.pack and seed % 2
            else None
        )
        self.game, self.promises = GAMES[game], _Promises()
        self.world = world = World(seed, game, seats, variant, rules, password, self.promises)
        world.tamper = tamper or world.tamper
        guests = seats.count("remote")
        phones = rng.randrange(1, guests) if has_phones else 0
        self.phones = [Phone(world, f"Phone {number}") for number in range(phones)]
        for number in range(guests - phones):
            world.join(f"Guest {number}")
        if rng.random() < 0.3:
            world.join("Watcher", watch=True)
        require(world.run(30, until=self._knows_everyone), "the table did not fill")
        self.mood, self.patience_s = "quiet", None
        self._think()

    def _knows_everyone(self):
        world = self.world
        peers = [node.peer for node in world.living]
        has_begun = all(peer and peer.log.head and peer.log.match.started for peer in peers)
        return has_begun and all(peer.room == peers[0].room for peer in peers)

    def _some_faults(self):
        most, rng = Faults(0.2, 0.2, 0.2, 0.5, 0.02, 0.01, 0.005), self.rng
        return Faults(*(rng.uniform(0, m) * (rng.random() < 0.5) for m in vars(most).values()))

    def change_table(self):
        """Whoever is now the host opens the next game, and newcomers make up for the dead."""
        world, rng, [host] = self.world, self.rng, self.world.hosts
        world.host = host
        variant, offer = rng.choice(list(self.game.variants.items()))
        while len(self._players) < rng.choice([count for count in offer.players if count > 1]):
            world.join(f"Guest {len(world.nodes)}")
            require(world.run(30, until=self._is_at_rest), "a newcomer did not get in")
        counts = [count for count in offer.players if count >= len(self._players)]
        players = rng.choice(counts[:2] or offer.players[-1:])
        tables, score = host.peer.room.tables, host.peer.room.score
        # A crash before the table is saved would only mean typing next again.
        host.next(self.game.name, setup=random_setup(self.game, variant, rng, players))
        world.faults = self._some_faults()
        self.promises.seen.clear()
        world.run(rng.uniform(0, 5))
        world.faults = Faults()
        is_seated = world.run(60, until=lambda: self._knows_everyone() and self._is_at_rest())
        require(is_seated, "the next table did not fill")
        room = world.hosts[0].peer.room
        require((room.tables, room.earlier) == (tables + 1, score), "the room lost its score")

    def play(self):
        world, rng = self.world, self.rng
        for _ in range(SPELLS):
            world.faults, self.mood = self._some_faults(), "restless"
            world.run(rng.uniform(0, 4))
            rng.choice(
                [self._kill, self._doze, self._split, self._split, self._hand_over, self._leave]
            )()
            self._calm()
        self.mood, self.patience_s, self.give_up_at = (
            "earnest",
            PATIENCE_S,
            world.now + LONGEST_PLAY_S,
        )
        ended = world.run(3600, until=lambda: any(n.peer.log.match.result for n in world.hosts))
        require(ended, "the game did not end")
        self._calm()
        self.promises.tally["games"] += 1

    @property
    def _players(self):
        return [node for node in self.world.living if not node.watch]

    def _someone(self, *, is_lost=False):
        """The host, as often as not. Somebody must be left who has a seat."""
        host, members = self.world.hosts, self.world.living
        seated = [n for n in members if n.peer and n.key in n.peer.log.match.members]
        node = host[0] if host and self.rng.random() < 0.5 else self.rng.choice(self._players)
        return node if not is_lost or set(seated) - {node} else None

    def _kill(self):
        if node := self._someone(is_lost=True):
            node.die(quietly=self.rng.random() < 0.5)
            self.promises.tally["hosts killed" if node.role == "host" else "guests killed"] += 1
        self.world.run(self.rng.uniform(0, 5))

    def _doze(self):
        """The others may go on without it, and what only it has seen is then set aside."""
        node = self._someone()
        node.crash(quietly=True)
        self.promises.is_split, self.patience_s = True, self.rng.uniform(0, PATIENCE_S)
        self.world.run(self.rng.uniform(5, 40))
        node.boot()

    def _split(self):
        world, rng = self.world, self.rng
        self.promises.is_split, self.patience_s = True, rng.choice([1, PATIENCE_S, None])
        world.split(*rng.sample(world.living, rng.randint(1, max(1, len(world.living) - 1))))
        world.run(rng.uniform(5, 40))
        world.split()
        self.promises.tally["splits"] += 1

    def _hand_over(self):
        for host in self.world.hosts:
            with suppress(NotAllowed):
                heir = self.rng.choice(self._players)
                host.propose(Handover(heir.key, self.rng.choice([None, "random"]), heir.name))
        self.world.run(self.rng.uniform(0, 5))

    def _leave(self):
        node = self._someone()
        if node.peer and not node.is_hosting and not node.peer.is_changing_host:
            with suppress(NotAllowed, IndexError):
                node.propose(Leave(node.peer.log.match.seats_of(node.key)[0], "random"))
        self.world.run(self.rng.uniform(0, 5))
        node.crash()
        self.world.after(self.rng.uniform(0, 5), node.boot)

    def _calm(self):
        """Nobody moves, but someone takes over if there is no host, and bots stand in."""
        world = self.world
        world.faults, self.mood, self.patience_s = Faults(), "quiet", None
        world.run(8)  # Those who crashed are back, and silent links have been noticed.
        self.patience_s = PATIENCE_S
        require(world.run(CONVERGE_WITHIN_S, until=self._is_at_rest), "the peers did not converge")
        self.patience_s, self.promises.is_split = None, False
        log, names = world.hosts[0].peer.log, [p.name for p in world.hosts[0].peer.room.people]
        require(len(set(names)) == len(names), f"someone is in the room twice: {names}")
        entries = [item.entry for item in log.since(0)]
        require(len({entry.signature for entry in entries}) == log.head, "an entry landed twice")
        for node in world.living:
            for entry in self.promises.seen[node].values():
                require(
                    entry in entries[entry.seq - 1 : entry.seq], f"{node.name} lost {entry.seq}"
                )

    def _is_at_rest(self):
        world = self.world
        if not world.agrees():
            return False
        host = world.hosts[0].peer
        is_told = all(node.peer.room == host.room for node in world.living)
        is_told = is_told and all(phone.peer is host for phone in self.phones)
        return is_told and not (host.log.match.working or host.presence(world.now).away_s)

    def _think(self):
        world = self.world
        world.after(self.rng.expovariate(6), self._think)
        for phone in self.phones:
            self._use(phone)
        node = self.rng.choice(world.living)
        node.try_again_if_turned_away()
        if node.peer and node.peer.log.head and not node.watch:
            with suppress(NotAllowed):
                self._act(node)

    def _use(self, phone):
        rng, host = self.rng, phone.host
        if host and host.peer.room.term == phone.term:
            phone.listen()
            if self.mood == "restless" and rng.random() < 0.02:
                phone.sleep()
        elif (hosts := self.world.hosts) and rng.random() < 0.1:
            phone.sleep()
            phone.open_at(rng.choice(hosts))
            require(not (phone.host and phone.has_lost_a_card), f"{phone.name} lost its hand")

    def _act(self, node):
        rng, peer, match = self.rng, node.peer, node.peer.log.match
        presence, request = peer.presence(self.world.now), match.request
        patience_s = float("inf") if self.patience_s is None else self.patience_s
        asked = sorted(p for p in request.awaited if p.key == node.key) if request else []
        if node.is_cut_off and presence.host_away_s > patience_s:
            node.take_over()
        elif peer.is_changing_host or peer.is_stopped:
            return
        elif asked and (request.ask.what == "standin" or self.mood != "quiet"):
            node.propose(Answer(request.seq, True, asked[0].browser))
        elif max(presence.away_s.values(), default=0) > patience_s and not node.is_cut_off:
            bots = bots_for(match, presence.away_s, "random")
            node.propose(Ask("standin", stand_ins=tuple(bots.items())))
        elif self.mood == "restless" and match.result:
            node.propose(Ask("again"))
        elif self.mood == "restless" and rng.random() < 0.03:
            node.propose(Ask("undo", 1))
        elif self.mood != "quiet" and (
            seats := sorted(match.to_move & {*match.seats_of(node.key)})
        ):
            seat, dealer = rng.choice(seats), peer.dealer
            moves = match.state.legal(seat, dealer.known(match, seat))
            with_cards = [move for move in moves if move.held]  # Or classic Eights never ends.
            move = rng.choice(with_cards if with_cards and rng.random() < 0.8 else moves)
            has_had_enough = self.mood == "earnest" and self.world.now > self.give_up_at
            node.propose(Resign(seat) if has_had_enough else dealer.play(match, seat, move))
