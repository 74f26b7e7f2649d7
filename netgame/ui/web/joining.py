"""Putting a file together with all that it imports, so that a browser needs one request for it.

Each request costs a phone a connection and two round trips, and the page has some fifty files.
They are plain style sheets and ES modules, which mean the same apart as they do joined, so long as
they use only the forms of `import` and `export` that are matched here, and import in no circle.
"""

import re
from collections.abc import Mapping

_STYLE_IMPORT = re.compile(r'^@import "([\w.-]+)";$', re.MULTILINE)
_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "\./([\w.-]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.MULTILINE)
_PICTURE = re.compile(r'<div hidden data-picture="([\w.-]+)">')


def joined_style(name: str, sources: Mapping[str, str]) -> str:
    return _STYLE_IMPORT.sub(lambda found: joined_style(found[1], sources), sources[name])


def joined_script(name: str, sources: Mapping[str, str]) -> str:
    """Each module that it imports runs once, in a scope of its own, and is kept in `modules`."""
    scopes: dict[str, str] = {}

    def linked(file: str) -> str:
        return _IMPORT.sub(taken_from_modules, sources[file])

    def taken_from_modules(found: re.Match[str]) -> str:
        names, file = found[1] or found[2].replace(" as ", ": "), found[3]
        if file not in scopes:
            body, exports = _EXPORT.sub("", linked(file)), ", ".join(_EXPORT.findall(sources[file]))
            scopes[file] = f'modules["{file}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'
        return f'const {names} = modules["{file}"];'

    own = linked(name)
    return "\n".join(["export const modules = {};\n", *scopes.values(), own])


def with_pictures(html: str, sources: Mapping[str, str]) -> str:
    """They are part of the page, so cards can be drawn even while the program is out of reach."""
    return _PICTURE.sub(lambda found: found[0] + sources[found[1]], html)
