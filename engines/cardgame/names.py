"""What a sentence calls each suit and each rank."""

from typing import NamedTuple

from engines.cards import ACE, JACK, KING, QUEEN
from engines.words import Message


class SuitName(NamedTuple):
    bare: str
    one: str
    plural: str


class RankName(NamedTuple):
    bare: str
    one: str


SUIT_NAMES = {
    "C": SuitName(Message("club"), Message("a club"), Message("clubs")),
    "D": SuitName(Message("diamond"), Message("a diamond"), Message("diamonds")),
    "H": SuitName(Message("heart"), Message("a heart"), Message("hearts")),
    "S": SuitName(Message("spade"), Message("a spade"), Message("spades")),
}
RANK_NAMES = {
    2: RankName(Message("two"), Message("a two")),
    3: RankName(Message("three"), Message("a three")),
    4: RankName(Message("four"), Message("a four")),
    5: RankName(Message("five"), Message("a five")),
    6: RankName(Message("six"), Message("a six")),
    7: RankName(Message("seven"), Message("a seven")),
    8: RankName(Message("eight"), Message("an eight")),
    9: RankName(Message("nine"), Message("a nine")),
    10: RankName(Message("ten"), Message("a ten")),
    JACK: RankName(Message("jack"), Message("a jack")),
    QUEEN: RankName(Message("queen"), Message("a queen")),
    KING: RankName(Message("king"), Message("a king")),
    ACE: RankName(Message("ace"), Message("an ace")),
}
JOKER, JOKERS = Message("joker"), Message("jokers")
