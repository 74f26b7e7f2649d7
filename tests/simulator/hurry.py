"""Sparing the peers of one simulated world from each working out what another has."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

from engines.game import State
from protocol.entries import Proposal
from protocol.match import fold
from tests.simulator.toy_group import toy_group


@contextmanager
def in_a_hurry():
    """The toy group; and peers share each parsed entry, each fold and each state's digest.

    Each proof is thus checked once, and not once by each peer.
    """
    real_after, real_digest, folds, digests = fold.after, State.digest, {}, {}

    def digest(state):
        if id(state) not in digests:
            digests[id(state)] = real_digest(state), state  # Kept, lest its id be used again.
        return digests[id(state)][0]

    def after(*question):
        # The checker is part of the question, so no answer that took proofs on trust is shared.
        if question not in folds:
            folds[question] = real_after(*question)
        return folds[question]

    with (
        toy_group(),
        mock.patch.multiple(fold, after=after, opened=cache(fold.opened)),
        mock.patch.object(State, "digest", digest),
        mock.patch.object(Proposal, "read", cache(Proposal.read)),
    ):
        yield
    folds.clear()
    digests.clear()
