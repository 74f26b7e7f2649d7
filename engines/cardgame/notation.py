"""Reading cards and moves as people type them: in any case, order or spacing, and abbreviated."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engines.cardgame.moves import CardMove
from engines.cardgame.names import JOKER, JOKERS, RANK_NAMES, SUIT_NAMES
from engines.cardgame.spelling import RANK, Word, words_of
from engines.cards import ACE, CARDS, RANK_TEXTS, Card
from engines.game import IllegalMove, UnreadableMove
from engines.setup import BadSetup
from engines.words import Message, listed, sentences

_JOKER = ACE + 1
_RANKS = {text.lower(): rank for rank, text in RANK_TEXTS.items()} | {"t": 10}
_RANK_WORDS = {name.bare: rank for rank, name in RANK_NAMES.items()}
_SUIT_WORDS = {
    word: suit
    for suit, name in SUIT_NAMES.items()
    for word in (suit.lower(), name.bare, name.plural)
}
_CARD = r"(10|[2-9tjqka])([cdhs]?)|x([rb]?)"
_FILLERS = {"of", "and", "the", "with"}

HOW_CARDS_LOOK = Message("Cards look like `7D`, `10H` and `QS`.")


class Pattern(NamedTuple):
    """A card as typed, whose suit may have been left out."""

    rank: int
    suit: str = ""

    @property
    def name(self) -> Card | str:
        """A sentence calls it this: the card, or without a suit, the rank."""
        if self.suit:
            return CARDS[RANK_TEXTS.get(self.rank, "X") + self.suit]
        return RANK_NAMES[self.rank].bare if self.rank <= ACE else JOKER

    def fits(self, card: Card) -> bool:
        return self.rank == min(card.rank, _JOKER) and self.suit in ("", card.suit)


@dataclass(frozen=True, slots=True)
class TypedLine:
    """A line, taken apart."""

    verb: str
    """This is the verb's name, or nothing if it was left out."""
    patterns: tuple[Pattern, ...]
    choice: str
    """This is a suit that belongs to no card, or a number that is no rank."""
    loose_suit: bool = False
    """The last card's suit was a word of its own, so it may have been meant as the choice."""
    suit_led: bool = False
    """That suit came before the rank."""

    @property
    def readings(self) -> list["TypedLine"]:
        """List what may have been meant, likeliest first."""
        if not self.loose_suit:
            return [self]
        return [self.naming_suit, self] if self.suit_led else [self, self.naming_suit]

    @property
    def naming_suit(self) -> "TypedLine":
        """Read `8 hearts` as an eight that names hearts."""
        *others, last = self.patterns
        return TypedLine(self.verb, (*others, Pattern(last.rank)), last.suit)

    @property
    def number(self) -> str:
        """Give the one number that was typed, if that is all: `2` may be a rank or a place."""
        match self.patterns, self.choice:
            case (), choice if choice.isdigit():
                return choice
            case (Pattern(rank, ""),), "" if rank <= 10:
                return str(rank)
        return ""

    def require_verb_alone(self) -> None:
        if self.patterns or self.choice:
            raise UnreadableMove(
                Message("Type `{verb}` by itself, with no card or number.", verb=self.verb)
            )

    def fits(self, move: CardMove) -> bool:
        if self.verb not in ("", move.verb.name):
            return False
        if move.choice.isdigit():
            return self.number == move.choice or not (self.patterns or self.choice)
        if self.choice not in ("", move.choice):
            return False
        if not self.patterns:
            return bool(self.verb) and not move.cards
        return any(
            _pair_off(self.patterns, cards) for cards in (move.cards, move.cards + move.targets)
        )


def vocabulary(*verbs: str, ignored: str) -> Mapping[str, str]:
    """Each verb is its name and then any other words for it, as in `draw take pick`.

    A number can be given words in the same way, as in `0 nil`.
    """
    meanings = {word: verb.split()[0] for verb in verbs for word in verb.split()}
    return meanings | dict.fromkeys(ignored.split(), "")


def take_apart(text: str, words: Mapping[str, str]) -> TypedLine:
    """`words` maps each word that the game knows to a verb's name, or to nothing to ignore it."""
    verb, choice, loose_at = "", "", -1
    patterns: list[Pattern] = []
    as_typed = words_of(text)
    in_order = _suits_last(as_typed)
    for word, typed in in_order:
        if words.get(word, "").isdigit() and not choice:
            choice = words[word]
        elif (word in words and not words[word].isdigit()) or word in _FILLERS:
            meant = words.get(word, "")
            if verb and meant and meant != verb:
                raise UnreadableMove(
                    Message(
                        "That says both `{one}` and `{other}`. Make one move at a time.",
                        one=verb,
                        other=meant,
                    )
                )
            verb = verb or meant
        elif (
            word in _SUIT_WORDS and patterns and not patterns[-1].suit and patterns[-1].rank <= ACE
        ):
            patterns[-1] = patterns[-1]._replace(suit=_SUIT_WORDS[word])
            loose_at = len(patterns)
        elif word in _SUIT_WORDS and not choice:
            choice = _SUIT_WORDS[word]
        elif word in _RANK_WORDS or word in ("joker", "jokers"):
            patterns.append(Pattern(_RANK_WORDS.get(word, _JOKER)))
        elif found := re.fullmatch(rf"(?P<cards>(?:{_CARD})+)(?P<suit>[cdhs]?)", word):
            for rank, suit, colour in re.findall(_CARD, found["cards"]):
                patterns.append(Pattern(_RANKS.get(rank, _JOKER), (suit or colour).upper()))
            choice = choice or found["suit"].upper()
        elif re.fullmatch(r"[0-9]{1,3}", word) and not choice:
            choice = word
        else:
            raise UnreadableMove(
                sentences(Message("{word!r} is not a card.", word=typed[:20]), HOW_CARDS_LOOK)
            )
    if not (verb or patterns or choice):
        raise UnreadableMove(sentences(Message("That names no card and no move."), HOW_CARDS_LOOK))
    for pattern in patterns:
        if pattern.suit and patterns.count(pattern) > 1:
            raise IllegalMove(
                Message("{card} is named twice. Name each card once.", card=pattern.name)
            )
    loose_suit = loose_at == len(patterns) and not choice
    return TypedLine(verb, tuple(patterns), choice, loose_suit, suit_led=in_order != as_typed)


def _suits_last(words: list[Word]) -> list[Word]:
    """Rewrite `♥ Q ♠ 9` as `Q ♥ 9 ♠`, if every card is written that way round."""
    suits = [n for n, word in enumerate(words) if word.plain in _SUIT_WORDS]
    ranks = [
        n
        for n, word in enumerate(words)
        if word.plain in _RANK_WORDS or re.fullmatch(RANK, word.plain)
    ]
    words = list(words)
    for n in suits if ranks == [n + 1 for n in suits] else ():
        words[n], words[n + 1] = words[n + 1], words[n]
    return words


def pick(patterns: Iterable[Pattern], cards: Iterable[Card]) -> tuple[list[Card], list[Pattern]]:
    """Find a different card for each pattern that has one, and list the patterns with none."""
    left, found, missing = list(cards), [], []
    for pattern in sorted(patterns, key=lambda pattern: not pattern.suit):
        if card := next(filter(pattern.fits, left), None):
            left.remove(card)
            found.append(card)
        else:
            missing.append(pattern)
    return sorted(found), missing


def _pair_off(patterns: Sequence[Pattern], cards: Sequence[Card]) -> bool:
    return len(patterns) == len(cards) and not pick(patterns, cards)[1]


def read_deck(text: str, pack: Sequence[Card]) -> tuple[Card, ...]:
    """Read the cards of `--deck`, top first. Raises BadSetup, naming the card at fault."""
    cards: list[Card] = []
    for word, typed in _whole_cards(text):
        names = ["XR", "XB"] if word == "joker" else [re.sub("^T", "10", word.upper())]
        card = CARDS.get(next((name for name in names if CARDS.get(name) not in cards), names[0]))
        if card is None:
            raise BadSetup(
                Message(
                    "{word} in --deck is not a card. Write cards like 7D, 10H and QS.", word=typed
                )
            )
        if card not in pack:
            ranks = listed(dict.fromkeys(RANK_TEXTS.get(c.rank, JOKERS) for c in pack))
            raise BadSetup(
                Message(
                    "{card} in --deck is not in this game's pack. It has only {ranks}.",
                    card=card,
                    ranks=ranks,
                )
            )
        if card in cards:
            raise BadSetup(Message("{card} is in --deck twice. List each card once.", card=card))
        cards.append(card)
    return tuple(cards)


def _whole_cards(text: str) -> list[Word]:
    """Split into words, joining each suit that stands alone to its rank. Raises BadSetup."""
    try:
        words = _suits_last(words_of(text))
    except UnreadableMove as error:
        raise BadSetup(str(error)) from error
    cards: list[Word] = []
    for word in words:
        if cards and re.fullmatch("[cdhs]", word.plain) and re.fullmatch(RANK, cards[-1].plain):
            cards[-1] = Word(cards[-1].plain + word.plain, f"{cards[-1].typed} {word.typed}")
        else:
            cards.append(word)
    return cards
