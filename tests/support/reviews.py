"""A game of Durak that opens with a plain mistake to make."""

DECK = "KS AS 6C 6D 7C 9H QH JH 8D 10C KD 9C"
"""The first seat has the lowest trump, and so attacks. Spades are trumps."""
REST = "7D 7H 7S 8C 8H 8S 9D 9S 10D 10H 10S JC JD JS QC QD QS KC KH AC AD AH 6H 6S"
TRUMPED = "--variant", "podkidnoy", "--seats", "human,bot:normal", "--deck", f"{DECK} {REST}"
