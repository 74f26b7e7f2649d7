"""A LAN of network namespaces that can be cut in two. No packet can leave it."""

import secrets
from contextlib import ExitStack

from tests.support.lan import ip, wait_for_state


class Network:
    def __init__(self, stack: ExitStack, count):
        """Each computer is plugged into one of two bridges, which have a namespace of their own."""
        prefix = f"netgame-soak-{secrets.token_hex(3)}"
        self._switch, self.computers = prefix, [f"{prefix}-{n}" for n in range(count)]
        for namespace in (self._switch, *self.computers):
            ip(f"netns add {namespace}")
            stack.callback(ip, f"netns delete {namespace}")
        for bridge in ("near", "far"):
            ip(f"-n {self._switch} link add {bridge} up type bridge")
        for number, namespace in enumerate(self.computers):
            ip(f"-n {namespace} link add eth0 type veth peer name port{number} netns {prefix}")
            ip(f"-n {self._switch} link set port{number} master near up")
            ip(f"-n {namespace} address add {self.address_of(namespace)}/24 dev eth0")
            ip(f"-n {namespace} link set lo up")
            ip(f"-n {namespace} link set eth0 up")
        for namespace in self.computers:
            wait_for_state(namespace, "eth0", "UP")
        self.far = []
        """The computers that are cut off from the rest."""

    def address_of(self, computer):
        return f"192.168.3.{self.computers.index(computer) + 1}"

    def split(self, far):
        """Packets between the halves vanish, and no computer sees its own link go down."""
        for number, computer in enumerate(self.computers):
            if (computer in far) != (computer in self.far):
                bridge = "far" if computer in far else "near"
                ip(f"-n {self._switch} link set port{number} master {bridge}")
        self.far = list(far)

    def heal(self):
        self.split([])
