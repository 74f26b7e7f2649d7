"""What has happened at a table, in words."""

from engines.words import Voice, counted, listed
from netgame.events import Happening, LinkChanged, Remark
from protocol.actions import (
    Admit,
    AllowHints,
    Answer,
    Ask,
    Close,
    Go,
    Hint,
    Keep,
    Open,
    Play,
    Remove,
    Resign,
    Start,
)
from protocol.deck.joint import JointDeck
from protocol.effects import LinkLost
from protocol.log import Logged
from protocol.match import Match, Party
from protocol.play import move_of
from protocol.timeline import Result


def voice_for(match: Match, reader: Party) -> Voice:
    """Where several people share a screen, none of them is "you"."""
    people = match.people_of(reader)
    return Voice(match.names, people[0] if len(people) == 1 else None)


def was_chosen(item: Logged) -> bool:
    """Whether an entry is a player's move, and not an automatic answer or a caught lie."""
    before = item.before.timeline.step.moves if item.before else 0
    return isinstance(item.action, Play) and item.after.timeline.step.moves > before


def recount(happening: Happening, reader: Party, *, with_result: bool = True) -> list[str]:
    """The lines of history for one happening, as told to one party."""
    match happening:
        case Remark(text):
            return [text]
        case LinkChanged(_, detail):
            return [f"Link: {detail}"]
    before, after = happening.before, happening.after
    lines = [_entry(happening, reader)]
    if before and before.request and isinstance(happening.action, Play | Resign):
        lines.append(f"The request to {wish(before.request.ask)} lapsed.")
    if before and after.granted_at == after.seq:
        lines.append(_granted(before, after))
    if with_result and after.result and not (before and before.result):
        lines.append(verdict(after, voice_for(after, reader)))
    return [line for line in lines if line]


def _entry(item: Logged, reader: Party) -> str:
    match, voice = item.after, voice_for(item.after, reader)
    party = Party(
        item.entry.author, item.action.browser if isinstance(item.action, Ask | Answer) else 0
    )
    author = "You" if party == reader else match.name_of(*party)
    match item.action:
        case Open():
            return f"{author} opened a table for {match.game.title} ({match.setup.variant})."
        case Admit(seat):
            name = f" as {match.names[seat]}" if seat == voice.you else ""
            return f"{voice.subject(seat)} joined{name}." + " The game begins." * match.started
        case Keep(seat):
            return f"{author} kept seat {seat + 1} for a browser."
        case Remove(seat):
            assert item.before
            if seat in item.before.kept:
                return f"{author} freed seat {seat + 1}."
            return f"{author} removed {item.before.names[seat]}."
        case Start():
            return f"{author} started the game with {counted(len(match.seats), 'player')}."
        case Play(seat):
            assert item.before
            if match.timeline.step.cut_short:
                return ""
            words = item.before.state.describe(seat, move_of(item.before, item.action), voice)
            return f"{match.timeline.step.moves}. {words}" if was_chosen(item) else words
        case Resign(seat):
            return f"{voice.subject(seat)} resigned."
        case Ask() if match.request and match.request.seq == match.seq:
            return f"{author} asked to {wish(item.action)}."
        case Answer(yes=False):
            withdrawn = item.before and item.before.request
            if withdrawn and withdrawn.asker == party:
                return f"{author} withdrew the request."
            return f"{author} said no."
        case Ask() | Answer():
            return f"{author} agreed." if item.before and item.before.request else ""
        case Go():
            return ""
        case Hint(seat):
            return f"{voice.subject(seat)} took a hint." * (seat not in match.people_of(reader))
        case AllowHints(allowed):
            return f"{author} turned hints {'on' if allowed else 'off'}."
        case Close():
            return f"{author} closed the game."
        case _:
            assert item.before
            answer = match.deck_answer
            return (
                ""
                if answer is None or match.timeline.step.cut_short
                else item.before.state.describe_answer(answer, voice)
            )


def _granted(before: Match, after: Match) -> str:
    if after.rematches > before.rematches:
        return f"Game {after.rematches + 1} begins. {series(after, Voice(after.names))}"
    was, now = before.timeline.step, after.timeline.step
    if was.moves == now.moves:
        return "The resignation was taken back." if now.cut_short is None else "It was redone."
    verb = "taken back" if now.moves < was.moves else "played again"
    moves = counted(abs(was.moves - now.moves), "move")
    return f"{moves} {verb}: " + (f"on to move {now.moves + 1}." if now.moves else "at the start.")


def wish(ask: Ask) -> str:
    """Follows "asked to"."""
    if ask.what == "again":
        return "play again" + (" with bots for those who left" if ask.stand_ins else "")
    if ask.steps is None:
        return f"{ask.what} every move"
    return f"{ask.what} {counted(ask.steps, 'move')}"


def verdict(match: Match, voice: Voice) -> str:
    """How a game that is over ended."""
    result = match.result
    assert result
    sentences = [_outcome(result, voice)]
    if result.blamed:
        first, *others = result.blamed
        who = listed([voice.subject(first), *map(voice.who, others)])
        forfeit = ", and forfeited" if result.reason == "forfeit" else ""
        sentences.insert(0, f"{who} {result.deed}{forfeit}.")
    if isinstance(match.deck, JointDeck) and match.started and result.reason != "forfeit":
        sentences.append("Deal verified." if result.audited else "The deal was not verified.")
    return " ".join([*sentences, series(match, voice)]).strip()


def series(match: Match, voice: Voice) -> str:
    """The games won across rematches, once there has been one."""
    scores = ", ".join(f"{voice.subject(seat)} {wins}" for seat, wins in enumerate(match.wins))
    return f"Series: {scores}." if match.rematches else ""


def _outcome(result: Result, voice: Voice) -> str:
    outcome = result.outcome
    if result.reason == "closed":
        return "The game was closed with no result."
    score = ""
    if outcome.scores is not None:
        order = sorted(range(len(outcome.scores)), key=lambda seat: seat not in outcome.winners)
        score = " " + "-".join(str(outcome.scores[seat]) for seat in order)
    if not outcome.winners:
        return f"A draw{',' * bool(score)}{score}."
    first, *others = sorted(outcome.winners, key=lambda seat: seat != voice.you)
    winners = listed([voice.subject(first), *map(voice.who, others)])
    if voice.you in outcome.winners:
        return f"{winners} won{score}. Congratulations!"
    return f"{winners} won{score}. Well played{'' if others else ', ' + voice.names[first]}!"


def loss(lost: LinkLost, match: Match) -> str:
    name = match.name_of(lost.key)
    cause = {
        "left": f"{name} left.",
        "silent": f"{name} has gone silent.",
        "replaced": f"{name} connected afresh.",
        "other table": "A different table is at the host's address now.",
        "diverged": f"{name}'s copy of the game disagrees at {lost.detail}, and has stopped.",
        "misconduct": f"The link to {name} was cut, because {lost.detail}.",
    }.get(lost.why, f"The connection to {name} dropped.")
    if lost.why == "replaced" or match.result:
        return cause
    if lost.why == "diverged":
        return f"{cause} Type close to end the game."
    next_step = "Redialling until the table is back." if lost.key == match.host else "Seat kept."
    return f"{cause} {next_step}"
