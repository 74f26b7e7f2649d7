"""What has happened at a table, in words."""

from collections.abc import Sequence
from typing import Any

from engines.cards import Showdown
from engines.game import Game, Move, State, say_winners
from engines.setup import Setup
from engines.words import Voice, counted, listed
from netgame.table.events import Happening, LinkChanged, Remark
from protocol import actions
from protocol.deck.joint import JointDeck
from protocol.entries import Logged
from protocol.match.consent import steps_at_stake
from protocol.match.fold import meaning
from protocol.match.match import Match, Party
from protocol.match.play import move_of
from protocol.match.timeline import Result
from protocol.node.effects import LinkLost

VERBS = {"undo": "undo", "redo": "redo", "again": "play again", "standin": "let a bot stand in"}


def voice_for(match: Match, reader: Party) -> Voice:
    """Where several people share a screen, none of them is "you"."""
    people = match.people_of(reader) or match.places_of(reader)
    return Voice(match.names, people[0] if len(people) == 1 else None)


def was_chosen(item: Logged) -> bool:
    """Whether an entry is a player's move, and not an automatic answer or a caught lie."""
    before = item.before.timeline.step.moves if item.before else 0
    return isinstance(item.action, actions.Play) and item.after.timeline.step.moves > before


def was_timed_out(item: Logged) -> bool:
    """Whether an entry is a move that the clock made."""
    return isinstance(item.action, actions.Play) and item.action.by == "clock" and was_chosen(item)


def move_made(item: Logged) -> Move:
    """Of a `play` that was no caught lie. The fold has kept it, unless it was automatic."""
    if was_chosen(item) and (move := item.after.timeline.step.move):
        return move
    assert item.before and isinstance(item.action, actions.Play)
    return move_of(item.before, item.action)


def recount(happening: Happening, reader: Party, *, with_result: bool = True) -> list[str]:
    """The lines of history for one happening, as told to one party."""
    match happening:
        case Remark(text):
            return [text]
        case LinkChanged(_, detail):
            return [f"Link: {detail}"]
    before, after = happening.before, happening.after
    lines = [_entry(happening, reader)]
    if isinstance(happening.action, actions.Play) and was_timed_out(happening):
        who = voice_for(after, reader).subject(happening.action.seat)
        lines.append(f"{who} ran out of time, so a bot chose that move.")
    is_answer = isinstance(happening.action, actions.Ask | actions.Answer | actions.Close)
    if before and before.request and not (after.request or is_answer or _is_granted(before, after)):
        lines.append(f"The request to {VERBS[before.request.ask.what]} lapsed.")
    if before and after.granted_at == after.seq:
        lines.append(_granted(before, after, voice_for(before, reader)))
    if before and (before.seats is not after.seats or after.rekeyed_at == after.seq):
        lines += _changes_of_seat(before, after, reader)
    if after.started and not (before and before.started):
        lines += [sides(after), bots(after)]
    if with_result and after.result and not (before and before.result):
        lines.append(verdict(after, voice_for(after, reader)))
    return [line for line in lines if line]


def _is_granted(before: Match, after: Match) -> bool:
    seats = dict(before.request.ask.stand_ins) if before.request else {}
    return after.granted_at == after.seq or bool(seats and all(map(after.is_bot, seats)))


def _changes_of_seat(before: Match, after: Match, reader: Party) -> list[str]:
    voice, lines = voice_for(after, reader), []
    for seat in sorted(after.stand_ins.keys() - before.stand_ins.keys()):
        bot = after.seats[seat]
        lines.append(f"A bot ({bot and bot.bot}) has {voice.whose(seat)} seat for now.")
    if losers := sorted(after.left - before.left):
        lines.append(f"Leaving counts as a loss for {voice.several(losers)}.")
    if after.rekeyed_at == after.seq and after.deck and after.deck.own_request:
        lines.append("The cards that nobody here has seen are reshuffled. Your hands are kept.")
    return lines


def _entry(item: Logged, reader: Party) -> str:
    match, voice = item.after, voice_for(item.after, reader)
    party = Party(
        item.entry.author,
        item.action.browser if isinstance(item.action, actions.Ask | actions.Answer) else 0,
    )
    author = "You" if party == reader else match.name_of(*party)
    action = meaning(item.before, item.entry.author, item.action) if item.before else item.action
    match action:
        case actions.Open():
            return f"{author} opened a table for {game_and_rules(match)}."
        case actions.Admit(seat):
            name = f" as {match.names[seat]}" if seat == voice.you else ""
            begins = " The game begins." if match.started else ""
            return f"{voice.subject(seat)} joined{name}.{begins}"
        case actions.Keep() if match.seq in match.returning:
            return ""
        case actions.Keep(seat):
            return f"{author} kept seat {seat + 1} for a browser."
        case actions.Remove(seat):
            assert item.before
            if gone := match.vacated:
                was = voice_for(item.before, reader).subject(seat)
                fate = "waits for its link to be opened again" if gone.browser else "is free"
                return f"{was} left, so seat {seat + 1} {fate}."
            if seat in item.before.kept:
                return f"{author} freed seat {seat + 1}."
            return f"{author} removed {item.before.names[seat]}."
        case actions.Start():
            return f"{author} started the game with {counted(len(match.seats), 'player')}."
        case actions.Play(seat):
            assert item.before
            if match.timeline.step.cut_short:
                return ""
            words = item.before.state.describe(seat, move_made(item), voice)
            return f"{match.timeline.step.moves}. {words}" if was_chosen(item) else words
        case actions.Resign(seat):
            return f"{voice.subject(seat)} resigned."
        case actions.Ask() if match.request and match.request.seq == match.seq:
            return f"{author} asked to {wish(match, action, voice)}."
        case actions.Ask() | actions.Answer():
            return _answer(item, action, party, author)
        case actions.Go() | actions.Overrule() | actions.RaiseFormat():
            return ""
        case actions.Hint(seat):
            return "" if seat in match.people_of(reader) else f"{voice.subject(seat)} took a hint."
        case actions.AllowHints(allowed):
            return f"{author} turned hints {'on' if allowed else 'off'}."
        case actions.Leave(seat, is_forced=True):
            whose = voice.whose(seat)
            return f"Moves that were set aside gave {whose} hand away, so it cannot be played."
        case actions.Leave(seat):
            return f"{voice.subject(seat)} left."
        case actions.Sit(seat):
            return f"{voice.subject(seat)} asked for the seat back."
        case actions.Return(seat):
            return f"{voice.subject(seat)} took the seat back from the bot."
        case actions.Handover(heir, bot):
            to = "you" if Party(heir) == reader else match.name_of(heir)
            return f"{author} handed the table over to {to}{', and left' if bot else ''}."
        case actions.Takeover():
            return f"{author} took over as the host."
        case actions.Reshuffle():
            return "Moves that were set aside gave part of the stock away."
        case actions.Close():
            return f"{author} closed the game."
        case _:
            assert item.before
            answer = match.deck_answer
            return (
                ""
                if answer is None or match.timeline.step.cut_short
                else item.before.state.describe_answer(answer, voice)
            )


def _answer(item: Logged, action: actions.Ask | actions.Answer, party: Party, author: str) -> str:
    if not (request := item.before and item.before.request):
        return ""
    if isinstance(action, actions.Ask):
        return f"{author} agreed."
    if action.yes:
        return "" if action.is_automatic else f"{author} agreed."
    if action.is_automatic:
        return f"The request to {VERBS[request.ask.what]} was called off."
    return f"{author} withdrew the request." if request.asker == party else f"{author} said no."


def _granted(before: Match, after: Match, voice: Voice) -> str:
    if after.rematches > before.rematches:
        replaced = [voice.whose(seat) for seat in before.people if after.is_bot(seat)]
        bots = "".join(f" A bot has {whose} seat." for whose in replaced)
        return f"Game {after.rematches + 1} begins.{bots} {series(after, Voice(after.names))}"
    was, now = before.timeline.step, after.timeline.step
    if was.moves == now.moves:
        return "The resignation was taken back." if now.cut_short is None else "It was redone."
    verb = "taken back" if now.moves < was.moves else "played again"
    moves = counted(abs(was.moves - now.moves), "move")
    return f"{moves} {verb}: " + (f"on to move {now.moves + 1}." if now.moves else "at the start.")


def wish(match: Match, ask: actions.Ask, voice: Voice) -> str:
    """What an open request is for. It follows "asked to"."""
    if ask.what == "again":
        replaced = voice.several(seat for seat, _ in ask.stand_ins)
        bots = "a bot" if len(ask.stand_ins) == 1 else "bots"
        return f"play again, with {bots} in place of {replaced}" if replaced else "play again"
    if ask.what == "standin":
        people = voice.several(seat for seat, _ in ask.stand_ins)
        levels = listed(dict.fromkeys(str(bot.bot) for _, bot in ask.stand_ins))
        return f"let {'a bot' if len(ask.stand_ins) == 1 else 'bots'} ({levels}) play for {people}"
    steps = steps_at_stake(match.timeline, ask)
    parts = [
        f"{voice.whose(step.seat)} resignation"
        for step in steps
        if step.move is None and step.seat is not None
    ]
    if moves := [step for step in steps if step.move]:
        first, last = moves[0], moves[-1]
        assert first.previous and first.move and first.seat is not None
        told = first.previous.state.describe(first.seat, first.move, voice).rstrip(".")
        which = f"{voice.whose(first.seat)} move {first.moves} ({told})"
        later = last.moves - first.moves
        rest = "the move after it" if later == 1 else f"the {later} moves after it"
        parts[:0] = [which, rest] if later else [which]
    return f"{ask.what} {listed(parts)}"


def verdict(match: Match, voice: Voice) -> str:
    """How a game that is over ended."""
    result = match.result
    assert result
    forfeit = result.reason == "forfeit"
    blame = "forfeited" if forfeit else "held up the game"
    sentences = [f"{voice.subjects(seats)} {blame}. {deed}" for seats, deed in result.offences]
    if forfeit and (others := [s for s in result.outcome.losers if s not in result.blamed]):
        sentences.append(f"{voice.subjects(others)} lost too, by sharing a program or a side.")
    sentences.append(_outcome(match, result, voice))
    if unearned := set(result.outcome.winners) - match.counted - match.left:
        bots = voice.several(sorted(unearned))
        sentences.append(f"A bot played for {bots}, so that win is nobody's.")
    if match.left:
        sentences.append(f"{voice.subjects(sorted(match.left))} left, which counts as a loss.")
    if match.unchecked and not forfeit and result.reason != "closed":
        gone = voice.several(sorted(match.unchecked))
        sentences.append(f"The moves made by {gone} before the stand-in were not checked in full.")
    elif isinstance(match.deck, JointDeck) and match.started and not forfeit:
        sentences.append("Deal verified." if result.audited else "The deal was not verified.")
    return " ".join([*sentences, series(match, voice)]).strip()


def changed_rules(match: Match) -> str:
    return match.game.variant_of(match.setup).changes_text(match.setup)


def game_and_rules(match: Match) -> str:
    """`Durak (house), with teams=on`."""
    changes = changed_rules(match)
    return f"{match.game.title} ({match.setup.variant}){changes and f', with {changes}'}"


def terms(match: Match) -> list[str]:
    """For a lobby: what its title does not say."""
    changes = changed_rules(match)
    return [*filter(None, (changes and f"Rules: {changes}", sides(match)))]


def bots(match: Match) -> str:
    """`Bots: Basil (normal) and Onyx (hard).`"""
    named = [f"{player.name} ({player.bot})" for player in match.seats if player and player.bot]
    return f"{'Bots' if len(named) > 1 else 'Bot'}: {listed(named)}." if named else ""


def levels(match: Match) -> list[str | None]:
    return [player.bot if player else None for player in match.seats]


def ended_deal(item: Logged) -> State[Any] | None:
    """If an entry ends a deal and the game goes on: that deal, face up and scored."""
    before, cards = item.before, item.after.deck_answer
    if not before or cards is None or item.after.result or before.deck_request != Showdown():
        return None
    return before.state.deal_ended(cards)


def sides(match: Match) -> str:
    return sides_line(match.game, match.setup, match.names)


def sides_line(game: Game, setup: Setup, names: Sequence[str]) -> str:
    """Nothing if each plays alone."""
    teams = [" + ".join(names[seat] for seat in side) for side in game.sides(setup)]
    return f"Sides: {' v '.join(teams)}" if len(teams) < setup.players else ""


def series(match: Match, voice: Voice) -> str:
    """The games won across rematches, once there has been one."""
    scores = ", ".join(f"{voice.subject(seat)} {wins}" for seat, wins in enumerate(match.wins))
    return f"Series: {scores}." if match.rematches else ""


def _outcome(match: Match, result: Result, voice: Voice) -> str:
    outcome = result.outcome
    if result.reason == "closed":
        return "The game was closed with no result."
    if result.reason == "played" and match.state.outcome:
        words = match.game.result_text(match.state, voice)
    elif result.reason == "played":
        words = f"The game was decided before the resignation. {say_winners(outcome, voice)}"
    elif result.reason == "forfeit" and not outcome.winners:
        words = "Nobody won."
    else:
        words = say_winners(outcome, voice)
    if voice.you is not None and voice.you in match.counted.intersection(outcome.winners):
        # By name, since the sentence before may be about the loser.
        return f"{words} Congratulations, {voice.names[voice.you]}!"
    if len(outcome.winners) == 1 and outcome.winners[0] in match.counted:
        return f"{words} Well played, {voice.names[outcome.winners[0]]}!"
    return words


def loss(lost: LinkLost, match: Match) -> str:
    name = match.name_of(lost.key)
    cause = {
        "left": f"{name} left.",
        "silent": f"{name} has gone silent.",
        "replaced": f"{name} connected afresh.",
        "other table": "A different table is at the host's address now.",
        "lacking": (
            f"{name}'s copy of the game has lost moves that yours has, as after restoring a "
            "backup. Type takeover to go on from your copy."
        ),
        "unproved": (
            f"Something at {name}'s address turned you away, "
            f"but did not prove that it is the host. {lost.detail}"
        ),
        "diverged": f"{name}'s copy of the game disagrees, and has stopped. {lost.detail}",
        "misconduct": f"The link to {name} was cut. {lost.detail}",
    }.get(lost.why, f"The connection to {name} dropped.")
    gave_up_seat = lost.why == "left" and not match.started and lost.key != match.host
    if lost.why in ("replaced", "lacking") or match.result or gave_up_seat:
        return cause
    if lost.why == "diverged":
        return f"{cause} Type close to end the game."
    next_step = "Redialling until the table is back." if lost.key == match.host else "Seat kept."
    return f"{cause} {next_step}"
