"""What a phone's first load puts on the wire, and how the page's files are joined for it."""

import gzip
import re
from http.client import HTTPConnection
from importlib.resources import files
from urllib.parse import urlsplit

from netgame.language import ENGLISH
from netgame.ui.web.files import text_of
from scripts.benchmarks.first_load import load
from tests.support.programs import PATIENCE_S

MOST_BYTES = 150_000
MOST_REQUESTS = 6
"""The page, its style, its script, the felt, the socket, and in some browsers the icon."""
STATIC = files("netgame.ui.web") / "static"


def test_the_door_loads_within_its_limits_with_a_catalogue(start_host, browser):
    door = start_host("--door", game="durak").expect("door")["url"]
    loaded = load(browser, door, "ru", slowdown=1, round_trip_s=0)
    assert len(gzip.compress(text_of("main.js", ENGLISH).encode())) < loaded.size < MOST_BYTES
    assert 0 < loaded.requests <= MOST_REQUESTS


def test_a_file_is_compressed_only_for_a_client_that_accepts_gzip(play):
    site = urlsplit(play("mancala").url).netloc
    for accepted, encoding in [
        ("gzip, deflate, br", "gzip"),
        ("br, GZIP;q=0.5", "gzip"),
        ("identity", None),
        ("gzip;q=0", None),
        ("gzip; q=0.0, br", None),
    ]:
        connection = HTTPConnection(site, timeout=PATIENCE_S)
        connection.request("GET", "/static/main.css", headers={"Accept-Encoding": accepted})
        with connection.getresponse() as response:
            assert response.headers["Content-Encoding"] == encoding, accepted
            body = gzip.decompress(response.read()) if encoding else response.read()
        assert body.decode() == text_of("main.css", ENGLISH)


def test_every_style_and_script_is_joined_into_a_page():
    served = "".join(text_of(f"{p}.{k}", ENGLISH) for p in ("main", "menu") for k in ("css", "js"))
    assert not re.findall(r"^@?import\b.*", served, re.MULTILINE)
    for file in STATIC.iterdir():
        if file.name.endswith((".css", ".js")):
            assert file.read_text("utf-8").partition("\n")[0] in served, file.name


def test_a_script_imports_only_what_is_exported():
    """A browser would refuse any other name, but once the scripts are joined it is undefined."""
    for entry in ("main.js", "menu.js"):
        script = text_of(entry, ENGLISH)
        scopes = r'(?ms)^modules\["(.*?)"\] = .*?^return \{ (.*?) \};'
        exported = {file: set(names.split(", ")) for file, names in re.findall(scopes, script)}
        imports = re.findall(r'const \{([^}]*)\} = modules\["(.*?)"\]', script)
        assert imports
        for names, file in imports:
            assert set(re.findall(r"(\w+)(?:: \w+)?", names)) <= exported[file], file
