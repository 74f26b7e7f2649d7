"""scripts/play in a small project of its own, set up by the real uv with no network."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.programs import PATIENCE_S, PIPES, ROOT

UV = ROOT / ".tools/uv/bin/uv"
FOREIGN_PROGRAM = b"\xcf\xfa\xed\xfe" + bytes(60)  # The start of a program for macOS.
PROJECT = """
[project]
name = "netgame"
version = "1"
dependencies = ["msgspec"]
scripts = { netgame = "netgame:main" }

[build-system]
requires = ["uv_build"]
build-backend = "uv_build"

[tool.uv.build-backend]
module-root = ""
"""
# It stands in for the real venv and pip, which take seconds.
QUICK_VENV = f"""
import pathlib, sys
(programs := pathlib.Path(sys.argv[-1], "bin")).mkdir(parents=True)
(programs / "python").write_text('#!/bin/sh\\nln -s "{UV}" "$(dirname "$0")"')
(programs / "python").chmod(0o755)
"""

pytestmark = pytest.mark.skipif(not UV.exists(), reason="scripts/test installs uv")


def write_wheel(folder, name, files):
    about = f"{name}-1.dist-info"
    files = {
        **files,
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{about}/RECORD"] = "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"])
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        for path, text in files.items():
            wheel.writestr(path, text)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A checkout that has uv, but no environment yet."""
    folder, wheels = tmp_path / "a checkout", tmp_path / "wheels"
    for part in (wheels, folder / "netgame", folder / "scripts", folder / ".tools/uv/bin"):
        part.mkdir(parents=True)
    write_wheel(wheels, "msgspec", {"msgspec.py": ""})
    for name in [name for name in os.environ if name.startswith(("UV_", "PIP_", "PYTHON"))]:
        monkeypatch.delenv(name)
    for name, value in {
        "PATH": f"{os.path.dirname(sys.executable)}:{os.defpath}",  # noqa: PTH120
        "PIP_NO_INDEX": 1,
        "UV_OFFLINE": 1,
        "UV_CACHE_DIR": tmp_path / "cache",
    }.items():
        monkeypatch.setenv(name, str(value))
    for name in ("play", "with-python", "environment.py"):
        shutil.copy(ROOT / "scripts" / name, folder / "scripts")
    (folder / "pyproject.toml").write_text(PROJECT)
    (folder / "netgame/__init__.py").write_text("def main(): import msgspec; print(__file__)")
    (folder / ".tools/uv/bin/uv").symlink_to(UV)
    subprocess.run([UV, "lock", "-q", "--no-index", "--find-links", wheels], cwd=folder, check=True)
    return folder


def start(folder):
    return subprocess.Popen(["sh", folder / "scripts/play"], text=True, **PIPES)


def sets_up(folder, process=None):
    """Whether set-up ran. The folder's own program must run either way."""
    out, errors = (process or start(folder)).communicate(timeout=PATIENCE_S)
    assert out == f"{folder}/netgame/__init__.py\n", errors
    return "Setting up" in errors


def replace(program, content):
    program.unlink()  # It may be a link to the real one.
    program.write_bytes(content)
    program.chmod(0o755)


def test_two_terminals_started_together_set_up_once_with_no_hard_link_for_onedrive_to_refuse(
    folder,
):
    assert sorted(sets_up(folder, both) for both in [start(folder), start(folder)]) == [False, True]
    assert next(folder.glob(".venv/lib/*/site-packages/msgspec.py")).stat().st_nlink == 1


def test_a_folder_from_another_system_is_set_up_afresh(folder):
    sets_up(folder)
    (folder / "venv.py").write_text(QUICK_VENV)
    (driver := folder / ".tools/geckodriver").mkdir()
    for program in (".venv/bin/python", ".tools/uv/bin/uv"):
        replace(folder / program, FOREIGN_PROGRAM)
    for script in (folder / "scripts").iterdir():
        script.chmod(0o644)  # As in a copy from Windows.
    assert sets_up(folder) and not driver.exists()


def test_an_environment_that_does_not_work_is_replaced(folder):
    sets_up(folder)
    for fault, file, content in [
        ("its Python was removed", "bin/python", b"#!/bin/sh\necho No Python at C:/ >&2; exit 103"),
        ("a copy lost a link", "bin/python", b""),
        ("it is another processor's", "lib/*/site-packages/msgspec.py", b"raise ImportError"),
    ]:
        replace(next((folder / ".venv").glob(file)), content)
        assert sets_up(folder), fault


def test_a_changed_project_keeps_its_programs_but_a_copy_keeps_none_that_lead_back(folder):
    sets_up(folder)
    (added := folder / ".venv/bin/pytest").write_text(f"#!{folder}/.venv/bin/python")
    (folder / "pyproject.toml").write_text(PROJECT + "# Changed.")
    assert sets_up(folder) and added.exists()
    copy = shutil.copytree(folder, folder.with_name("copy"), symlinks=True)
    assert sets_up(copy) and not (copy / ".venv/bin/pytest").exists()
