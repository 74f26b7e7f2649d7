"""Hand-made mDNS answers, one hex line of input a packet. Run it only inside a namespace."""

import socket
import struct
import sys

_SERVICE = [b"_netgame", b"_tcp", b"local"]
_A, _PTR, _TXT, _SRV = 1, 12, 16, 33


def _strings(parts):
    return b"".join(bytes([len(part)]) + part for part in parts)


def _name(*labels):
    return _strings([*labels, b""])


def _record(name, kind, data):
    replaces_others = 0 if kind == _PTR else 0x8000
    return name + struct.pack("!HHIH", kind, 1 | replaces_others, 120, len(data)) + data


def packet(label, text=None, *, computer=b"ana", service=_SERVICE):
    """Announces a name. With no text, it says no more, as with a table that has died."""
    name, server = _name(label, *service), _name(computer, b"local")
    records = [_record(_name(*_SERVICE), _PTR, name)]
    if text is not None:
        records.append(_record(name, _SRV, struct.pack("!HHH", 0, 0, 7460) + server))
        records.append(_record(name, _TXT, text))
        if computer == b"ana":
            records.append(_record(server, _A, socket.inet_aton("192.168.1.20")))
    return struct.pack("!6H", 0, 0x8400, 0, len(records), 0, 0) + b"".join(records)


def table_text(free):
    return _strings([b"game=durak", b"host=Ana", b"free=%d" % free])


if __name__ == "__main__":
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as sock:
        sock.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        sock.bind(("192.168.1.20", 5353))
        for line in sys.stdin:
            sock.sendto(bytes.fromhex(line), ("224.0.0.251", 5353))
