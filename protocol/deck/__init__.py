"""Answering a game's requests of its deck, through entries of the log.

A `Deck` is what the log shows of the cards, and is the same at every peer. A `Dealer` holds one
peer's secrets: it makes that peer's entries, and tells it the cards that it may see.
"""
