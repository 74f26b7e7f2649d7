"""The host's part at one table: it numbers entries, and adds those that absence calls for.

An entry is saved before anyone hears of it.
"""

from engines.words import Message
from protocol import limits
from protocol.actions import Action, Ask, Close, Leave, Overrule, RaiseFormat, Remove, Takeover
from protocol.entries import Logged, Proposal
from protocol.match import fold
from protocol.match.fold import LOG_FORMAT
from protocol.match.match import Party
from protocol.node import absence, effects, messages
from protocol.node.guests import Guest, Guests
from protocol.node.role import CHANGING_HOST
from protocol.node.roster import Roster
from protocol.node.stay import Stay
from protocol.refusals import NotAllowed, TooLate
from protocol.tally import Demand
from protocol.wire import ProtocolError


class Numbering:
    def __init__(self, stay: Stay, guests: Guests, roster: Roster) -> None:
        self._stay, self._log, self._guests, self._roster = stay, stay.log, guests, roster
        self.is_room_stale = True
        self.gone_home: set[bytes] = set()
        self._quitting: set[Party] = set()
        """They have left their seats to bots, and are not to be taken for having come back."""
        self._rulings_left = limits.MAX_REQUESTS

    def begin(self) -> None:
        """Land what it proposed as a guest, or the old host may have a move that it lacks."""
        stay = self._stay
        stay.settle_pending(())
        if pending := stay.pending:
            stay.pending = None
            self._publish(self._log.append(pending))
        if self._log.match.log_format < LOG_FORMAT:
            self.enter(RaiseFormat(LOG_FORMAT))

    def check(self, action: Action) -> None:
        """Raises NotAllowed."""
        stay, match = self._stay, self._log.match
        if self._log.host != stay.key:
            raise NotAllowed(CHANGING_HOST)
        self._log.require_room_for(stay.key, action)
        for entry in absence.entries_for(match, action, self._roster.away, stay.dealer):
            match = fold.after(match, stay.key, entry, self._log.checker)

    def offer(self, action: Action) -> None:
        """Raises NotAllowed."""
        stay, match = self._stay, self._log.match
        self._log.require_room_for(stay.key, action)
        if isinstance(action, Remove) and not (action.has_left or action.seat in match.kept):
            self._log.follow(stay.key, action, self._log.head)
            for person in [p for p in stay.room.members if p.seat == action.seat]:
                stay.save_room(stay.room.removing(person))  # First, or a crash could undo that.
        self.enter(*absence.entries_for(match, action, self._roster.away, stay.dealer))

    def enter(self, *actions: Action) -> None:
        for action in actions:
            if self._log.host != self._stay.key:
                raise NotAllowed(CHANGING_HOST)
            self._publish(self._log.append_own(self._log.sign(self._stay.identity, action)))

    def chore(self) -> Action | None:
        """Find an entry that is due with no word from anyone, before any dealing."""
        match, roster = self._log.match, self._roster
        if not (match.stand_ins or match.request or self.gone_home or self._stay.exposure):
            return None
        return (
            absence.for_those_who_are_out(match, self.gone_home)
            or absence.seat_due_back(match, roster.absent | self._quitting)
            or absence.for_absent_browsers(match, roster.away)
            or self._stay.remedy()
        )

    def welcome_back(self, party: Party) -> None:
        self._quitting.discard(party)
        self.gone_home.discard(party.key)
        self.enter(*absence.on_return(self._log.match, party))
        # At once, so that the state which they arrive at has their seat.
        if back := absence.seat_due_back(self._log.match, self._roster.absent | self._quitting):
            self.enter(back)

    def close_if_withheld(self) -> None:
        """A close names all who owe their cards, so it waits while any of them is just away."""
        log, guests = self._log, self._guests.players
        withholding = {g.key for g in guests if g.link.showdown.has_run_out(log, g.key)}
        if withholding and withholding == log.match.working:
            self.enter(Close())

    def on_propose(self, guest: Guest, message: messages.Propose) -> None:
        """Raises ProtocolError."""
        log, proposal = self._log, Proposal.read(guest.key, message.body, message.signature)
        if isinstance(proposal.action, Takeover):
            raise ProtocolError(
                Message("The other program sent a takeover of a host that is here.")
            )
        if isinstance(proposal.action, Demand) and not self._may_demand(guest, proposal.action):
            return
        try:
            if not self._rules_out(proposal):
                self._publish(log.append(proposal), guest)
        except TooLate:
            return  # A repeat or a lost race: the author's own log will tell it which.
        except NotAllowed as error:
            raise ProtocolError(
                Message("The other program sent something that the rules do not allow.")
            ) from error
        guest.link.frames.refund()

    def _may_demand(self, guest: Guest, demand: Demand) -> bool:
        """It will be sent again, so the rate only slows a guest that would pester the rest."""
        match = self._log.match
        try:
            self._log.require_room_for(guest.key, demand)
        except NotAllowed:
            return False
        is_alone = match.owners(match.people) == {guest.key}
        return is_alone or guest.key not in match.seat_keys or self._guests.may_ask(guest)

    def _rules_out(self, proposal: Proposal) -> bool:
        """Overrule a request for the seat of someone who is here and is not idle."""
        named = dict(proposal.action.stand_ins) if isinstance(proposal.action, Ask) else None
        if not named or absence.replaceable(self._log.match, self._roster.away).issuperset(named):
            return False
        self._log.authenticate(proposal)
        self._log.judge(proposal)
        if self._rulings_left:
            self._rulings_left -= 1
            self.enter(Overrule())
        return True

    def _publish(self, logged: Logged, sender: Guest | None = None) -> None:
        # Save first, or a crash could erase a move that a guest already saw.
        self._stay.effects.append(effects.Save((logged,)))
        self._guests.pass_on(logged, sender)
        before, after, action = logged.before, logged.after, logged.action
        if not before or (before.playing and after.playing and before.seats is after.seats):
            return
        self.is_room_stale = True
        if after.rematches > before.rematches:
            self._quitting.discard(Party(self._stay.key))
        elif isinstance(action, Leave) and not action.is_forced:
            self._quitting |= before.parties([action.seat])
