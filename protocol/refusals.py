"""The ways in which an action can fail to be what it claims."""


class NotAllowed(Exception):
    """The action cannot be taken now. The message is for the player who tried."""


class TooLate(NotAllowed):
    """An action was fine when it was signed, but a later entry has ruled it out for good."""


class Unsupported(NotAllowed):
    """The table was opened by a release whose log format or rules this one does not have."""


class Cheating(Exception):
    """A signed entry proves that its author cheated. It is logged, and the author forfeits.

    The message is a sentence that names nobody: "The shuffle did not hold the same cards."
    """
