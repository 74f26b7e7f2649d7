"""Tables and pages as lines of plain text."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engines.analysis import Analysis
from engines.cards import Face
from engines.scene import Board, CardChoice, CardTable, Pile, Scene, Sheet
from engines.words import COMMA, SEMICOLON, Message, Reader, Voice, joined, sentences
from netgame.table.tricks import sheet_sentences, totals_text, trick_text
from netgame.ui.text import left_aligned, right_aligned, terminal_columns, width, wrap, wrap_page
from netgame.view.display import in_order
from netgame.view.hint_tree import figure_of, footnote, notes_on

_MOST_CHOICES_LISTED = 48


def page(title: str, text: str) -> str:
    return "\n".join([title, "", *wrap_page(text, terminal_columns())])


def table_lines(
    scene: Scene,
    voice: Voice,
    read: Reader,
    *,
    mirror: bool = False,
    by_suit: bool = False,
    levels: Sequence[str | None] = (),
) -> list[str]:
    match scene.layout:
        case Board() as board:
            return _board_lines(board, voice, read, mirror)
        case Sheet() as sheet:
            return list(map(read, sheet.lines))
        case CardTable() as cards:
            paragraphs = map(read, _card_paragraphs(cards, voice, by_suit, dict(enumerate(levels))))
            return [
                read(
                    joined((f.text for f in scene.facts), COMMA) if cards.sheet else scene.standing
                ),
                *(line for each in paragraphs for line in wrap(each, terminal_columns(), "    ")),
                *_choice_lines(cards, read),
            ]


def _board_lines(board: Board, voice: Voice, read: Reader, mirror: bool) -> list[str]:
    near, far, cup = board.near, board.far, read(Message("cup"))
    names = [read(voice.subject(row.seat)) for row in (far, near)]
    margin = max(map(width, [*names, cup]))
    numbers = range(1, len(near.cups) + 1)
    order = -1 if mirror else 1

    def line(label: str, cells: list[str], store: int | None = None) -> str:
        ending = "" if store is None else read(Message("store {n}", n=store))
        return f"{left_aligned(label, margin)} {' '.join(cells)}  {ending}".rstrip()

    return [
        line(cup, [f"{n:3} " for n in numbers][::order]),
        line(names[0], [f"[{beads:2}]" for beads in far.cups][::order], far.store),
        line(names[1], [f"[{beads:2}]" for beads in near.cups][::-order], near.store),
        line(cup, [f"{n:3} " for n in numbers][::-order]),
    ]


def _card_paragraphs(
    cards: CardTable, voice: Voice, by_suit: bool, levels: dict[int, str | None]
) -> list[str]:
    """Give any score, the other seats clockwise, the middle of the table, and then the viewer."""
    lines = {}
    for seat in cards.seats:
        count = Message(("{n} card", "{n} cards"), n=len(seat.hand))
        hand = _faces(in_order(seat.hand, by_suit)) if any(seat.hand) else count
        bot = Message("{level} bot", level=level) if (level := levels.get(seat.seat)) else ""
        notes = joined([bot, *cards.remarks_on(seat)], COMMA)
        lines[seat.seat] = Message(
            "{name} ({notes}): {cards}" if notes else "{name}: {cards}",
            name=voice.subject(seat.seat),
            notes=notes,
            cards=joined([hand, *(_pile(pile) for pile in seat.piles if pile.faces)], SEMICOLON),
        )
    own = [] if cards.viewer is None else [lines[cards.viewer]]
    centre = Message("Table: {piles}", piles=joined(map(_pile, cards.centre), SEMICOLON))
    middle = [centre if cards.centre else "", trick_text(cards.trick, voice) if cards.trick else ""]
    score = [totals_text(cards.sheet)] if cards.sheet else []
    above, below = (
        ([], sheet_sentences(cards.sheet)) if cards.sheet and cards.tally else (score, [])
    )
    others = (lines[seat.seat] for seat in cards.others)
    return [*above, *others, *filter(None, middle), *own, *cards.tally, *below]


def numbered_choices(cards: CardTable) -> Sequence[CardChoice]:
    """Bids are numbers themselves, and cards to pass are better named than found in a list."""
    return () if cards.stepper or picks_several(cards) else cards.choices


def choice_number(text: str) -> int | None:
    return int(found[1]) if (found := re.fullmatch(r"(\d{1,9})[.)]?", text)) else None


def no_such_choice(number: int, last: int) -> str:
    """Say nothing if there is such a choice."""
    refusal = Message("There is no choice {n}. Type 1 to {last}, or a move.", n=number, last=last)
    return "" if 1 <= number <= last else refusal


def picks_several(cards: CardTable) -> bool:
    """Whether a player in a game of tricks is choosing a few cards from the whole hand."""
    return bool(cards.trick) and any(choice.cards[1:] for choice in cards.choices)


def how_to_type(cards: CardTable) -> str:
    """Say what to type where the choices are not numbered."""
    if cards.choices and (stepper := cards.stepper):
        return Message(
            "Choose from {least} to {most}, as in `{move}`.",
            least=stepper.captions[0],
            most=stepper.captions[-1],
            move=stepper.moves[stepper.start],
        )
    if picks_several(cards):
        return Message("Name each card with its suit, as in `{move}`.", move=cards.choices[0].move)
    return ""


def _choice_lines(cards: CardTable, read: Reader) -> list[str]:
    items, unlisted, labels = [], [], cards.labels
    for number, choice in enumerate(numbered_choices(cards), start=1):
        # Moves with no cards come last, and must not be crowded out.
        if number > _MOST_CHOICES_LISTED and choice.cards:
            unlisted.append(choice.move)
        else:
            warning = " (!)" if choice.warning else ""
            items.append(f"{number:2}) {read(labels[choice.move])}{warning}")
    if not items:
        return _meanings(cards, read)
    step = max(map(width, items)) + 3
    across = max(1, terminal_columns() // step)
    rows = [items[start : start + across] for start in range(0, len(items), across)]
    lines = ["".join(left_aligned(item, step) for item in row).rstrip() for row in rows]
    if unlisted:
        more = Message(
            (
                "There is {n} more, which you can type out: `{move}`.",
                "There are {n} more, which you can type out, such as `{move}`.",
            ),
            n=len(unlisted),
            move=unlisted[0],
        )
        lines.append(read(more))
    return ["", *lines, *_meanings(cards, read)]


def _meanings(cards: CardTable, read: Reader) -> list[str]:
    """Say each once, beside the first word of a move that has it."""
    words = {c.meaning: c.move.split()[0] for c in cards.choices if c.meaning}
    lines = [Message("`{move}`: {meaning}", move=word, meaning=m) for m, word in words.items()]
    if any(choice.warning for choice in numbered_choices(cards)):
        lines.append(Message("(!) marks a costly move, which you are asked about first."))
    return [row for line in lines for row in wrap(read(line), terminal_columns(), "    ")]


def analysis_lines(analysis: Analysis, labels: Mapping[str, str], read: Reader) -> list[str]:
    """Each row has its move as it would be typed, beside any label."""
    if not analysis.moves:
        return [read(Message("The game is over there, so there is no move to score."))]
    first = analysis.moves[0]
    if not analysis.chances:
        best = sentences(Message("Best: `{move}`.", move=first.move), first.makeup)
        return [read(line) for line in (*_lead_lines(analysis, read), best)]
    advice = Message(
        "Advice: `{move}` ({reason})." if first.reason else "Advice: `{move}`.",
        move=first.move,
        reason=first.reason,
    )
    rows = [] if analysis.is_undecided else _chance_lines(analysis, labels, read)
    return [read(line) for line in (*rows, advice, footnote(analysis))]


def _chance_lines(analysis: Analysis, labels: Mapping[str, str], read: Reader) -> list[str]:
    widest = max(width(read.command(scored.move)) for scored in analysis.moves)
    rows = []
    for scored in analysis.moves:
        typed = read.command(scored.move)
        label = read(labels.get(scored.move, typed))
        said = ["" if label.lower() == typed.lower() else label, notes_on(scored, analysis)]
        figure, move = figure_of(scored, analysis).rjust(4), left_aligned(typed, widest)
        rows.append(joined([figure, move, joined(said, SEMICOLON)], "  "))
    return [Message("Chance of winning:"), *rows]


def _lead_lines(analysis: Analysis, read: Reader) -> list[str]:
    headings = Message("Move"), Message("Lead"), "", Message("Why"), Message("Expected play")
    rows = [list(map(read, headings))]
    for scored in analysis.moves:
        proof, line = Message("proved" if scored.exact else "estimated"), " ".join(scored.line[:12])
        rows.append([scored.move, f"{scored.score:+g}", read(proof), read(scored.reason), line])
    widths = [max(least, *(width(row[n]) for row in rows)) for n, least in enumerate((4, 5, 9, 16))]
    aligns = right_aligned, right_aligned, left_aligned, left_aligned
    meaning = Message(
        (
            "Lead is the mover's final margin, looking {n} move ahead.",
            "Lead is the mover's final margin, looking {n} moves ahead.",
        ),
        n=analysis.depth,
    )
    lines = [
        "  ".join([*(align(row[n], widths[n]) for n, align in enumerate(aligns)), row[-1]])
        for row in rows
    ]
    return [*lines, meaning]


def _faces(faces: Iterable[Face]) -> str:
    return joined(face or "##" for face in faces)


def _pile(pile: Pile) -> str:
    if not any(pile.faces):
        return pile.label
    return joined([pile.label, " [", _faces(pile.faces), "]"], "")
