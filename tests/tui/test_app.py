import re
import tomllib
from pathlib import Path

import pytest
from textual.events import Key

import olgame
from olgame.core.session import Session
from olgame.files.pack import load_pack
from olgame.files.plugin import load_learner
from olgame.files.progress import Progress
from olgame.files.puzzle_reader import Override, load_puzzle
from olgame.tui.sitting import Sitting
from tests.support import ROOT, SURVIVOR
from tests.tui.driving import click_on, opened, screen, settle
from tests.tui.monkey import STARTS, thrash


async def test_each_labels_effect_is_shown_first():
    async with opened("survivor") as pilot:
        await pilot.press("0", "0")
        for text in (
            *("Round 3 of 8", "2 of 5", "Running bound 4.82", "version space 1 of 4"),
            *("contenders 3", "weight 2 to 1/4", "Ada, Bo and Cy wrong", "bound 4.82→7.23"),
        ):
            assert text in screen(pilot)


async def test_an_illegal_label_says_why_and_is_not_played():
    async with opened("refuse-the-bait") as pilot:
        await pilot.press("0", "1")
        assert "not allowed" in screen(pilot)
        assert "no perfect expert" in screen(pilot)
        assert "Round 2 of 3" in screen(pilot)


async def test_undo_redo_restart_and_the_mouse():
    async with opened("survivor") as pilot:
        await click_on(pilot, "Press 0")
        await pilot.press("0", "u")
        assert "Round 2 of 8" in screen(pilot)
        await click_on(pilot, "redo")
        assert "Round 3 of 8" in screen(pilot)
        await pilot.press("r")
        assert "Round 1 of 8" in screen(pilot)
        await pilot.press("?")
        await click_on(pilot, "quiz: hide")
        assert "Hidden" in screen(pilot)


async def test_clicking_instances_and_experts():
    async with opened("draw-the-line") as pilot:
        await click_on(pilot, "?₅")
        assert "Instance 5" in screen(pilot)
    async with opened("puppet-master") as pilot:
        await click_on(pilot, "Bo  ")
        await pilot.press("0")
        assert pilot.app.screen.session.game.moves == ["01:0"]


@pytest.mark.parametrize(("size", "keys"), [((80, 24), "p"), ((120, 40), "")])
async def test_the_proof_has_this_games_numbers(size, keys):
    async with opened("survivor", size) as pilot:
        await pilot.press(*"0001", *keys)
        for pattern in (r"4·\(3/4\)\^3 +1\.69", r"W +1\.56", r"\(1/2\)\^1 +0\.5", "M ≤ 7.23"):
            assert re.search(pattern, screen(pilot))


async def test_quitting_keeps_the_game_and_home_continues_it():
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "q")
    pilot.app.farewells()
    async with opened() as pilot:
        await pilot.press("c")
        assert "Plan the survivor" in screen(pilot)
        await pilot.press(*"0111")
        await pilot.press("enter")
        await pilot.pause()
        assert "3.4" in screen(pilot)
        await pilot.press("escape")
        await pilot.pause()
        assert "★ 3 of" in screen(pilot)
        await pilot.press("x", "Y")
        await pilot.pause()
        assert "★ 0 of" in screen(pilot)


async def test_a_saved_game_replays_to_the_same_numbers(cli, write):
    write("taken.toml", "precious")
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "s", *"taken", "enter")
        assert "exists already" in screen(pilot)
        await pilot.press("2", "enter")
    assert Path("taken.toml").read_text() == "precious"
    assert cli("replay taken2.toml --json").records[0]["mistakes"] == 2


async def test_keys_typed_ahead_reach_the_next_screen():
    async with opened() as pilot:
        for key in ("enter", "0", "0"):
            pilot.app.post_message(Key(key, None))
        await pilot.pause(0.2)
        assert "Round 3 of 4" in screen(pilot)


async def test_names_stay_text(write):
    text = 'title = "x[/]y"\nbrief = "[b]\\u001b[2J"\n' + SURVIVOR.replace("Ada", "w[i]")
    write("p/a.toml", text + '[[tour]]\nshow = "goal"\nsay = "[red]hi"')
    async with opened(Progress(load_pack("p"))) as pilot:
        assert "─ x[/]y ─" in screen(pilot)
        assert "[b]?[2J" in screen(pilot)
        await pilot.press("enter")
        assert "● w[i]" in screen(pilot)
        assert "[red]hi" in screen(pilot)


async def test_hints_come_in_steps_and_review_goes_back():
    async with opened("survivor") as pilot:
        await pilot.press("0", "h", "h")
        assert "Hint 2: Ada" in screen(pilot)
        await pilot.press("h")
        await settle(pilot)
        assert "Par is still within reach" in screen(pilot)
        await pilot.press("h")
        assert "Next: label 0" in screen(pilot)
        await pilot.press("0", "1", "h")
        await settle(pilot)
        assert "slipped out of reach in round 3" in screen(pilot)
        await pilot.press("v")
        await settle(pilot)
        assert "lost 2; better: label 0" in screen(pilot)
        await pilot.press("enter")
        await pilot.pause()
        assert "Round 3 of 8" in screen(pilot)


async def test_watching_a_perfect_game_and_a_rematch():
    async with opened("survivor") as pilot:
        await pilot.press("w")
        await settle(pilot)
        await pilot.press("end")
        assert "5 of 5" in screen(pilot)
        await pilot.press("escape", *"0001", "m")
        await settle(pilot)
        assert re.search(r"Weighted Majority, β = 1/2 +3 +2 +7\.23", screen(pilot))
        assert "β=0.05" in screen(pilot)


async def test_watching_steps_rewinds_and_plays():
    async with opened(Session(olgame.load("survivor").puzzle, "0001")) as pilot:
        await pilot.press("r", "right", "right", "left")
        assert "Round 2 of 8" in screen(pilot)
        await pilot.press(*"+++++", "space")
        while pilot.app.screen.timer:
            await pilot.pause(0.05)
        await pilot.pause()
        assert "The end" in screen(pilot)


async def test_par_arrives_in_the_background_for_a_users_learner(write):
    learner = load_learner(f"{ROOT}/docs/examples/sound.py:Thirds")
    source = load_puzzle(write("a.toml", SURVIVOR), Override(learner))
    async with opened(Sitting(source.puzzle)) as pilot:
        await pilot.press("0")
        await pilot.pause(0.3)
        await settle(pilot)
        assert f"Force {olgame.solve(source.puzzle).par} mistakes" in screen(pilot)
    assert "olgame play" in pilot.app.farewells()[0]


async def test_the_quiz_hides_the_vote_until_it_is_answered():
    async with opened("survivor") as pilot:
        await pilot.press("z")
        assert not re.search("Learner says|learner wrong|a tie", screen(pilot))
        await pilot.press("0")
        assert "No: the learner says 1" in screen(pilot)
        await pilot.press("0")
        assert "Round 2 of 8" in screen(pilot)
        assert "Hidden" in screen(pilot)


async def test_the_quiz_asks_a_peeking_player_about_the_chance():
    async with opened("a-peek-at-the-coin") as pilot:
        await pilot.press("z", "1")
        assert "Yes: the learner says 1 with chance 50.0%" in screen(pilot)


async def test_a_student_sees_marks_gets_no_hints_and_hands_in(write):
    write("w9/pack.toml", 'id = "w9"\nhints = false')
    write("w9/a.toml", f'marks = 10\nhints = ["secret"]\n{SURVIVOR}')
    async with opened(Progress(load_pack("w9"), "s1")) as pilot:
        await pilot.press("enter", "0", "0")
        for key in "hvw":
            await pilot.press(key)
            assert "turned off" in screen(pilot)
        await pilot.press("escape")
        await pilot.pause()
        assert "4 of 10 marks" in screen(pilot)
        await pilot.press("i")
    assert tomllib.loads(Path("w9-s1.handin.toml").read_text())["games"] == {"survivor": ["0", "0"]}


async def test_endless_deals_a_table():
    async with opened() as pilot:
        await pilot.press("e", "down", "down", "down", "enter")
        await settle(pilot)
        assert re.search(r"Easy table \d+ · Weighted Majority", screen(pilot))


async def test_the_sandbox_builds_plays_and_saves():
    async with opened() as pilot:
        await pilot.press("s", "tab", "tab", "2")
        assert "beta must be from 0 to 1" in screen(pilot)
        await pilot.press("backspace", *"0.75", "tab", "tab", "5", "f4", "f2")
        assert "β = 3/4" in screen(pilot)
        await pilot.press("escape", "f3", "enter")
    puzzle = olgame.load("my-puzzle.toml").puzzle
    assert (puzzle.panel.size, puzzle.rounds, puzzle.player.settings()) == (5, 6, {"beta": "3/4"})


async def test_a_large_panel_folds_and_a_long_game_scrolls():
    rows = [f"{7 ** (400 + t):b}"[:1000] for t in range(600)]
    puzzle = olgame.Puzzle(olgame.make_learner("wm"), olgame.Table(rows), target=600)
    async with opened(Sitting(puzzle, "0" * 499)) as pilot:
        await pilot.press("1")
        assert "Round 501 of 600" in screen(pilot)
        assert "1,000 experts in groups" in screen(pilot)


@pytest.mark.parametrize("seed", range(len(STARTS)))
async def test_random_input_never_crashes_it(seed):
    assert await thrash(seed, events=100)
