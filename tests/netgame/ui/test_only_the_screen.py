"""import-linter keeps the front ends from naming the table. This keeps them from reaching it."""

import ast
import tomllib

from tests.support.programs import ROOT


def test_nothing_that_draws_reaches_behind_its_controller():
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    [names] = [c["source_modules"] for c in contracts["contracts"] if "Screen" in c["name"]]
    places = [ROOT / name.replace(".", "/") for name in names]
    paths = [
        p for at in places for p in (at.glob("*.py") if at.is_dir() else [at.with_suffix(".py")])
    ]
    used = {
        ast.unparse(node)
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    }
    assert any(text.endswith("controller.screen") for text in used)
    assert not {text for text in used if text.endswith(("controller.table", "session.table"))}
