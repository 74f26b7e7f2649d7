"""The page's own files, as HTTP responses in a reader's language. They hold no table."""

import gzip
import re
from functools import cache
from html import escape
from http import HTTPStatus
from importlib.resources import files

from websockets.datastructures import Headers
from websockets.http11 import Response

from engines.words import Message
from netgame.language import ENGLISH, Language
from netgame.ui.web.joining import joined_script, joined_style, with_pictures
from netgame.ui.web.languages import reader_for
from netgame.ui.web.page_words import translated

_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0[.0]*\s*(?:,|$))", re.IGNORECASE)


@cache
def _contents() -> dict[str, str]:
    """A file is looked up by its whole name, so no path in a request reaches the file system."""
    folder = files("netgame.ui.web") / "static"
    shipped = (file for file in folder.iterdir() if file.name.rpartition(".")[2] in _TYPES)
    return {file.name: file.read_text("utf-8") for file in shipped}


@cache
def html_in(name: str, language: Language) -> str:
    scripts = (text for other, text in _contents().items() if other.endswith(".js"))
    return translated(_contents()[name], scripts, language)


def text_of(name: str, language: Language) -> str:
    """Give a file as it is served."""
    match name.rpartition(".")[2]:
        case "html":
            return with_pictures(html_in(name, language), _contents())
        case "css":
            return joined_style(name, _contents())
        case "js":
            return joined_script(name, _contents())
    return _contents()[name]


@cache
def _body(name: str, language: Language, is_compressed: bool) -> bytes:
    """No file holds a secret, so its compressed length gives none away."""
    plain = text_of(name, language).encode()
    return gzip.compress(plain, compresslevel=4, mtime=0) if is_compressed else plain


def file_response(name: str, reach: str, language: Language, asked: Headers) -> Response:
    """`reach` is where else the page may connect. Older Safari counts no socket as 'self'."""
    if name not in _contents():
        return refusal(Message("There is no such file."), language, HTTPStatus.NOT_FOUND)
    kind, is_compressed = name.rpartition(".")[2], _accepts_gzip(asked)
    body = _body(name, language if kind == "html" else ENGLISH, is_compressed)
    response = _response(HTTPStatus.OK, _TYPES[kind], body)
    if is_compressed:
        response.headers["Content-Encoding"] = "gzip"
    response.headers["Content-Security-Policy"] = (
        f"default-src 'self'; connect-src 'self' {reach}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    return response


def _accepts_gzip(asked: Headers) -> bool:
    return any(map(_GZIP.search, asked.get_all("Accept-Encoding")))


def sign_of_life() -> Response:
    """Any page may read it, since it is for those that a former host served."""
    response = _response(HTTPStatus.OK, "text/plain", b"")
    response.headers["Access-Control-Allow-Origin"] = "*"
    return response


def refusal(
    reason: str, language: Language = ENGLISH, status: HTTPStatus = HTTPStatus.FORBIDDEN
) -> Response:
    """The page that it gives needs no other file, which might be refused as well."""
    words = escape(reader_for(language)(reason), quote=False)
    page = html_in("refused.html", language).replace("REASON", words)
    response = _response(status, _TYPES["html"], page.encode())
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
