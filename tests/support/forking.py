"""Starting netgame by forking a process that has imported it already.

Each is a real process, with its own descriptors and environment. It is only spared the imports, and
the taking apart of every object at its exit, which are most of what a short test costs.
"""

import ctypes
import json
import os
import socket
import subprocess
import sys
import termios
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pexpect
from ptyprocess import PtyProcess

from scripts.install_releases import COMMITS, program
from tests.support.programs import NETGAME, ROOT

_PR_SET_CHILD_SUBREAPER = 36
_SERVER = Path(__file__).with_name("fork_server.py")
_RELEASES = {str(program(release)) for release in COMMITS}
_servers = None


class _Servers:
    """One fork server for this release and one for each earlier one, started when first wanted."""

    def __init__(self, stack, env):
        self._stack, self._env, self._lines, self._lock = stack, env, {}, threading.Lock()

    def plan(self, command, env):
        """Return the release's script and what to ask for, or None if a fork would not do."""
        words, namespace = [os.fsdecode(word) for word in command], None
        if words[:3] == ["ip", "netns", "exec"]:
            namespace, words = words[3], words[4:]
        path, *sites = env.get("PYTHONPATH", "").split(os.pathsep)
        if words[:3] == NETGAME and path == str(ROOT):
            script, arguments = None, words[3:]
        elif words[0] in _RELEASES and not path:
            script, arguments = words[0], words[1:]
        else:
            return None
        if _read_at_start(env) != _read_at_start(self._env):
            return None
        return script, [arguments, env, str(Path.cwd()), sites, namespace]

    def start(self, script, request, descriptors):
        with self._lock:
            if script not in self._lines:
                self._lines[script] = self._start_server(script)
            socket.send_fds(self._lines[script], [json.dumps(request).encode()], descriptors)
            return int(self._lines[script].recv(32))

    def _start_server(self, script):
        command, env = [sys.executable, "-P", _SERVER], self._env
        if script:
            command = [Path(script).with_name("python"), "-P", _SERVER, script]
            env = env | {"PYTHONPATH": ""}
        near, far = socket.socketpair(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        with far:
            self._stack.enter_context(subprocess.Popen(command, stdin=far, env=env))
        return self._stack.enter_context(near)


def _read_at_start(env):
    """Python reads these variables only as it starts. A fork can extend its path by itself."""
    names = [name for name in env if name.startswith(("PYTHON", "LC_")) or name in ("LANG", "TZ")]
    return {name: env[name] for name in names if name != "PYTHONPATH"}


@contextmanager
def forking(env):
    """While this lasts, Process and Spawn fork where they can."""
    global _servers
    ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1)  # So that the forks are ours to wait for.
    with ExitStack() as stack:
        _servers = _Servers(stack, env)
        yield
        _servers = None


class Process(subprocess.Popen):
    def _execute_child(self, command, executable, preexec_fn, close, keep, cwd, env, *rest):
        if preexec_fn or cwd or not (plan := _servers and _servers.plan(command, env)):
            super()._execute_child(command, executable, preexec_fn, close, keep, cwd, env, *rest)
            return
        pipes = rest[3:9]
        self.pid = _servers.start(*plan, [pipes[0], pipes[3], pipes[5]])
        self._child_created = True
        self._close_pipe_fds(*pipes)


class Spawn(pexpect.spawn):
    def _spawnpty(self, command, **options):
        if not (plan := _servers and _servers.plan(command, options["env"])):
            return super()._spawnpty(command, **options)
        near, far = os.openpty()
        termios.tcsetwinsize(near, options["dimensions"])
        pid = _servers.start(*plan, [far] * 3)
        os.close(far)
        return PtyProcess(pid, near)
