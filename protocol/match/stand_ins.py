"""The part of the fold in which a bot takes someone's seat, and gives it back.

A seat is taken only by its own person's word, or by that of everyone who keeps a seat.
"""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from engines.words import Message
from protocol.actions import Absence, Action, Answer, Ask, Leave, Player
from protocol.deck.fresh import afresh
from protocol.deck.joint import JointDeck
from protocol.match import consent
from protocol.match.match import Credit, Match, Party, Request, StandIn
from protocol.match.play import ONLY_WATCHING, require_settled, require_start
from protocol.match.timeline import Timeline
from protocol.refusals import NotAllowed


def is_urgent(match: Match, action: Action) -> bool:
    """Whether an action is about who sits where, so must not wait for play that may never go on."""
    ask = match.request.ask if match.request and isinstance(action, Answer) else action
    return ask.what == "standin" if isinstance(ask, Ask) else isinstance(action, Absence)


def bots_for(match: Match, seats: Iterable[int], level: str) -> dict[int, Player]:
    """Each keeps its seat's name. A former host's bot keeps its level too."""
    players = ((seat, match.seats[seat]) for seat in sorted(seats))
    return {seat: Player(match.host, p.name, p.bot or level) for seat, p in players if p}


def asked(match: Match, author: Party, ask: Ask) -> Match:
    require_start(match)
    if not (match.places_of(author) or author == Party(match.host)):
        raise NotAllowed(ONLY_WATCHING)
    bots, request = dict(ask.stand_ins), match.request
    _check(match, author, bots)
    if request and request.ask.what == "standin" and dict(request.ask.stand_ins) == bots:
        if author in request.awaited:  # Two people often ask at once. That is agreement.
            return answered(match, author, Answer(request.seq, yes=True))
        raise NotAllowed(Message("That has been asked already. Wait, or type `no`."))
    # It displaces any other request, since that would wait for ever on those who have gone.
    staying = match.parties(set(match.people) - bots.keys()) - {author}
    awaited = frozenset(p for p in staying if p.key == match.host or not p.browser)
    if awaited and not all(map(match.state.is_out, bots)):
        return replace(match, request=Request(match.seq, author, ask, awaited))
    return seated(replace(match, request=None), bots, match.idle)


def _check(match: Match, author: Party, bots: Mapping[int, Player]) -> None:
    if not bots or max(bots) >= len(match.seats):
        raise NotAllowed(Message("Nobody is away, so there is no seat for a bot."))
    for seat, bot in bots.items():
        [party] = match.parties([seat])
        is_whole = bots.keys() >= set(match.seats_behind(party))
        if party == Party(match.host) and seat in match.idle and not (party == author and is_whole):
            is_whole = True  # The host's program keeps the cards, so one seat can go alone.
        elif party in (author, Party(match.host)):
            raise NotAllowed(Message("{name} is not away.", name=match.names[seat]))
        # Names are left out, since how they are cleaned depends on the version of Unicode.
        bot = replace(bot, name=match.names[seat])
        if not (bot.bot and bot == bots_for(match, [seat], bot.bot)[seat] and is_whole):
            raise NotAllowed(
                Message("Only the host's bots can stand in, and for all of a program's seats.")
            )


def answered(match: Match, author: Party, answer: Answer) -> Match:
    request = consent.open_request(match, answer.request)
    if not answer.yes and (author == Party(match.host) or match.places_of(author)):
        return replace(match, request=None)
    if author not in request.awaited:
        raise NotAllowed(Message("The answer must come from the others. Wait, or type `no`."))
    if awaited := request.awaited - {author}:
        return replace(match, request=replace(request, awaited=awaited))
    return seated(replace(match, request=None), dict(request.ask.stand_ins), match.idle)


def left(match: Match, author: bytes, action: Leave) -> Match:
    require_start(match)
    if action.seat not in match.seats_of(author):
        raise NotAllowed(Message("That is not your seat."))
    seats = [action.seat] if author == match.host else match.seats_of(author)
    if author == match.host and match.is_bot(action.seat):
        raise NotAllowed(Message("A bot has that seat already."))
    gone, request = match.parties(seats), match.request
    if not action.is_forced:
        match = given_up(match, seats if author == match.host else match.people_of(Party(author)))
    match = seated(match, bots_for(match, seats, action.bot))
    if not request:
        return match
    # Leaving is a yes to going on without them. Anything else must be asked again.
    is_unaffected = (
        request.asker not in gone and not set(seats) & dict(request.ask.stand_ins).keys()
    )
    if not (request.ask.what in ("again", "standin") and is_unaffected):
        return replace(match, request=None)
    answer = answered if request.ask.what == "standin" else consent.answered
    for party in sorted(gone & request.awaited):
        if not match.people_of(party):
            match = answer(match, party, Answer(request.seq, yes=True))
    return match


def given_up(match: Match, seats: Iterable[int]) -> Match:
    """These seats' people choose to go, which is a loss for each who is still in play."""
    in_play = {seat for seat in seats if match.playing and not match.state.is_out(seat)}
    return replace(match, left=match.left | in_play)


def seated(match: Match, bots: Mapping[int, Player], idle: Collection[int] = ()) -> Match:
    away = dict(match.stand_ins)
    bots = {seat: replace(bot, name=match.names[seat]) for seat, bot in bots.items()}
    for seat in bots:
        if (person := match.seats[seat]) and not person.bot:
            credit: Credit = "all" if match.state.is_out(seat) else "a loss"
            # A browser comes back through whoever is then the host.
            person = replace(person, key=match.host) if person.browser else person
            away[seat] = StandIn(person, "nothing" if match.result else credit, seat in idle)
    timeouts = {seat: count for seat, count in match.timeouts.items() if seat not in bots}
    return reseated(replace(match, stand_ins=away, timeouts=timeouts), bots)


def woken(match: Match, author: bytes, seat: int) -> Match:
    stand_in = match.stand_ins.get(seat)
    if not (stand_in and stand_in.is_idle and stand_in.person.key == author):
        raise NotAllowed(Message("No bot is keeping that seat until you ask for it."))
    return replace(match, stand_ins={**match.stand_ins, seat: stand_in._replace(is_idle=False)})


def can_return(match: Match, seat: int) -> bool:
    """A hand cannot pass from one program to another."""
    is_hidden = match.deck is not None and match.deck.has_cards
    return not is_hidden or match.owners([seat]) == {match.stand_ins[seat].person.key}


def returned(match: Match, author: bytes, seat: int) -> Match:
    if author != match.host or seat not in match.stand_ins:
        raise NotAllowed(Message("Only the host can give a seat back, and only from a stand-in."))
    if not can_return(match, seat):
        raise NotAllowed(Message("That seat can be given back only between deals."))
    others = {other: stand_in for other, stand_in in match.stand_ins.items() if other != seat}
    # They have a say in whatever is being asked, so it must be asked again.
    person, credit, _ = match.stand_ins[seat]
    # Or they could wait to see whether the bot is winning a game that they cannot lose.
    has_begun = any(step.seat == seat for step in match.timeline.step.back_to_start())
    if credit == "nothing" and has_begun and not match.result:
        match = replace(match, late=match.late | {seat})
    return reseated(replace(match, stand_ins=others, request=None), {seat: person})


def reshuffled(match: Match, author: bytes) -> Match:
    """Only at rest, or a peer could look at a card that is being dealt and then turn it down."""
    if not (match.seats_of(author) and match.playing and isinstance(match.deck, JointDeck)):
        raise NotAllowed(Message("There is no stock to reshuffle."))
    if match.deck_request:
        require_settled(match)
    is_asking = match.request and match.request.ask.what == "standin"
    return dealt_afresh(replace(match, request=match.request if is_asking else None), set())


def reseated(match: Match, players: Mapping[int, Player]) -> Match:
    """If a seat passes to another program in mid-deal, its hand is lost, and is dealt afresh."""
    moved = {seat for seat, player in players.items() if match.owners([seat]) != {player.key}}
    seats = tuple(players.get(seat, player) for seat, player in enumerate(match.seats))
    deck, ending = match.deck, match.result
    match = replace(match, seats=seats)
    if not moved or not isinstance(deck, JointDeck) or not match.started:
        return match
    if ending and (deck.has_cards or not deck.keys):  # Nothing more will be asked of this deck.
        return match
    return dealt_afresh(match, moved)


def dealt_afresh(match: Match, lost: set[int]) -> Match:
    step, deck = match.timeline.step, match.deck
    assert isinstance(deck, JointDeck)
    # A seat whose every card has been opened can still be held to what it claimed.
    blind = {seat for seat, slot in deck.shown if seat in lost and slot not in deck.opened}
    step = replace(
        step,
        deck=afresh(deck, match.seq, match.seat_keys, lost),
        dealt=True,
        excused={**step.excused, **dict.fromkeys(blind, len(step.past))},
    )
    unchecked = match.unchecked | lost if deck.has_cards else match.unchecked
    return replace(match, timeline=Timeline.at(step), rekeyed_at=match.seq, unchecked=unchecked)
