"""Reading and driving the app as a player does."""

from contextlib import asynccontextmanager

from olgame.core.panels import Free, Pool
from olgame.files.pack import find_puzzle, load_pack
from olgame.files.progress import Progress
from olgame.tui.app import OlgameApp
from olgame.tui.sitting import Sitting


@asynccontextmanager
async def opened(start=None, size=(80, 24)):
    """The app on a puzzle's name, on anything that it can open, or on the campaign."""
    if isinstance(start, str):
        start = Sitting.of_source(*find_puzzle(start), None, counts=True, resume=True)
    async with OlgameApp(start or Progress(load_pack())).run_test(size=size) as pilot:
        yield pilot


def screen(pilot):
    return "\n".join(strip.text for strip in pilot.app.screen._compositor.render_strips())


async def settle(pilot):
    """Wait for the solver, and for what it opens."""
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()


async def click_on(pilot, text):
    y, line = next((y, line) for y, line in enumerate(screen(pilot).split("\n")) if text in line)
    await pilot.click(offset=(line.index(text), y))
    await pilot.pause()


def keys_for(desk, move):
    choice, _, label = move.rpartition(":")
    keys = []
    if isinstance(desk.panel, Pool):
        steps = int(choice) - 1 - desk.instance
        keys = ["right"] * steps + ["left"] * -steps
    elif isinstance(desk.panel, Free):
        row = desk.row
        for index, group in enumerate(desk.rows):
            if change := sum(choice[expert] == "1" for expert in group) - desk.ones(group):
                keys += ["down"] * (index - row) + ["up"] * (row - index)
                keys += (
                    ["pagedown"] * (change // 10) + ["right"] * (change % 10)
                    if change > 0
                    else ["left"]
                )
                row = index
    return [*keys, label]
