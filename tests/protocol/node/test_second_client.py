import pytest

from tests.protocol.node.second_client import SecondClient


@pytest.mark.parametrize("password", [None, "sesame"])
def test_a_client_written_from_the_protocol_page_plays_a_whole_game(start_host, password):
    host = start_host("--seats", "bot,remote", *(["--password", password] if password else []))
    assert SecondClient(host.port, password).play() == host.expect("over")["digest"]
