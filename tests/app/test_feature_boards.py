"""Where the line, the margin and each bar are. The expected places are worked by hand."""

from dataclasses import replace

import pytest

from olgame import HypothesisClass, Puzzle, load, make_learner
from olgame.ui.app.screens.dialogs import help_page
from olgame.ui.plain.pages import texts_of
from tests.app.driving import click_on, opened, part, screen, settle

EIGHTHS = {glyph: n + 1 for n, glyph in enumerate("▁▂▃▄▅▆▇█")}
PIXELS = {"▀": [-0.25], "▄": [0.25], "█": [-0.25, 0.25]}


def board(pilot):
    return part(pilot, "#experts")


def bar_heights(lines, names):
    under = next(y for y, line in enumerate(lines) if all(name in line for name in names))
    columns = [lines[under].index(name) for name in names]
    return [sum(EIGHTHS.get(line[x], 0) for line in lines[:under]) for x in columns]


@pytest.mark.parametrize("size", [(80, 24), (44, 24), (140, 40)])
async def test_each_bar_is_as_tall_as_its_weight(size):
    async with opened("tip-the-scale", size) as pilot:
        await pilot.press("space", "right", "space", "1", "space", "1")  # ab:1, and then a:1
        a, b, c, d = bar_heights(board(pilot), "abcd")
    assert a == 2 * b == 4 * c == 4 * d > 0


@pytest.mark.parametrize(
    ("keys", "share", "says"), [("space", 1 / 2, 0), ("", 1, 1), ("right space", 5 / 4, 1)]
)
async def test_the_stack_stands_against_the_threshold(keys, share, says):
    puzzle = Puzzle(make_learner("winnow"), HypothesisClass("disjunctions", 4), rounds=5)
    async with opened(puzzle) as pilot:
        await pilot.press("space", "right", "space", "1", *keys.split())  # a and b weigh 2
        stack = next(line for line in board(pilot) if "┃" in line).strip()
        assert f"The learner says {says}" in screen(pilot)
    filled = len(stack.replace("┃", "").rstrip("░"))
    assert filled == pytest.approx(share * stack.index("┃"), abs=1)


@pytest.mark.parametrize(
    ("shape", "says", "reason"),
    [("disjunctions", 1, "a kept feature is on"), ("conjunctions", 0, "a kept literal fails")],
)
async def test_eliminations_mark_names_the_label_that_it_decides(shape, says, reason):
    puzzle = Puzzle(make_learner("elimination"), HypothesisClass(shape, 3), rounds=4, budget=0)
    async with opened(puzzle) as pilot:
        await pilot.press("space")
        shown = screen(pilot)
    assert f"The learner says {says}" in shown
    assert f"enough to say {says}" in shown
    assert f"{says} {reason}" in shown


async def test_the_results_bars_start_in_one_column():
    async with opened("one-bad-label") as pilot:
        await pilot.press("1", "1", "1", "0", "e")
        await settle(pilot)
        lines = screen(pilot).splitlines()
    starts = {line.index(" ■") for line in lines if " ■" in line and " wrong" in line}
    assert len(starts) == 1
    assert any("best hypothesis ■" in line for line in lines)


async def test_a_click_switches_a_feature():
    async with opened("tip-the-scale", (44, 24)) as pilot:
        await click_on(pilot, " d ")
        assert "Instance: d" in screen(pilot)


class Plane:
    """Reads coordinates back from the cells, by where two points are drawn."""

    def __init__(self, lines, first, second):
        self.lines = [line[: lines[0].index(" x ") - 4] for line in lines[:-1]]
        (self.left, self.top), (right, _) = self.cell("1"), self.cell("2")
        self.first, self.scale = first, (right - self.left) / (second[0] - first[0])

    def cell(self, name):
        y = next(y for y, line in enumerate(self.lines) if name in line)
        return self.lines[y].index(name) - 1, y

    def places(self, glyphs):
        return [
            (
                self.first[0] + (x - self.left) / self.scale,
                self.first[1] - (y + offset - self.top) * 2 / self.scale,
            )
            for y, line in enumerate(self.lines)
            for x, glyph in enumerate(line)
            for offset in glyphs.get(glyph, ())
        ]


@pytest.mark.parametrize("size", [(80, 24), (44, 24), (140, 40)])
@pytest.mark.parametrize("bias", [False, True])
async def test_the_line_is_where_the_dot_product_is_zero(size, bias):
    points = [(-2, 1), (2, 2), (1, -2)]
    panel = HypothesisClass("halfplanes" if bias else "halfspaces", points=points)
    async with opened(
        Puzzle(make_learner("perceptron", bias=bias), panel, rounds=5), size
    ) as pilot:
        await pilot.press("1")  # w = (−2, 1), with a bias of 1
        plane = Plane(board(pilot), *points[:2])
    line = plane.places(PIXELS)
    assert len(line) >= 6
    for x, y in line:
        assert abs(-2 * x + y + bias) / 5**0.5 <= 0.5 / plane.scale
    ((x, y),) = plane.places({"w": [0]}) or [points[0]]  # the point's own mark may cover it
    assert -2 * x + y + bias > 0


async def test_the_margin_is_a_band_and_the_dots_are_the_next_line():
    points = [(-2, 0), (2, 2), (0, -2)]
    puzzle = Puzzle(
        make_learner("perceptron"), HypothesisClass("halfspaces", points=points), rounds=5
    )
    async with opened(puzzle, (140, 40)) as pilot:
        await pilot.press("1", "right", "right", "1", "left")  # w = (−2, −2), and γ = √2
        before = Plane(board(pilot), *points[:2])
        assert "γ 1.41" in screen(pilot)
        await pilot.press("u", "right")  # w = (−2, 0), and either label of point 3 is a mistake
        swinging = Plane(board(pilot), *points[:2])
    widest = max(abs(x + y) / 2**0.5 for x, y in before.places({":": [0]}))
    assert 2**0.5 - 1 / before.scale <= widest <= 2**0.5
    dots = swinging.places({"•": [0]})
    assert {x * y > 0 for x, y in dots} == {True, False}
    assert all(abs(abs(x) - abs(y)) <= 1.01 / swinging.scale for x, y in dots)


async def test_a_tour_shows_nothing_before_it_explains_it():
    async with opened("swing-the-line") as pilot:
        seen = [screen(pilot)]
        for keys in ("right 1", "right 1", "0", "u u"):
            await pilot.press(*keys.split())
            seen.append(screen(pilot))
    with_the_vote, with_the_chart = ("a tie is a", "(negatives: ", "••"), ("(R/γ)²", "· γ", "::")
    assert [[text in each for text in with_the_vote] for each in seen[1:3]] == [[0] * 3, [1] * 3]
    assert [[text in each for text in with_the_chart] for each in seen[2:4]] == [[0] * 3, [1] * 3]
    assert "It appears in round 3." in seen[4]
    assert "It appears" not in seen[3]


async def test_the_proof_for_any_winnow_has_this_games_figures():
    async with opened("one-in-twelve") as pilot:
        await pilot.press("space", "1", "p")
        assert "k = 1 of the d = 12 features" in " ".join(part(pilot, "#proof"))


async def test_a_refusal_names_the_limit_on_relevant_features():
    async with opened("tip-the-scale") as pilot:
        await pilot.press("space", "1", "space", "right", "space")  # a:1, and then b alone
        refusal = " ".join(" ".join(part(pilot, "#one")).split())
    assert "No one-feature rule would fit every label." in refusal  # a or b does


async def test_a_restart_switches_every_feature_off():
    async with opened("one-in-twelve") as pilot:
        await pilot.press("space", "right", "space", "1", "r")
        assert "Instance: none" in screen(pilot)


async def test_the_legend_explains_a_bound_that_is_above_the_chart():
    async with opened(replace(load("swing-the-line").puzzle, tour=())) as pilot:
        await pilot.press("right", "1", "right", "1")
        assert "- bound" in screen(pilot)
        await pilot.press("0")  # which takes it from 2 to 23.56
        assert "↑ bound above" in screen(pilot)
        assert "23.56┤" not in screen(pilot)  # the axis does not reach that far


@pytest.mark.parametrize(("name", "step"), [("swing-the-line", "x"), ("order-matters", "ηx")])
async def test_help_gives_the_rules_of_the_learner_in_play(name, step):
    async with opened(name) as pilot:
        text = " ".join(texts_of(help_page(pilot.app.screen).blocks))
    assert text.startswith("You are the adversary. Each round you show the learner an instance")
    assert "predict 1 if that is above 0 (a tie is a mistake)" in text
    assert f"add {step} to w" in text
