"""Where each figure is on the screen. The expected values are worked by hand."""

import math
import re

import pytest
from pytest import approx

from olgame import Free, Learner, Puzzle, Table, load, make_learner
from olgame.play.lines import Span, plain
from olgame.ui.app.boards.grid import Grid
from tests.app.driving import loose, opened, part, prose, screen, until
from tests.support import table

EIGHTHS = {glyph: (n + 1) / 8 for n, glyph in enumerate("▁▂▃▄▅▆▇█")}
DASHES = dict(zip("_-¯", (1 / 6, 1 / 2, 5 / 6), strict=True))
DOTS = dict(zip(".·˙", (1 / 6, 1 / 2, 5 / 6), strict=True))


class Chart:
    """Reads heights, in cells, back from the glyphs."""

    def __init__(self, lines, rounds):
        axis = next(y for y, line in enumerate(lines) if "└" in line)
        left = lines[axis].index("└") + 1
        self.ticks = [line[: left - 1].strip() for line in reversed(lines[:axis])]
        self.rows = [line[left:].ljust(200) for line in reversed(lines[:axis])]
        self.slot = len(lines[axis][left:].rstrip()) // rounds

    def bar(self, round_number):
        return sum(EIGHTHS.get(row[(round_number - 1) * self.slot], 0) for row in self.rows)

    def line(self, round_number, pen):
        start = (round_number - 1) * self.slot
        cells = [(y, g) for y, row in enumerate(self.rows) for g in row[start : start + self.slot]]
        (height,) = {y + pen[glyph] for y, glyph in cells if glyph in pen}
        return height

    def cells_for(self, value, top):
        return value / top * (len(self.rows) - 0.5)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_the_chart_puts_each_figure_at_its_height(size):
    async with opened("survivor", size) as pilot:
        await pilot.press(*"0001")
        chart = Chart(part(pilot, "#chart"), rounds=8)
    for number, (mistakes, best, bound) in enumerate(
        [(1, 0, 4.8188), (2, 0, 4.8188), (2, 0, 4.8188), (3, 1, 7.2283)], 1
    ):
        assert chart.bar(number) == approx(chart.cells_for(mistakes, 7.2283), abs=1 / 16)
        assert chart.line(number, DASHES) == approx(chart.cells_for(bound, 7.2283), abs=0.17)
        assert chart.line(number, DOTS) == approx(chart.cells_for(best, 7.2283), abs=0.17)
    assert chart.bar(5) == 0
    assert chart.ticks[-1] == "7.23"
    assert chart.ticks.index("3") == math.ceil(chart.bar(4)) - 1


async def test_the_chart_shows_regret_where_that_is_the_score():
    async with opened("build-up-and-betray", (160, 45)) as pilot:
        await pilot.press(*"010")
        lines = part(pilot, "#chart")
    chart, top = Chart(lines, rounds=8), 4 * math.log(2) - 1  # the bound, less m
    for number, regret in enumerate([1 / 2, 1 / 6, 2 / 3], 1):
        assert chart.bar(number) == approx(chart.cells_for(regret, top), abs=1 / 16)
    assert chart.line(1, DASHES) == approx(chart.cells_for(2 * math.log(2), top), abs=0.17)
    assert chart.line(8, DOTS) == approx(chart.cells_for(1.4778, top), abs=0.17)
    assert "█ regret 0.67  · goal 1.48  - bound so far 1.77" in lines[-1]


async def test_a_negative_regret_hangs_below_zero():
    session = loose(table("wm", "011 101 110 011", beta=1, score="regret", target=1), "111")
    async with opened(session) as pilot:
        chart = Chart(part(pilot, "#chart"), rounds=4)
    zero = chart.ticks.index("0")
    depth = sum(
        {"█": 1, "▀": 0.5, "▔": 0.125}.get(row[2 * chart.slot], 0) for row in chart.rows[:zero]
    )
    assert depth == approx(chart.line(1, DOTS) - zero, abs=0.3)  # −1 against the goal of 1
    assert (chart.ticks[0], chart.bar(2)) == ("-1", 0)


async def test_the_newest_round_of_a_long_game_is_always_drawn():
    puzzle = Puzzle(make_learner("wm"), Table(["00"] * 400), target=1)
    async with opened(loose(puzzle, "0" * 200)) as pilot:
        assert not set(EIGHTHS) & set("".join(part(pilot, "#chart")[:-2]))
        await pilot.press("1", "escape")
        assert set(EIGHTHS) & set("".join(part(pilot, "#chart")[:-2]))


def test_in_run_the_best_expert_shows_beside_the_learner(cli, write):
    write("d.csv", "a,b,y\n" + "1,1,0\n0,0,0\n" * 300)  # the two lines are the same
    lines = cli("run d.csv --label y").stdout.splitlines()[-14:-1]
    chart = Chart(lines, rounds=1)
    top = (math.log(2) + 300 * math.log(2)) / math.log(4 / 3)
    last = len(lines[-1].split("└")[1]) - 1
    assert sum(EIGHTHS.get(row[last], 0) for row in chart.rows) == approx(
        chart.cells_for(300, top), abs=0.1
    )
    (dot,) = [y + DOTS[row[last - 1]] for y, row in enumerate(chart.rows) if row[last - 1] in DOTS]
    assert dot == approx(chart.cells_for(300, top), abs=0.25)


def bar_length(line):
    return line.count("■") + line.count("▪") / 2


async def test_each_weight_bar_is_as_long_as_its_weight():
    async with opened("survivor", (160, 45)) as pilot:
        await pilot.press(*"000")
        rows = part(pilot, "#experts")[1:5]
    assert [(row.split()[1], row.split()[-1]) for row in rows] == [
        *(("Ada", "1"), ("Bo", "1/2"), ("Cy", "1/2"), ("Di", "1/8"))
    ]
    full = bar_length(rows[0])
    assert full > 15
    assert [*map(bar_length, rows)] == approx([full, full / 2, full / 2, full / 8], abs=0.25)
    assert [row[0] for row in rows] == [*"●○○×"]


@pytest.mark.parametrize(
    ("puzzle", "keys", "title", "captions", "ratio"),
    [
        ("survivor", "00", "The learner says 0", ["has weight 2", "has weight 1/4"], (1, 1 / 8)),
        ("survivor", "", "a tie, and a tie says 1", ["has weight 2"] * 2, (1, 1)),
        ("6.2", "1", "Chance it says 1: 66.7%", ["has weight 1/2", "has weight 1"], (1 / 2, 1)),
        ("2.7", "", "The learner says 1", ["has 4 votes", "has 5 votes"], (4 / 5, 1)),
        ("2.8", "", "The learner says 0", ["has dimension 2", "has dimension 1"], (1, 1 / 2)),
    ],
)
async def test_the_vote_reads_aloud_and_its_bars_agree(puzzle, keys, title, captions, ratio):
    async with opened(puzzle) as pilot:
        await pilot.press(*keys)
        rows = part(pilot, "#vote")
        assert title in screen(pilot)
    assert [row.strip("■▪ ") for row in rows] == [f"0 {captions[0]}", f"1 {captions[1]}"]
    full = max(map(bar_length, rows))
    assert full > 6
    assert [*map(bar_length, rows)] == approx([full * share for share in ratio], abs=0.25)


async def test_the_heavier_side_has_the_longer_bar_however_close_the_vote():
    async with opened(table("wm", f"{'0' * 501}{'1' * 500}", target=1)) as pilot:
        zeros, ones = map(bar_length, part(pilot, "#vote"))
    assert zeros == ones + 0.5


async def test_the_whole_squeeze_is_in_view_with_a_reason_for_each_line():
    async with opened("survivor") as pilot:
        await pilot.press(*"0001p")
        words, rows = prose(pilot), part(pilot, "#proof")
    for sentence in (
        "Now W = 3×1/2 + 1/16 = 1.562 W is the total weight",
        "Upper W ≤ N((1+β)/2)^M = 4·(3/4)^3 = 1.688 W starts at N. When the learner errs",
        "Lower W ≥ β^m = (1/2)^1 = 0.5 Each of the best expert's m mistakes",
        "So M ≤ (ln N + m ln(1/β)) / ln(2/(1+β)) = 7.23 β^m ≤ N((1+β)/2)^M gives",
        *("Round 5 of 8", "Running bound 7.23", "version space 0 ·", "Press 1"),
        "W = 1.562, so you can force at most 3 more mistakes.",
    ):
        assert sentence in words
    tracks = {row[6]: row for row in rows if row.startswith("round")}
    left, right = tracks["4"].index("├"), tracks["2"].index("┤") - 2
    for number, figures in {
        "2": (1, 2.25, 2.25),
        "3": (1, 2.125, 2.25),
        "4": (0.5, 1.5625, 1.6875),
    }.items():
        cells = [tracks[number].index(glyph) - shift for shift, glyph in enumerate("├●┤")]
        shares = [math.log(figure / 0.5) / math.log(2.25 / 0.5) for figure in figures]
        assert cells == approx([left + share * (right - left) for share in shares], abs=0.51)
        assert [float(text) for text in tracks[number].split("┤")[1].split("≤")] == approx(
            figures, abs=1e-3
        )


@pytest.mark.parametrize(
    ("puzzle", "keys", "lines"),
    [
        ("1.1", "00", ["V = 2", "8/2^2 = 2", "V ≥ 1", "M ≤ log₂ N = 3.00"]),
        ("2.1", "00", ["V = 6", "V ≤ N − M = 8 − 2 = 6", "V ≥ 1", "M ≤ N − 1 = 7.00"]),
        ("2.8", "1", ["D = 1, d = 2", "2 − 1 = 1", "D ≥ 0", "dim. = 2"]),
        ("5.2", "10", ["C = 2", "2·(1 + 1) − 1 = 3", "C ≥ M = 2", "N (m+1) − 1 = 3.00"]),
        ("4.3", "1", ["A = 3", "⌊log₂ N⌋ = 5", "A ≥ M = 1"]),
        ("6.2", "01", ["W = 1/2 + 1/2 = 1", "2·exp(−(1/2)·1.167) = 1.116", "/ ε = 2.77"]),
        ("6.6", "0", ["= 1.475", "W = 1.475, η = 0.7447", "= 1.477", "W ≥ exp(−ηm)"]),
        ("6.7", "0", ["η = 2.35", "Hoeffding", "√(2t ln N) + √((ln N)/8) = 1.47"]),
        (
            "7.1",
            "0",
            [
                "W ≤ N exp(−εM) × does not follow",
                "without seeing the prediction",
                "No bound follows",
            ],
        ),
    ],
)
async def test_every_learner_has_its_proof(puzzle, keys, lines):
    async with opened(puzzle) as pilot:
        await pilot.press(*keys, "p")
        for line in lines:
            assert line in prose(pilot)


async def test_a_large_screen_adds_the_proof_the_pseudocode_and_the_rounds():
    async with opened("survivor", (160, 45)) as pilot:
        await pilot.press(*"00z")
        assert re.search(r"▸ +add up the weight", screen(pilot))
        await pilot.press("0")
        assert re.search(r"▸ +predict the heavier side .* it says 0", screen(pilot))
        assert "W ≥ β^m" in screen(pilot)
        await until(pilot, "M 2")
        assert [row.split() for row in part(pilot, "#rounds")[:2]] == [
            f"{t} said 1 you 0 loss 1 M {t} m 0 bound 4.82".split() for t in (1, 2)
        ]
        await pilot.click("#rounds", offset=(5, 2))
        assert "Round 2 of 8" in screen(pilot)


def row_of(pilot, name):
    (row,) = [row for row in part(pilot, "#experts") if row.startswith(name)]
    return row[len(name) :].translate(str.maketrans("[]", "  ")).split()


async def test_the_disputed_instances_are_marked_and_the_cursor_goes_to_one():
    async with opened("twenty-questions") as pilot:
        await pilot.press(*["right"] * 3, "0")
        assert row_of(pilot, "disputed") == [*"0000???"]
        assert "Instance 5" in screen(pilot)
        await pilot.press("right", "1")
        assert row_of(pilot, "disputed") == [*"0000?11"]
        assert "Instance 5" in screen(pilot)
    async with opened("spam-words") as pilot:
        assert "Instance 2" in screen(pilot)  # on the first, every hypothesis says 0


async def test_only_the_surviving_intervals_are_drawn_each_over_its_stretch():
    async with opened("two-loose-ends") as pilot:
        await pilot.press("right", "1", "right", "right", "0")
        heading, *rows = part(pilot, "#experts")[:4]
        assert row_of(pilot, "disputed") == [*"?1??000"]
    strokes = ["".join(row[heading.index(x)] for x in "1234567") for row in rows]
    assert strokes == ["━━╌╌   ", " ━╌╌   ", " " * 7]
    assert [row[2:8] for row in rows[:2]] == ["from 1", "from 2"]


async def test_the_plane_is_shaded_only_where_a_border_may_pass():
    async with opened(loose(load("2.6").puzzle, ["1:0", "2:1", "6:1"])) as pilot:
        rows = part(pilot, "#experts")
    places = {
        m[1]: (y, m.start(), m[2])
        for y, row in enumerate(rows)
        for m in re.finditer(r"(\d)(\?|=\d)", row)
    }
    assert {name: state for name, (*_, state) in places.items()} == {
        **{"1": "=0", "2": "=1", "3": "?", "4": "?", "5": "=1", "6": "=1"}
    }
    assert sorted(places, key=lambda name: places[name][1]) == [*"123456"]
    assert sorted(places, key=lambda name: places[name][0]) == [*"524163"]
    y, x, _ = places["4"]
    assert rows[y][x - 4] == "·"
    y, x, _ = places["5"]
    assert rows[y + 1][x - 3 : x + 4].isspace()  # inside the triangle of 1s and beyond it


async def test_a_learner_with_no_weights_gets_no_bars():
    class Yes(Learner):
        def predict(self, state, advice):
            return 1

    async with opened(Puzzle(Yes(), Free(3), rounds=3, target=3)) as pilot:
        assert not re.search("%|■|weight ", "".join(part(pilot, "#experts")))
        assert "It shows no weights" in screen(pilot)


@pytest.mark.parametrize(
    ("columns", "now", "heading"),
    [
        (range(10), 0, "[1]2 3 4 5 6 7 8  10›"),
        (range(10), 9, " 1 2 3 4 5 6 7 8 9[▾]"),
        (range(9, 18), 12, "‹   12[▾]   16  18›"),
        (range(94, 105), 99, "‹ 96  98  [▾]      105›"),
    ],
)
def test_narrow_columns_are_numbered_like_a_ruler_and_never_by_a_last_digit(columns, now, heading):
    grid = Grid(name_width=1, cell_width=2, columns=columns, now=now, total=200, airy=False)
    assert plain(grid.heading("t", lambda column: Span(str(column + 1)))) == f"t{heading}"
