"""Hosts at which callers on loopback have to knock."""

VIA = ("--via", "example.org:7460")
"""Nothing is ever dialled at that name."""
LOCAL = ("--bind", "127.0.0.1", "--port", "0", "--name", "Ana")

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def drawn(code):
    """The three cards as the console draws them."""
    return " ".join(code).translate(_SYMBOLS)


def address_on(terminal):
    terminal.wait_for("netgame join 127.0.0.1:")
    return terminal.text.partition("netgame join ")[2].split()[0]


def knock(start, address, name, *more):
    """A guest that is waiting, with its `code`."""
    guest = start("join", address, "--name", name, "--wait", *more)
    guest.code = guest.expect("knocking")["code"]
    return guest
