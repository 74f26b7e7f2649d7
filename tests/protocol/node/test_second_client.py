"""The protocol's page is enough to write a guest from."""

import ast
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import Queue

import pytest

from tests.protocol.node import second_client
from tests.support.programs import PATIENCE_S


def test_the_second_client_imports_nothing_from_the_project():
    imported = set()
    for node in ast.walk(ast.parse(Path(second_client.__file__).read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", alias.name) or "tests" for alias in node.names]
            imported |= {name.partition(".")[0] for name in names}
    assert "msgpack" in imported and not imported & {"engines", "protocol", "netgame", "tests"}


@pytest.mark.parametrize("password", [None, "sesame"])
def test_it_is_let_in_plays_a_whole_game_and_follows_to_the_next_table(start_host, password):
    # With --via, a caller on this computer has to knock too.
    options = ["--password", password] if password else ["--via", "127.0.0.1"]
    host, shown = start_host("--seats", "bot:random,remote", *options), Queue()
    client = second_client.SecondClient(host.port, shown.put)
    pool = ThreadPoolExecutor()
    evening = pool.submit(client.spend_evening, password)
    pool.shutdown(wait=False)  # Its thread ends with the host, whatever happens here.
    if not password:
        ask = host.expect("ask", what="admit", name="Other")
        assert ask["code"] == shown.get(timeout=PATIENCE_S)
        host.send(f"yes {ask['id']}")
    first = host.expect("over")["digest"]
    host.send("next mancala with Other, bot:random")
    assert evening.result(PATIENCE_S) == [first, host.expect("over")["digest"]]
    assert shown.empty()
