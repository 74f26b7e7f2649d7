"""What netgame does for Windows, as far as another system can show it."""

import io
from types import SimpleNamespace

import pytest

from netgame.terminal import windows
from tests.support.in_process import call_with


@pytest.mark.parametrize(("asked", "encoding"), [("", "utf-8"), ("cp1251", "cp1251")])
def test_both_pipes_get_utf8_unless_another_encoding_is_asked_for(asked, encoding, monkeypatch):
    out, errors = (io.TextIOWrapper(io.BytesIO(), "cp1251") for _ in range(2))
    monkeypatch.setattr(windows, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    assert call_with(out, errors, "games", "--lang", "ru") == 0
    assert call_with(out, errors, "verify", "Аня") == 1
    assert "Партий".encode(encoding) in out.buffer.getvalue()
    assert "Аня".encode(encoding) in errors.buffer.getvalue()
