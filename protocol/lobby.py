"""The part of the fold before play begins: the host fills, empties and drops seats."""

from dataclasses import replace

from engines.game import BadSetup
from protocol.actions import Admit, Remove, Start
from protocol.match import Match
from protocol.refusals import NotAllowed
from protocol.timeline import Step, Timeline


def arranged(match: Match, author: bytes, action: Admit | Remove | Start) -> Match:
    if author != match.host:
        raise NotAllowed("Only the host can arrange the seats.")
    if match.started or match.closed:
        raise NotAllowed("The seats can be arranged only until the game starts.")
    seats = match.seats
    match action:
        case Admit(seat, player) if seat in match.free_seats:
            is_hosts = player.key == match.host
            if is_hosts != bool(player.bot) or (not is_hosts and match.seats_of(player.key)):
                raise NotAllowed("A free seat goes to a new guest, or to one of the host's bots.")
            return match.seating(seat, player)
        case Remove(seat) if (
            seat < len(seats) and seat not in match.people_of(author) and seats[seat]
        ):
            return replace(match, seats=(*seats[:seat], None, *seats[seat + 1 :]))
        case Start():
            taken = tuple(filter(None, seats))
            try:
                setup = match.game.setup(match.setup.variant, len(taken), match.setup.rules)
            except BadSetup as error:
                raise NotAllowed(f"{error} Wait, or type bot to fill a seat.") from error
            timeline = Timeline.at(Step(match.game.start(setup, 0), match.deck))
            return replace(match, seats=taken, setup=setup, timeline=timeline)
    raise NotAllowed("Only a free seat can be filled, and only a guest or a bot removed.")
