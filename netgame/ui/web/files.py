"""The page's own files, as HTTP responses. They hold nothing of any table."""

from functools import cache
from html import escape
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Response

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}


@cache
def _contents() -> dict[str, bytes]:
    """Looked up by whole name, so no path in a request ever reaches the file system."""
    folder = files("netgame.ui.web") / "static"
    shipped = (file for file in folder.iterdir() if file.name.rpartition(".")[2] in _TYPES)
    return {file.name: file.read_bytes() for file in shipped}


def file_response(name: str, host: str) -> Response:
    if name not in _contents():
        return refusal("There is no such file.", HTTPStatus.NOT_FOUND)
    response = _response(HTTPStatus.OK, _TYPES[name.rpartition(".")[2]], _contents()[name])
    # Older Safari does not count a socket as 'self'.
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' ws://{host}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return response


def refusal(reason: str, status: HTTPStatus = HTTPStatus.FORBIDDEN) -> Response:
    """It needs no other file, which might be refused as well."""
    page = _contents()["refused.html"].replace(b"REASON", escape(reason, quote=False).encode())
    response = _response(status, _TYPES["html"], page)
    response.headers["Content-Security-Policy"] = "default-src 'none'; style-src 'unsafe-inline'"
    return response


def _response(status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
