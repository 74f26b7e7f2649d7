"""Standard input is read the same from a pipe, which the loop watches, as from a file."""

import subprocess

import pytest

from tests.support.programs import NETGAME, PATIENCE_S, environment, events_of

HOT_SEAT = ["play", "mancala", "--seats", "human,human"]
AWKWARD = b"\xef\xbb\xbf3\r\n\n" + b"x" * 40_000 + b"\n1\n\xff\n2"


@pytest.mark.parametrize("source", ["pipe", "file"])
def test_marks_long_lines_bad_bytes_and_a_last_line_with_no_end_are_all_taken(tmp_path, source):
    (path := tmp_path / "lines").write_bytes(AWKWARD)
    with path.open("rb") as file:
        result = subprocess.run(
            [*NETGAME, *HOT_SEAT, "--ui", "json"],
            **{"input": AWKWARD} if source == "pipe" else {"stdin": file},
            capture_output=True,
            env=environment(),
            timeout=PATIENCE_S,
        )
    assert [event["move"] for event in events_of(result, "move")] == ["3", "1", "2"]
    assert len(events_of(result, "refused")) == 2 and result.returncode == 0


def test_a_line_may_arrive_in_pieces(start):
    program = start(*HOT_SEAT)
    program.process.stdin.write("3\nun")
    program.process.stdin.flush()
    program.expect("move")
    program.send("do")
    assert program.expect("answered", "refused")["event"] == "answered"
