"""One short run of `scripts/kill-soak`, whose faults are chosen so that none has a long wait."""

import os

import pytest

from tests.support import lan
from tests.support.soak.faults import Fault
from tests.support.soak.run import soak


def test_three_processes_are_one_room_after_changes_of_host_and_table(tmp_path):
    if not lan.is_possible():
        assert not os.environ.get("CI"), "CI must be able to make network namespaces"
        pytest.skip("making network namespaces needs Linux, iproute2 and root")
    plan = [(0.3, Fault.handover), (0.5, Fault.next), (0.5, Fault.kill)]
    made, logged = soak(463, tmp_path, plan)  # This seed draws Mancala, and a quick resume.
    assert made["knock"] == 2 and made["kill of a host"] + made["kill of a guest"], made
    assert logged["handover"] and logged["table"] == 2 and logged["rating result"], logged
