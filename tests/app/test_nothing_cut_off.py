"""Every exercise, on a phone and in a small terminal: what does not fit can be scrolled to."""

import re

import pytest
from textual.widgets import DataTable, Footer

from olgame.exercises.sheet_session import SheetSession
from olgame.play.lines import length, plain
from olgame.storage.pack import READY_PACKS, load_pack
from olgame.ui.app.app import OlgameApp
from olgame.ui.app.screens.dialogs import help_page
from olgame.ui.app.widgets.canvas import Canvas
from tests.app.driving import course, settle, type_ahead

SIZES = [(44, 24), (80, 24)]
CHAPTERS = [
    (pack, chapter)
    for pack in (None, *READY_PACKS)
    for chapter in dict.fromkeys(entry.chapter for entry in load_pack(pack).entries)
    if pack != "workshop"  # whose exercises are the campaign's
]
READ_ON = re.compile("… .* reads? on")
LONG_ID = "a.student.with.a.long.name@mathematics.example.org"


@pytest.fixture(autouse=True)
def empty_footer(monkeypatch):
    monkeypatch.setattr(Footer, "compose", lambda footer: ())


def cut_off(screen):
    """By widget, the first text of it that cannot be read."""
    found = {}
    for widget in screen.query("Canvas, Frame, DataTable"):
        if not all(each.display for each in widget.ancestors_with_self):
            continue
        name = widget.id or widget.parent.id
        for caption in getattr(widget, "_captions", ()):
            if len(caption) > widget.outer_size.width - 6 > 0:
                found[f"{name} caption"] = caption
        if isinstance(widget, DataTable) and widget.max_scroll_x:
            found[name] = " ".join(widget.table.headings)
        if isinstance(widget, Canvas):
            width, height = widget.scrollable_content_region.size
            for number, line in enumerate(widget.lines()):
                text = plain(line)
                shortened = any(re.search(r"(?<![+,] )…$", span.text.rstrip()) for span in line)
                too_wide = length(line) > width and len(text) > width
                if (
                    text
                    and (number >= height or too_wide or shortened)
                    and not READ_ON.search(text)
                ):
                    found.setdefault(name, text)
    return found


async def tour(pack, chapter, size):
    """Each exercise in the list, at its start, along a solution, and at its end."""
    found, playing = {}, course(pack, LONG_ID if pack else None)
    async with OlgameApp(playing).run_test(size=size) as pilot:
        home = pilot.app.screen

        async def look(*keys):
            await type_ahead(pilot, *keys)
            while any(not worker.is_finished for worker in pilot.app.workers):
                await pilot.pause(0.01)
            if cut_off(pilot.app.screen):  # a part that has just grown needs another frame
                await settle(pilot)
                for name, text in cut_off(pilot.app.screen).items():
                    found.setdefault(f"{entry.number} {name}", text)

        entries = [(i, e) for i, e in enumerate(playing.pack.entries) if e.chapter == chapter]
        for index, entry in entries:
            home._point_at(index)
            await look("enter")
            screen, session = pilot.app.screen, pilot.app.screen.session
            assert session.pack.number == entry.number
            is_sheet = isinstance(session, SheetSession)
            assert help_page(screen).blocks
            for move in session.exercise.solution or session.exercise.solver.solve(60).moves:
                screen.say(session.play(move))
                if is_sheet or cut_off(screen):
                    await look()
            await look("enter" if is_sheet else "e")
            if session.exercise.kind == "adversary" and index < entries[0][0] + 2:
                await look("m")
                await type_ahead(pilot, "escape")
            await look("escape", "escape")
            assert pilot.app.screen is home
    return found


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize(("pack", "chapter"), CHAPTERS)
async def test_a_chapter(pack, chapter, size):
    assert await tour(pack, chapter, size) == {}
