"""A process that imports netgame once, and forks whenever `forking` asks it for a program.

Earlier releases run this file too, with their own Pythons, so it imports nothing from the tests.
Its one argument is their `netgame` script. With none, a fork runs `python -m netgame`.
"""

import argparse
import atexit
import ctypes
import fcntl
import gc
import hashlib
import io
import json
import mmap
import os
import pkgutil
import runpy
import socket
import sys
import termios
import threading
from importlib import import_module

_SLOW_LIBRARIES = ["encodings.idna", "nacl.pwhash", "platformdirs", "segno", "spake2"]
_PURE_FUNCTIONS = [
    ("nacl.bindings", "crypto_pwhash_alg"),
    ("protocol.deck.shuffle", "verify"),
    ("protocol.deck.proofs", "verify_share"),
    ("protocol.deck.proofs", "verify_multiples"),
]
_CLONE_NEWNET = 0x40000000
_SPARES = 8


def _load():
    gc.disable()
    for package in map(import_module, ["netgame", "protocol", "engines"]):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                import_module(module.name)
    for name in _SLOW_LIBRARIES:
        import_module(name)
    import_module("netgame.plugins").load_plugins()
    for module, name in _PURE_FUNCTIONS:
        if function := getattr(sys.modules[module], name, None):  # Release 0.1.0 has fewer.
            setattr(sys.modules[module], name, _once_among_forks(function))
    for number in range(55):  # Every shuffle needs these points.
        sys.modules["protocol.deck.group"].hash_to_point(f"generator {number}")
    argparse.ArgumentParser().parse_args([])  # That compiles its regular expressions.
    gc.freeze()
    gc.set_threshold(50_000)  # A fork is too short-lived for its garbage to matter.
    gc.enable()


def _once_among_forks(function):
    """Remember a function's results, which are None or 32 bytes, in memory that the forks share.

    Every peer at a table checks the same proofs and stretches the same password. A proof is passed
    over only if this release has found it sound, for the very same statement.
    """
    slots = 1 << 12
    memory = mmap.mmap(-1, 64 * slots)

    def remembering(*arguments):
        digest = hashlib.sha256(repr(arguments).encode()).digest()
        at = 64 * (int.from_bytes(digest) % slots)
        if memory[at : at + 32] == digest:
            return result if any(result := memory[at + 32 : at + 64]) else None
        result = function(*arguments)
        memory[at + 32 : at + 64] = result or bytes(32)
        memory[at : at + 32] = digest  # Last, since another fork may be reading.
        return result

    return remembering


def _serve():
    """Keep forks waiting for requests. Returns only in one that has become a program.

    They come from a middle process that exits, so that the test adopts them and can wait for them.
    """
    line = socket.socket(fileno=os.dup(0))
    while True:
        (gate, gatekeeper), (tally, taken) = os.pipe(), os.pipe()
        if not (middle := os.fork()):
            if all(os.fork() for _ in range(_SPARES)):
                os._exit(0)
            os.close(gatekeeper)
            os.read(gate, 1)  # It ends once they have been adopted.
            request, descriptors, *_ = socket.recv_fds(line, 1 << 20, 3)
            if not request:
                os._exit(0)
            os.write(taken, b"+")
            os.close(taken)
            _take_streams(descriptors, unwanted=[gate, tally])
            with line:
                line.send(b"%d" % os.getpid())
            _become(*json.loads(request))
            return
        os.waitpid(middle, 0)
        for descriptor in (gate, gatekeeper, taken):
            os.close(descriptor)
        with os.fdopen(tally, "rb") as marks:
            if len(marks.read()) < _SPARES:  # The tests have ended.
                os._exit(0)


def _take_streams(descriptors, unwanted):
    for number, descriptor in enumerate(descriptors):
        os.dup2(descriptor, number)
    for descriptor in (*descriptors, *unwanted):
        os.close(descriptor)
    if os.isatty(0):
        os.setsid()
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    sys.stdin = sys.__stdin__ = _stream(0, "rb", "strict")
    sys.stdout = sys.__stdout__ = _stream(1, "wb", "strict")
    sys.stderr = sys.__stderr__ = _stream(2, "wb", "backslashreplace")


def _stream(number, mode, errors):
    by_line = number == 2 or os.isatty(number)
    return io.TextIOWrapper(open(number, mode, closefd=False), "utf-8", errors, None, by_line)


def _become(arguments, env, folder, sites, namespace):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = arguments
    if sites:
        sys.path[1:1] = sites
        import_module("netgame.plugins").load_plugins.cache_clear()
    if namespace:
        with open(f"/run/netns/{namespace}") as network:  # noqa: PTH123
            if ctypes.CDLL(None).setns(network.fileno(), _CLONE_NEWNET):
                raise OSError(f"cannot enter {namespace}")


if __name__ == "__main__":
    script = sys.argv[1:]
    _load()
    _serve()
    try:
        if script:
            runpy.run_path(*script, run_name="__main__")
        else:
            runpy.run_module("netgame", run_name="__main__", alter_sys=True)
    except SystemExit as exit:
        threading._shutdown()
        atexit._run_exitfuncs()
        sys.stdout.flush()
        os._exit(exit.code or 0)
