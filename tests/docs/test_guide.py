"""The README and the guide, followed at real consoles as a reader would follow them.

Whatever those pages set as code is a command. Each part of them has a story here, which fails if
it leaves one of that part's commands untried. Only addresses and ports are changed, and
the name where someone else runs the same command.
"""

import os
import re
import shlex
import socket
import subprocess
from contextlib import ExitStack, chdir

import pytest

from tests.support.programs import NETGAME, ROOT, environment
from tests.support.sockets import PageSocket, beside, fetch, refusal_at
from tests.support.terminal import ENTER, ESCAPE, Terminal

ADDRESS = r"\d+\.\d+\.\d+\.\d+"
F2, CTRL_U = "\x1bOQ", "\x15"
NOT_COMMANDS = {"netgame", "python3-venv", r"scripts\play"}
INSTALLS = {"python -m pip install .", "python -m pip install git+file:///path/to/netgame"}
"""They need the internet, so scripts/check-install tries them."""


def commands_in(text):
    blocks = re.findall(r"```\w*\n(.*?)```", text, re.S)
    lines = [line.partition(" #")[0].strip() for block in blocks for line in block.splitlines()]
    spans = re.findall(r"`([^`]+)`", re.sub(r"```.*?```", "", text, flags=re.S))
    return {*lines, *spans} - {""} - NOT_COMMANDS - INSTALLS


def read_parts():
    """The guide's opening words go with its first section."""
    opening, *rest = re.split(r"^## (.*)", (ROOT / "docs/guide.md").read_text("utf-8"), flags=re.M)
    rest[1] += opening
    parts = {"README": (ROOT / "README.md").read_text("utf-8")}
    parts |= dict(zip(rest[::2], rest[1::2], strict=True))
    return {title: commands_in(text) for title, text in parts.items()}


PARTS = read_parts()


def free_ports(count):
    with ExitStack() as stack:
        listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
        return [stack.enter_context(listener).getsockname()[1] for listener in listeners]


class Reader:
    """Someone who follows one part of the manual, with a data folder for each person in it."""

    def __init__(self, part, folder, stack):
        self.untried = set(PARTS[part])
        self._part, self._folder, self._stack = part, folder, stack
        self._port, self._page_port = free_ports(2)

    def take(self, pattern, part=None):
        """Give the one command that the pattern fits, in this part or an earlier one."""
        found = [each for each in PARTS[part or self._part] if re.fullmatch(pattern, each)]
        assert len(found) == 1, f"{pattern!r} fits {found} in {part or self._part}"
        self.untried.discard(found[0])
        return found[0]

    def run(self, who, pattern, part=None):
        """Start a command in a terminal. A fork of netgame stands in for the slower script."""
        line = re.sub(r"--name \w+", f"--name {who}", self.take(pattern, part))
        words = shlex.split(self._on_loopback(line))
        command = NETGAME + words[1:] if words[0] == "scripts/play" else words
        env = {"NETGAME_HOME": self._folder / who, "LOGNAME": who}
        with chdir(ROOT):
            return self._stack.enter_context(Terminal(command=command, env=env))

    def type(self, terminal, command, *answers):
        enter(terminal, self.take(re.escape(command)), *answers)

    def open(self, url, device):
        return self._stack.enter_context(PageSocket(url, device=device))

    def scan(self, terminal, name):
        """Come in by the door on a host's screen, as a phone does."""
        door = link_on(terminal)
        own = beside(door, self.open(door, name).ask("sit", name=name)["go"])
        return self.open(own, name)

    def _on_loopback(self, line):
        """Callers on loopback knock only at a host that has `--via`."""
        port, page_port = str(self._port), str(self._page_port)
        if " join " in line:
            return re.sub(ADDRESS, f"127.0.0.1:{port}", line)
        if " host " not in line:
            return line
        line = re.sub(ADDRESS, "127.0.0.1", line).replace("7460", port).replace("7560", page_port)
        if "--via" not in line:
            line += f" --port {port} --page-port {page_port} --via 127.0.0.1:{port}"
        return f"{line} --bind 127.0.0.1"


def link_on(terminal):
    terminal.wait_until(lambda: re.search(r"http://\S+#\S{22}", terminal.text))
    return re.findall(r"http://\S+#\S{22}", terminal.text)[-1]


def hand_on(terminal):
    terminal.wait_for("ATTACKER", gone="Dealing")
    below = terminal.text.partition("\n You")[2].partition("What happened")[0]
    hand = re.findall(r"\w+[♣♦♥♠]", below)
    assert hand, terminal.text
    return hand


def let_in(host, guest, key=ENTER):
    guest.wait_for("to let you in")
    host.wait_for("wants to join", guest.text.partition("shows ")[2].partition(".")[0])
    host.press(CTRL_U, key)  # Another key first shows that Enter is not just being held down.
    guest.wait_for("in sync")


def enter(terminal, line, *answers):
    """Type a line, and wait for words that were not on the screen before."""
    assert not (answers and all(words in terminal.text for words in answers)), terminal.text
    terminal.press(line, ENTER)
    terminal.wait_for(*answers)


def close_sheet(terminal):
    terminal.press(ESCAPE)
    terminal.wait_for("Esc menu")


def ana_and_ben(reader):
    """Open the evening's table, where one seat is still free."""
    ana = reader.run("Ana", "scripts/play host .*", "An evening")
    ana.wait_for("Tell your friends to run", "Scan to come in")
    ben = reader.run("Ben", "scripts/play join .*", "An evening")
    let_in(ana, ben)
    ana.wait_for("Waiting for 1 more player")
    return ana, ben


def the_readme(reader):
    assert os.access(ROOT / reader.take("scripts/play"), os.X_OK)
    reader.run("Ana", "scripts/play").wait_for("Play as a guest")
    tests = [ROOT / reader.take("scripts/test"), "--version"]
    assert subprocess.check_output(tests, env=environment(), text=True).startswith("pytest")
    ana = reader.run("Ana", "scripts/play host .*")
    ana.wait_for("netgame join 127.0.0.1")
    ben = reader.run("Ben", "scripts/play join .*")
    let_in(ana, ben)
    ana.wait_for("YOUR MOVE, Ana")


def a_first_game(reader):
    ana = reader.run("Ana", "scripts/play play .*")
    ana.wait_for("YOUR MOVE")
    reader.type(ana, "3", "into the store: another go")
    for command, words in [("rules", "Two players each have a store"), ("help", "Esc close")]:
        reader.type(ana, command, words)
        close_sheet(ana)
    reader.type(ana, "explain store", "Beads in a store are safe")
    reader.type(ana, "undo", "taken back")
    reader.type(ana, "lang ar", "Type browser to play in it")
    reader.type(ana, "lang es", "jugada>")
    reader.type(ana, "lang ru", "ход>")
    reader.type(ana, "lang en", "move>")
    enter(ana, "2", "Basil sowed", "YOUR MOVE")
    reader.type(ana, "browser")
    page = reader.open(link_on(ana), "")
    page.until(lambda shown: shown["status"]["mood"] == "act")
    reader.type(ana, "quit", "The game is saved")

    ana = reader.run("Ana", "scripts/play resume")
    ana.wait_for("You sowed cup 2", "Basil sowed", "YOUR MOVE")
    reader.type(ana, "hint", "best", "beads")
    reader.type(ana, "resign", "Resign and lose?")
    enter(ana, "yes", "Basil won")
    reader.type(ana, "review", "cup 2 was a", "[T try again] [N next mistake] [Space better move]")
    ana.press("t")
    ana.wait_for("Enter try it")
    for keys in ("Esc leave", "Esc menu"):
        ana.press(ESCAPE)
        ana.wait_for(keys)
    reader.type(ana, "again", "You 0, Basil 0")
    ana.child.close(force=True)  # Or it would go on working out hints.

    lesson = reader.run("Ana", "scripts/play learn .*")
    for step in ("Get rid of your cards", "The suits are"):
        lesson.wait_for(step)
        lesson.press(CTRL_U, ENTER)
    lesson.wait_for("so attack with 4♣")
    reader.type(lesson, "4C", "Basil beats it")

    assert "<title>netgame" in fetch(link_on(reader.run("Ana", "scripts/play --ui web"))).text
    menu = reader.run("Ana", "scripts/play")
    menu.wait_for("Play as a guest")
    menu.press("g")
    menu.wait_for("Learn", "Play", "Join", "Resume")


def an_evening(reader):
    ana, ben = ana_and_ben(reader)
    reader.scan(ana, "Cleo")
    assert not set(hand_on(ana)) & set(hand_on(ben))
    reader.type(ana, "say good luck")
    ben.wait_for("Ana: good luck")
    reader.type(ben if "You  ATTACKER" in ana.text else ana, "nudge", "You nudged")
    reader.type(ana, "clock 30", "Each turn has 30 s")
    reader.type(ana, "clock off", "The clock is off")
    enter(ben, "resign", "Resign and lose?")
    enter(ben, "yes", "Type again")
    reader.type(ben, "standings", "Won  Drew  Lost")
    close_sheet(ben)
    reader.type(ben, "again")
    ana.wait_for("Ben asks to play again")
    ana.press("no", ENTER)
    ana.wait_for(gone="Type yes or no")
    reader.type(ana, "quit", "evening")
    enter(ana, "yes", "To open the room again")
    ben.wait_for("The evening is over", "Won  Drew  Lost")
    assert ana.wait_for_exit() == 0
    with_a_latecomer(reader)


def with_a_latecomer(reader):
    eve = reader.run("Eve", "scripts/play host .*")
    eve.wait_for("Waiting for 2 more players")
    reader.type(eve, "bot", "Basil")
    reader.type(eve, "start", "DEFENDER")
    dev = reader.run("Dev", "scripts/play join .*")
    let_in(eve, dev, F2)
    reader.type(dev, "stand", "You are sitting out")
    reader.type(dev, "sit", "You are in line")
    reader.type(dev, "learn", "lesson 1 of")
    enter(eve, "resign", "Resign and lose?")
    enter(eve, "yes", "Type next")
    reader.type(eve, "next crazy-eights", "cards to draw")
    dev.wait_for("cards to draw", gone="lesson 1 of")


def phones(reader):
    ana = reader.run("Ana", "scripts/play host .*", "README")
    ana.wait_for("Free seat")
    reader.type(ana, "door", "Scan to come in")
    door, cleo = link_on(ana), reader.scan(ana, "Cleo")
    ana.wait_for("YOUR MOVE", "Cleo")
    cleo.until(lambda page: page["people"] == [1])
    reader.type(ana, "links Cleo", "█")
    assert link_on(ana) != door
    reader.open(link_on(ana), "Cleo").until(lambda page: page["people"] == [1])
    close_sheet(ana)
    reader.type(ana, "door off", "The door is shut")
    assert "has been shut" in refusal_at(door)
    cleo.type("say still here")
    ana.wait_for("still here")


def far_away(reader):
    ana = reader.run("Ana", "scripts/play host .*")
    ana.wait_for("Friends who are far away run")
    let_in(ana, reader.run("Ben", "scripts/play join .*"))
    reader.scan(ana, "Cleo").until(lambda page: page["people"])
    ana.wait_for("Ben", "Cleo")


def when_someone_goes(reader):
    ana, ben = ana_and_ben(reader)
    cleo = reader.scan(ana, "Cleo")
    anas_hand, bens_hand = hand_on(ana), hand_on(ben)
    ben.child.close(force=True)
    ben = reader.run("Ben", "scripts/play resume")
    assert hand_on(ben) == bens_hand
    enter(ben, "say back again", "Ben: back again")
    ana.wait_for("Ben: back again", gone="Ben away")
    ben.child.close(force=True)
    ana.wait_for("Ben away")
    reader.type(ana, "standin")
    cleo.until(lambda page: "Ana asks" in page["status"]["text"])
    cleo.type(reader.take("yes"))
    ana.wait_for("Ben (bot")
    assert hand_on(ana) == anas_hand
    ana.child.close(force=True)
    with_new_hosts(reader)


def with_new_hosts(reader):
    ben = reader.run("Ben", "scripts/play host .*", "README")
    ben.wait_for("Free seat")
    eve = reader.run("Eve", "scripts/play join .*", "README")
    let_in(ben, eve)
    ben.wait_for("YOUR MOVE")
    enter(ben, "3", "another go")
    eve.wait_for("Ben sowed cup 3")
    ben.child.close(force=True)
    eve.wait_for("Ben away")
    reader.type(eve, "takeover", "You took over as the host")

    ben = reader.run("Ben", "scripts/play resume")
    ben.wait_for("Eve: in sync", "You 1, Eve 0", "YOUR MOVE")
    reader.type(ben, "leave", "counts as a loss")
    enter(ben, "yes", "This game counts as your loss")
    eve.wait_for("bot for Ben")
    assert ben.wait_for_exit() == 0

    ben = reader.run("Ben", "scripts/play resume")
    eve.wait_for("Ben: in sync", gone="bot for Ben")
    reader.type(eve, "handover Ben", "You handed the table over to Ben")
    ben.wait_for("Eve handed the table over to you")


def when_something_goes_wrong(reader):
    reader.run("Ana", "sh scripts/play").wait_for("Play as a guest")
    plain = reader.run("Ana", ".* --ascii")
    plain.wait_for("YOUR MOVE")
    assert plain.text.isascii()
    reader.run("Ana", "scripts/play games").wait_for("ancala")

    ana, ben = ana_and_ben(reader)
    door = link_on(ana)
    reader.type(ana, "remove Ben")
    ben.wait_for("removed you")
    reader.type(ana, "door new")
    ana.wait_until(lambda: door not in ana.text)
    assert "has been shut" in refusal_at(door)
    ana.press("bot", ENTER, "bot", ENTER)
    ana.wait_for("DEFENDER")
    reader.type(ana, "close", "End with no result?")
    enter(ana, "yes", "closed with no result")


STORIES = {
    "README": the_readme,
    "A first game": a_first_game,
    "An evening": an_evening,
    "Phones": phones,
    "Far away": far_away,
    "When someone goes": when_someone_goes,
    "When something goes wrong": when_something_goes_wrong,
}


@pytest.mark.parametrize("part", PARTS)
def test_every_command_does_what_the_page_says(part, tmp_path, cleanup):
    reader = Reader(part, tmp_path, cleanup)
    STORIES[part](reader)
    assert not reader.untried, f"the story of {part} does not try {reader.untried}"
