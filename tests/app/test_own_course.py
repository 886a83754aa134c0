"""A course's own labels, letters, questions and rules, in the app."""

import pytest

from olgame.course.opening import open_loose
from olgame.course.sandbox import Form, break_the_claim, compare_pars
from olgame.exercises.file import load_exercise
from olgame.play.replies import Watch
from tests.app.driving import host, opened, part, prose, screen, type_ahead
from tests.support import ROOT

OWN = ROOT / "tests" / "fixtures" / "own"


def exercise(name):
    return load_exercise(OWN / f"{name}.toml").exercise


async def test_the_board_and_the_vote_show_the_labels_and_the_claim():
    async with opened(open_loose(host(), exercise("rule"))) as pilot:
        shown = screen(pilot)
        for words in (
            "The learner says +1",
            "Press 0 (-1)",
            "-1 has 2 votes",
            "[+1]",
            "Claimed bound 6.00",
        ):
            assert words in shown, shown
        await type_ahead(pilot, "p")
        assert "Its designer claims that M ≤ 3·(OPT + log(|C|)) in every game," in prose(pilot)


@pytest.mark.parametrize("size", [(80, 24), (44, 24)])
async def test_an_own_question_is_on_the_sheet_with_its_choices(size):
    async with opened(open_loose(host(), exercise("questions"), ["4", "a"]), size) as pilot:
        assert "3. N is a power of two." in " ".join(part(pilot, "#sheet"))
        assert "Give the number of your choice." in prose(pilot)


def rule_form(claim):
    rows = "0011\n0101\n0001\n0110\n1000\n1000\n0010\n1100"
    return Form("", "rule", "", "w/2", "3w/2", claim, "table", "4", "8", "1", "mistakes", rows)


def test_the_sandbox_compares_pars_and_breaks_a_claim():
    wait = compare_pars(rule_form("").exercise().puzzle)
    assert "Par is 4 against your rule, and 5 against Weighted" in wait.then(wait.job()).text
    wait = break_the_claim(rule_form("M <= m + log2 N").exercise().puzzle)
    watch = wait.then(wait.job())
    assert isinstance(watch, Watch)
    assert watch.exercise.won(watch.exercise.after(watch.moves))
