"""Rules and bots: no I/O, no clock, and no randomness but a generator that is passed in."""

__all__: list[str] = []
