"""What is meant to be worked out is not shown or shared."""

from pathlib import Path

import pytest

from olgame.course.opening import open_session
from olgame.play.record import Record
from olgame.storage.pack import load_pack
from olgame.storage.transfer import read_code
from tests.app.driving import course, opened, prose, screen, settle
from tests.support import SURVIVOR

LARGE = (140, 44)
HELP = 'hints = ["Psst"]\nlesson = "Because"\n'


@pytest.mark.parametrize("hints", [True, False])
async def test_a_pack_without_hints_has_no_proof_view(hints, cli):
    cli(f"pack p 1.3 1.8 {'' if hints else '--no-hints'}")
    assert ("lower" in cli("play p --student ann --plain", "1\np\n", code=None).stdout) == hints
    for size, keys in ((80, 24), "p"), (LARGE, ""):
        async with opened(course("p", "ann"), size) as pilot:
            await pilot.press("enter", *keys)
            assert ("upper" in screen(pilot)) == hints


async def test_the_game_that_breaks_a_step_shows_no_other_step():
    async with opened("prove-halving", LARGE) as pilot:
        await pilot.press(*"1/2", "enter", *"N/3^M", "enter")
        await settle(pilot)
        await pilot.app.screen.run_action("play('game')")
        await settle(pilot)
        for _ in range(2):
            assert "Against step 2" in screen(pilot)
            assert not any(step in prose(pilot) for step in ("N/2^M", "log₂ N", "ceiling"))
            await pilot.press("p")


@pytest.mark.parametrize(
    ("rule", "manifest", "shared"),
    [("", "", True), ("hints = false", "", False), ("", "hints = false", False)],
)
def test_a_code_carries_help_only_where_help_is_allowed(rule, manifest, shared, cli, write):
    write("p/pack.toml", manifest)
    write("p/a.toml", f'{HELP}{SURVIVOR}{rule}\nsolution = "0 0 0 1 1 1"')
    exercise = read_code(cli("share p/a.toml").stdout.strip()).exercise
    assert [
        bool(each) for each in (exercise.solution, exercise.about.hints, exercise.about.lesson)
    ] == [shared] * 3


def test_a_pack_made_without_hints_holds_none(cli):
    cli("pack p 1.1 3.3 1.8 --no-hints")
    for source in load_pack("p").sources:
        assert not any(
            key in Path(source.file).read_text()
            for key in ("hints =", "lesson", "tour", "solution")
        )


@pytest.mark.parametrize("number", [1, 8])
async def test_a_game_shared_from_a_pack_without_hints_gives_no_answer(number, cli):
    homework = course("problem-set", "ann")
    async with opened(homework) as pilot:
        await pilot.press(*["down"] * (number - 1), "enter", "a")
        await settle(pilot)
        from_the_app = pilot.app.clipboard
    file = homework.pack.sources[number - 1].file
    for code in from_the_app, cli(f"share {file} --student ann").stdout.strip():
        assert "students' copy" in cli(f"solve {code}", code=2).stderr
        assert "Round 1 of" in cli(f"play {code} --plain", "q\n", code=None).stdout
        assert not open_session(homework.host, Record(read_code(code).exercise)).helps
