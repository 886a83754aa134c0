"""First frame and key to frame in a real pty, beside an empty Textual app."""

import os
import pty
import select
import shutil
import subprocess
import sys
import termios
import time
from statistics import median

import olgame
from benchmarks.common import OLGAME, finish, random_table, scratch

EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    BINDINGS = [("q", "quit")]
    presses = 0
    def compose(self):
        yield Static("quit")
    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"quit {self.presses}")

Empty().run()
"""
QUIET = 0.06  # seconds without output, after which a frame is taken to be complete


def last_byte(terminal):
    """When the burst of output that is coming ends."""
    select.select([terminal], [], [], 5)
    last = time.perf_counter()
    while select.select([terminal], [], [], QUIET)[0]:
        os.read(terminal, 2**16)
        last = time.perf_counter()
    return last


def visit(arguments, keys):
    shutil.rmtree("home", ignore_errors=True)
    terminal, their_end = pty.openpty()
    termios.tcsetwinsize(their_end, (24, 80))
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), their_end)
    started, shown = time.perf_counter(), b""
    child = subprocess.Popen(arguments, env={**os.environ, "TERM": "xterm-256color"}, **streams)
    while b"quit" not in shown:  # the last word of every screen
        shown += os.read(terminal, 2**16)
    first_frame, delays = time.perf_counter() - started, []
    while select.select([terminal], [], [], 0.3)[0]:
        os.read(terminal, 2**16)
    for key in keys:
        pressed = time.perf_counter()
        os.write(terminal, key.encode())
        delays.append(last_byte(terminal) - pressed)
    os.write(terminal, b"q")
    last_byte(terminal)
    _, megabytes = finish(child)
    os.close(terminal)
    os.close(their_end)
    return first_frame, median(delays), megabytes


def scenario(experts, played):
    table = random_table(experts, played + 30, seed=0)
    puzzle = olgame.Puzzle(olgame.make_learner("wm"), table, target=played + 30)
    name = f"{experts}-{played}.toml"
    olgame.save(olgame.Game(puzzle).play(*"01" * (played // 2)), name)
    return [*OLGAME, "play", name]


def main():
    cases = {
        "empty Textual app": ([sys.executable, "-c", EMPTY_APP], "01" * 6),
        "home screen": (OLGAME, "j" * 12),
        "a campaign puzzle": ([*OLGAME, "play", "3.3"], "0001uuuu0001"),
        "1,000 experts": (scenario(1000, 0), "01" * 6),
        "round 500": (scenario(8, 500), "01" * 6),
        "1,000 experts at round 500": (scenario(1000, 500), "01" * 6),
    }
    runs = [[visit(*case) for case in cases.values()] for _ in range(7)]
    medians = [[*map(median, zip(*case, strict=True))] for case in zip(*runs, strict=True)]
    for name, (frame, key, megabytes) in zip(cases, medians, strict=True):
        print(
            f"{name:<28} first frame {frame * 1000:4.0f} ms ({frame / medians[0][0]:.2f}x)  "
            f"key {key * 1000:4.1f} ms ({key / medians[0][1]:.1f}x)  {megabytes:.0f} MB"
        )


if __name__ == "__main__":
    with scratch():
        main()
