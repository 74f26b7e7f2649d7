import pytest

from tests.support.traffic import MOST_BYTES_A_MOVE, bytes_a_move


@pytest.mark.parametrize("options", [[], ["--password", "open sesame"]], ids=["open", "locked"])
def test_a_mancala_move_by_either_player_is_at_most_300_bytes(home, options):
    sizes = bytes_a_move(home, *options)
    assert all(0 < size <= MOST_BYTES_A_MOVE for size in sizes.values()), sizes
