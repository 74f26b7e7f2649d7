"""A recording of two terminals that play Mancala across a link.

Every frame is what the terminals showed. Each step is given a set time on the screen, so the
recording has the same length on a busy computer as on an idle one.
"""

from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from scripts.pictures.drawing import of_terminal, side_by_side
from scripts.pictures.home_network import shell_at, two_computers
from tests.support.terminal import ENTER, Terminal

_CTRL_U = "\x15"


@dataclass
class _Film:
    terminals: dict[str, Terminal]
    frames: list[Image.Image] = field(default_factory=list)
    durations_ms: list[int] = field(default_factory=list)

    def hold(self, duration_ms: int) -> None:
        screens = [of_terminal(terminal, title) for title, terminal in self.terminals.items()]
        self.frames.append(side_by_side(screens))
        self.durations_ms.append(duration_ms)

    def type(self, terminal: Terminal, line: str) -> None:
        for end in range(3, len(line) + 3, 3):
            terminal.press(line[end - 3 : end])
            terminal.wait_for(line[:end].rstrip())
            self.hold(70)
        self.hold(400)
        terminal.press(ENTER)

    def save(self, path: Path) -> None:
        """One palette for all frames lets each be saved as its difference from the last."""
        palette = side_by_side(self.frames).quantize(128, Image.Quantize.MAXCOVERAGE)
        first, *rest = (f.quantize(palette=palette, dither=Image.Dither.NONE) for f in self.frames)
        first.save(path, save_all=True, append_images=rest, duration=self.durations_ms, loop=0)
        print(path)


def record(path: Path) -> None:
    with two_computers() as (anas, bens):
        ana, ben = shell_at(anas), shell_at(bens)
        film = _Film({f"Ana, at {anas.address}": ana, f"Ben, at {bens.address}": ben})
        film.type(ana, "scripts/play host mancala --name Ana")
        ana.wait_for("Tell your friends", "Waiting for")
        film.hold(1500)
        film.type(ben, f"scripts/play join {anas.address} --name Ben")
        ben.wait_for("Waiting for Ana to let you in")
        ana.wait_for("wants to join")
        film.hold(3000)
        ana.press(_CTRL_U, ENTER)  # Another key first shows that Enter is not being held down.
        ana.wait_for("YOUR MOVE")
        ben.wait_for("Waiting for Ana.")
        film.hold(1200)
        for number, (mover, cup) in enumerate([(ana, 3), (ana, 6), (ben, 2), (ben, 5)], start=2):
            mover.press(str(cup))
            mover.wait_for(f"Enter: Sow cup {cup}")
            film.hold(900)
            mover.press(ENTER)
            for terminal in (ana, ben):
                terminal.wait_for(f"move {number} ", f"{number - 1}. ")
            film.hold(1000)
        film.hold(1500)
    film.save(path)
