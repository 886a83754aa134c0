"""At 44 columns, each screen still shows what a move needs."""

import pytest
from textual.events import Resize
from textual.geometry import Size

from tests.app.driving import opened, part, prose, settle


@pytest.mark.parametrize(
    ("name", "keys", "words"),
    [
        (None, [], ["You make the weather", "☆☆☆", "Force 3 mistakes"]),
        ("3.3", ["0"], ["1 of 5", "Di 1[1]1", "Label 0 (down)", "Learner wrong."]),
        ("8.9", ["right"], ["Chance of 1: 7/12", "You lose 7/12"]),
        ("8.5", ["c"], ["the largest q is 5", "Predict 1"]),
        ("3.7", ["2", "enter"], ["it is 1/2, not 2", "Question 2."]),
    ],
)
async def test_a_narrow_screen(name, keys, words):
    async with opened(name, size=(44, 24)) as pilot:
        await pilot.press(*keys)
        await settle(pilot)
        assert [each for each in words if each not in prose(pilot)] == []


async def test_a_tall_narrow_screen_has_the_chart_and_the_vote_under_the_board():
    async with opened("3.3", size=(44, 36)) as pilot:
        tops = [pilot.app.screen.query_one(f"#{n}").region.y for n in ("experts", "chart", "vote")]
        assert tops == sorted(set(tops))
        assert "0 has weight 2" in part(pilot, "#vote")[0]
        await pilot.resize_terminal(80, 24)
        await settle(pilot)
        assert pilot.app.screen.query_one("#chart").region.x > 40


async def test_two_resizes_that_wait_on_a_busy_screen_do_not_alternate_for_ever():
    async with opened("3.8") as pilot:
        sheet, layouts = pilot.app.screen, []
        lay_out = sheet._screen_resized
        sheet._screen_resized = lambda size: len(layouts) < 20 and layouts.append(lay_out(size))
        for size in (Size(50, 30), pilot.app.size):
            sheet.post_message(Resize(size, size))
            sheet.call_later(lambda: None)  # Textual merges two that are next to each other
        await pilot.pause(0.3)
        assert len(layouts) < 5
        assert sheet.has_class("wide")
