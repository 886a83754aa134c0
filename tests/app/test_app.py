import re
import tomllib
from pathlib import Path

import pytest
from rich.style import Style
from textual.events import Click, Key, MouseDown
from textual.widgets import OptionList

import olgame
from olgame.course.course import Course
from olgame.course.opening import open_to_watch
from olgame.exercises.adversary.exercise import Adversary
from olgame.play.host import in_memory
from olgame.storage.pack import load_pack
from tests.app.driving import (
    click_on,
    course,
    loose,
    opened,
    part,
    prose,
    screen,
    settle,
    type_ahead,
    until,
)
from tests.app.monkey import STARTS, thrash
from tests.support import SURVIVOR


def footer(pilot):
    return screen(pilot).split("\n")[-1]


async def test_each_labels_effect_is_shown_first():
    async with opened("survivor") as pilot:
        await pilot.press("0", "0")
        for text in (
            *("Round 3 of 8", "2 of 5", "Running bound 4.82", "● version space 1"),
            *("× 1 over budget", "Ada, Bo and Cy halve in weight", "bound 4.82→7.23"),
        ):
            assert text in screen(pilot)


async def test_an_illegal_label_says_why_and_is_not_played():
    async with opened("refuse-the-bait") as pilot:
        await pilot.press("0", "1")
        assert "not allowed" in screen(pilot)
        assert "no perfect expert" in screen(pilot)
        assert "Round 2 of 3" in screen(pilot)


async def test_undo_redo_restart_the_mouse_and_focus():
    async with opened("survivor") as pilot:
        await click_on(pilot, "Press 0")
        await pilot.press("0")
        await click_on(pilot, "undo")
        assert "Round 2 of 8" in screen(pilot)
        await pilot.press("y")
        assert "Round 3 of 8" in screen(pilot)
        await pilot.press("U")  # with Caps Lock on
        assert "Round 2 of 8" in screen(pilot)
        await pilot.press("R", "tab", "tab", "enter")
        assert pilot.app.screen.session.attempt.moves == ["1"]


async def test_clicking_instances_and_experts():
    async with opened("draw-the-line") as pilot:
        await click_on(pilot, "5?")
        assert "Instance 5" in screen(pilot)
    async with opened("puppet-master") as pilot:
        await click_on(pilot, "Bo  ")
        await pilot.press("0")
        assert pilot.app.screen.session.attempt.moves == ["01:0"]


@pytest.mark.parametrize(
    ("start", "keys", "present", "absent"),
    [
        (
            "survivor",
            "",
            ["u Take back a move", "z Work out each vote"],
            ["Build your own", "Pause"],
        ),
        (None, "", ["s Build your own puzzle", "c Go on where"], ["Take back", "Choose the label"]),
        ("survivor", "w", ["spc Pause", "+ Play faster"], ["Take back", "Get a hint"]),
    ],
)
async def test_footer_help_and_palette_have_this_screens_keys(start, keys, present, absent):
    async with opened(start) as pilot:
        await pilot.press(*keys)
        await settle(pilot)
        await until(pilot, "q quit")
        shown = re.findall(r"(\S+) ([a-z]+(?: [a-z]{2,})?)(?=  | *$)", footer(pilot))
        palette = {c.title: c.help for c in pilot.app.get_system_commands(pilot.app.screen)}
        await pilot.press("?")
        await settle(pilot)
        assert len(shown) > 5
        for key, name in shown:
            assert f"{key} {palette[f'{name.capitalize()} ({key})']}" in prose(pilot)
        assert all(text in prose(pilot) for text in present)
        assert not any(text in prose(pilot) for text in absent)


async def test_the_footer_has_the_brief_and_the_quiz_and_grows_with_the_screen():
    async with opened("survivor") as pilot:
        await until(pilot, "q quit")
        assert all(key in footer(pilot) for key in ("b brief", "z quiz", "? help", "esc back"))
        await pilot.resize_terminal(160, 45)
        await until(pilot, "v review")


async def test_keys_and_panels_arrive_as_they_are_taught():
    async with opened("1.1", size=(141, 39)) as pilot:
        await until(pilot, "q quit")
        assert not any(key in footer(pilot) for key in ("p proof", "v review", "z quiz"))
        assert not any(title in screen(pilot) for title in ("The proof", "The rounds so far"))
        await pilot.press("p")
        assert "The proof" in screen(pilot)
    async with opened("2.2", size=(141, 39)) as pilot:
        await until(pilot, "p proof")
        await pilot.press("0")
        assert all(text in prose(pilot) for text in ("The proof", "Press p to see why"))


async def test_one_click_on_the_reviews_marked_row_goes_back_to_it():
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "1", "v")
        await settle(pilot)
        await click_on(pilot, "better:")
        assert "Better here" in prose(pilot)


async def test_a_shared_game_is_copied_and_printed_and_its_code_says_what_counts(cli):
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "a")
        assert "your 2 moves" in prose(pilot)
        code = pilot.app.clipboard
    assert pilot.farewells[-1].endswith(f"olgame play {code}")
    played = " ".join(cli(f"play {code} --plain", "0 1 1 1").stdout.split())
    assert "Round 3 of 8" in played
    assert "3 of 3 stars" in played
    assert played.count("To earn the campaign's stars, open 3.3") == 2


async def test_a_proof_shows_a_game_where_there_is_room_and_steps_through_it():
    async with opened("1.8", size=(141, 39)) as pilot:
        assert "An example game, with N = 8: t advice label M V 1 01111000 0 1 4" in " ".join(
            " ".join(part(pilot, "#feedback")).split()
        )
        await pilot.press("f3")
        await until(pilot, "An example game · Halving")


async def test_the_palette_runs_a_command():
    async with opened("survivor") as pilot:
        await pilot.press("ctrl+p", *"quiz")
        await until(pilot, "Quiz (z)")
        await settle(pilot)
        await pilot.press("enter")
        await until(pilot, "Hidden: work it out")


async def test_the_palette_survives_keys_typed_ahead():
    async with opened("survivor") as pilot:
        for _ in range(5):
            await pilot.press(":")
            for key in ("u", "pageup", "pagedown", "n", "escape"):
                pilot.app.post_message(Key(key, key if len(key) == 1 else None))
            await until(pilot, "╭─ Press 0")
            await settle(pilot)


@pytest.mark.parametrize("keys", [(), ("ctrl+p",)], ids=["the rounds", "the palette"])
async def test_a_click_on_a_row_that_has_just_gone_does_nothing(keys):
    async with opened("survivor", size=(160, 45)) as pilot:
        play = pilot.app.screen
        await pilot.press("0", *keys)
        await settle(pilot)
        rows = pilot.app.screen.query_one(OptionList)
        gone = Style(meta={"option": 999})
        rows.post_message(Click(rows, 1, 1, 0, 0, 1, False, False, False, style=gone))
        await settle(pilot)
        assert play.session.attempt.rounds_played == 1


async def test_quitting_keeps_the_game_and_home_continues_it():
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "q")
    async with opened() as pilot:
        await pilot.press("c")
        assert "Resumed after round 2" in screen(pilot)
        await pilot.press(*"0111", "enter")
        assert "3.4" in screen(pilot)
        await pilot.press("escape")
        await settle(pilot)
        assert re.search("Plan the survivor +★★★✓", screen(pilot))
        await pilot.press("x", "n")
        assert "★ 3 of" in screen(pilot)
        await pilot.press("x", "y")
        await settle(pilot)
        assert "★ 0 of" in screen(pilot)


async def test_escape_closes_the_proof_before_the_puzzle():
    async with opened("survivor") as pilot:
        await pilot.press("p", "escape")
        assert "─ Experts ─" in screen(pilot)


async def test_the_arrows_go_from_chapter_to_chapter():
    async with opened() as pilot:
        await pilot.press("right", "right", "down", "left", "enter")
        assert "2.1 One floor at a time ·" in screen(pilot)


async def test_it_needs_neither_files_nor_processes():
    host = in_memory()
    async with opened(Course(host, load_pack("workshop"), "s1")) as pilot:
        await pilot.press("enter", *"hhh")
        await until(pilot, "Par is still within reach")
        await pilot.press("0", "s", "enter", "escape", "i")
    assert host.documents.names("") == ["workshop-s1.handin.toml", "you-make-the-weather-game.toml"]
    assert host.home.names("progress") == ["pack-workshop"]
    assert [path.name for path in Path.cwd().parent.rglob("*")] == ["work"]


async def test_a_saved_game_replays_to_the_same_numbers(cli, write):
    write("taken.toml", "precious")
    async with opened("survivor") as pilot:
        await pilot.press("0", "0", "s", *"taken", "enter")
        assert "exists already" in prose(pilot)
        await pilot.press("2", "enter")
    assert Path("taken.toml").read_text() == "precious"
    assert cli("replay taken2.toml --json").records[0]["mistakes"] == 2


async def test_keys_typed_ahead_keep_their_order_from_screen_to_screen():
    async with opened() as pilot:
        for key in ("down", "up", "enter", "0", "0", "1", "0", "enter", "0"):
            pilot.app.post_message(Key(key, None))
        await until(pilot, "Round 2 of 2")
        assert "Exactly half" in screen(pilot)


async def test_names_stay_text(write):
    text = 'title = "x[/]y"\nbrief = "[b]\\u001b[2J"\n' + SURVIVOR.replace("Ada", "w[i]")
    write("p/a.toml", text + '[[tour]]\nshow = "goal"\nsay = "[red]hi' + " ho" * 99 + '"')
    async with opened(course("p", "[/]s")) as pilot:
        assert "─ x[/]y ─" in screen(pilot)
        assert "[b]?[2J" in screen(pilot)
        await pilot.press("enter")
        assert "● w[i]" in screen(pilot)
        assert "[red]hi" in screen(pilot)
        await pilot.press("b")
        assert all(text in screen(pilot) for text in ("─ x[/]y ─", "[b]?[2J", "[red]hi"))


async def test_the_brief_does_not_repeat_a_note_that_could_be_read_whole():
    async with opened("2.1") as pilot:
        await pilot.press("b")
        assert prose(pilot).count("An egg breaks") == 1


async def test_a_page_says_when_there_is_more_below():
    async with opened("2.2") as pilot:
        await pilot.press("question_mark")
        await until(pilot, "↑↓ scroll")
        await pilot.press("escape", "b")
        await settle(pilot)
        assert "↑↓ scroll" not in screen(pilot)


async def test_a_board_of_groups_and_its_hints_name_nobody():
    async with opened("7.6") as pilot:
        await pilot.press("right", "0")
        assert "○ 1 expert " in screen(pilot)
        await pilot.press("r", *"hhh")
        await until(pilot, "within reach")
        await pilot.press("h")
        await until(pilot, "Next: let 3 experts say 1, and give the label 1.")
        await pilot.press("1", "h")
        await until(pilot, "within reach")
        await pilot.press("h")
        await until(pilot, "let 1 expert with 0 mistakes and 3 experts with 1 mistake say 1")


async def test_an_exam_offers_no_key_that_it_would_decline():
    async with opened("9.7") as pilot:
        await until(pilot, "u undo")
        assert not re.search("h hint|c count", screen(pilot))
        await pilot.press(*"0" * 8)
        await until(pilot, "of 3 stars")
        await pilot.press("escape")
        await until(pilot, "h hint")
        await pilot.press("r")
        await settle(pilot)
        await until(pilot, "u undo")
        assert not re.search("h hint|c count", screen(pilot))


async def test_a_learner_that_weighs_nobody_shows_no_weights():
    async with opened("2.8") as pilot:
        assert "weight" not in screen(pilot)
        await pilot.press("0", "1")  # Cy and Di are left, and the next clue splits them
        assert "a tie, and a tie says 1" in screen(pilot)
        assert screen(pilot).count("has dimension 0") == 2


async def test_hints_come_in_steps_and_review_goes_back():
    async with opened("survivor") as pilot:
        await pilot.press("0", "h", "h")
        assert "Hint 2: Choose Ada" in screen(pilot)
        await pilot.press("h")
        await until(pilot, "Par is still within reach")
        await pilot.press("h")
        assert "Next: label 0" in screen(pilot)
        await pilot.press("0", "1", "h")
        await until(pilot, "slipped out of reach in round 3")
        await pilot.press("v")
        await until(pilot, "lost 2; better: label 0")
        await pilot.press("enter")
        assert "Round 3 of 8" in screen(pilot)
        assert "Better here: label 0" in screen(pilot)


async def test_a_loss_says_what_went_wrong_and_keeps_the_lesson_until_it_is_asked_for():
    lesson = "You took 0.43 in round 4"
    async with opened("fatten-the-calf") as pilot:
        await pilot.press(*"000000")
        await until(pilot, "slipped out of reach in round")
        await until(pilot, "v review")
        assert lesson not in prose(pilot)
        assert "m rematch" in screen(pilot)
        await pilot.press("l")
        assert lesson in prose(pilot)
        await pilot.press("escape", "v")
        await until(pilot, "better: label")
        await pilot.press("enter")
        assert "Better here" in screen(pilot)


async def test_a_win_after_watching_the_solution_is_not_unaided():
    async with opened("survivor") as pilot:
        await pilot.press("w")
        await settle(pilot)
        await pilot.press("end")
        assert "5 of 5" in screen(pilot)
        await pilot.press("escape", *"000111")
        assert "Perfect play" in screen(pilot)
        assert "Unaided" not in screen(pilot)
        await pilot.press("escape", "escape")
        await settle(pilot)
        assert re.search("Plan the survivor +★★★ ", screen(pilot))


async def test_a_rematch():
    async with opened("survivor") as pilot:
        await pilot.press(*"0001m")
        await until(pilot, "Randomized, by β")
        assert re.search(r"Weighted Majority, β = 1/2 +3 +2 +7\.23", screen(pilot))


async def test_watching_steps_rewinds_and_plays():
    session = open_to_watch(Adversary(olgame.load("survivor").puzzle), "0001")
    async with opened(session, watch=True) as pilot:
        await pilot.press("r", "right", "right", "left")
        assert "Round 2 of 8" in screen(pilot)
        await pilot.press(*"+++++", "space")
        await until(pilot, "The end")


async def test_a_missing_par_arrives_in_the_background():
    puzzle = olgame.load("survivor").puzzle.against(olgame.make_learner("wm", beta="3/4"))
    async with opened(puzzle) as pilot:
        await pilot.press("0")
        await until(pilot, f"Force {olgame.solve(puzzle).par} mistakes")
    assert "olgame play" in pilot.farewells[0]


@pytest.mark.parametrize("method", ["predict", "weights", "claim"])
async def test_a_users_learner_that_fails_does_not_crash_it(method):
    def fail_later(self, first, *rest):
        if rest[-1] if method == "claim" else any(first):
            raise ValueError("boom")
        return {"predict": 1, "weights": None, "claim": 9}[method]

    learner = type("Mine", (olgame.Learner,), {"predict": lambda *_: 1, method: fail_later})()
    puzzle = olgame.Puzzle(learner, olgame.Table(["01"] * 3), target=3)
    async with opened(puzzle, (160, 45)) as pilot:
        await pilot.press("0", "0")
        assert "ValueError: boom" in prose(pilot)
        await pilot.press("e", "escape", "u", "p", "m")
        await settle(pilot)


async def test_the_quiz_hides_the_vote_until_it_is_answered():
    async with opened("survivor") as pilot:
        await pilot.press("z")
        assert not re.search("The learner says|learner wrong|a tie", screen(pilot))
        await pilot.press("0")
        assert "No: the learner says 1, as it does at a tie" in screen(pilot)
        await pilot.press("0")
        assert "Round 2 of 8" in screen(pilot)
        assert "Hidden" in screen(pilot)


@pytest.mark.parametrize("puzzle", ["build-up-and-betray", "a-peek-at-the-coin"])
@pytest.mark.parametrize(("key", "verdict"), [("0", "No"), ("1", "No"), ("=", "Yes")])
async def test_the_quiz_asks_about_even_votes_too(puzzle, key, verdict):
    async with opened(puzzle) as pilot:
        await pilot.press("z")
        assert "Quiz: press =" in screen(pilot)
        await pilot.press(key)
        assert f"{verdict}: it is even" in screen(pilot)
        assert "Round 1 of" in screen(pilot)


async def test_a_student_sees_marks_gets_no_answers_and_hands_in(write):
    write("w9/pack.toml", 'id = "w9"\nhints = false')
    write("w9/a.toml", f'marks = 10\nhints = ["secret"]\nlesson = "secret"\n{SURVIVOR}')
    async with opened(course("w9", "s1")) as pilot:
        await pilot.press("enter", "0", "0")
        for key in "hvw":
            await pilot.press(key)
            assert "turned off" in screen(pilot)
        for keys in ("l", "e", "l", ["escape", "b"], ["escape", "s", "enter"]):
            await pilot.press(*keys)
            await settle(pilot)
            assert not re.search("secret|reach", screen(pilot))
        await pilot.press("escape")
        await settle(pilot)
        assert "4 of 10 marks" in screen(pilot)
        await pilot.press("i")
    assert "secret" not in Path("survivor-game.toml").read_text()
    assert tomllib.loads(Path("w9-s1.handin.toml").read_text())["games"] == {"survivor": ["0", "0"]}


async def test_a_pack_asks_for_an_id_which_can_be_skipped_and_given_later(write):
    write("w9/a.toml", f"marks = 10\n{SURVIVOR}")
    async with opened(course("w9")) as pilot:
        assert "Your student id" in screen(pilot)
        await pilot.press("escape", "enter", *"000111", "enter", "i", *"Quinn", "enter")
        assert "1 game played without this id" in prose(pilot)
        await pilot.press("y")
        assert "worth 10 marks" in prose(pilot)
        await pilot.press("escape")
        await settle(pilot)
        assert "Quinn has 10 of 10 marks" in screen(pilot)
    async with opened(course("w9")) as pilot:
        await pilot.press("enter")  # it remembers
        await settle(pilot)
        assert "Quinn has 10 of 10 marks" in screen(pilot)


async def test_endless_deals_tables():
    async with opened() as pilot:
        await pilot.press("e", "down", "down", "down", "enter")
        await until(pilot, "Round 1 of 6")
        first = re.search(r"Easy table \d+ · Weighted Majority", screen(pilot))[0]
        await pilot.press("0", "escape")
        await until(pilot, "in play")
        await pilot.press("enter")
        assert first in screen(pilot)
        await pilot.press("e", "enter")
        await until(pilot, "Round 1 of 6")


async def test_the_sandbox_builds_plays_and_saves():
    async with opened() as pilot:
        await pilot.press("s", "tab", "q", "enter", "q", "escape")
        assert "Sandbox" in screen(pilot)
        assert pilot.app.return_code is None
        await pilot.press("tab", "2")
        assert "Beta must be from 0 to 1" in screen(pilot)
        await pilot.press("backspace", *"0.75", "tab", "tab", "5", "f6", "f5")
        assert "β = 3/4" in screen(pilot)
        await pilot.press("escape", "f8", "enter")
    puzzle = olgame.load("my-puzzle.toml").puzzle
    assert (puzzle.panel.size, puzzle.rounds, puzzle.learner.settings()) == (5, 6, {"beta": "3/4"})


async def test_a_large_panel_is_grouped_and_scrolls():
    rows = [f"{7 ** (400 + t):b}"[:1000] for t in range(600)]
    puzzle = olgame.Puzzle(olgame.make_learner("wm"), olgame.Table(rows), target=600)
    async with opened(loose(puzzle, "0" * 499)) as pilot:
        await pilot.press("1")
        assert "Round 501 of 600" in screen(pilot)
        assert "1,000 experts in groups" in screen(pilot)
        await pilot.press("g")
        await settle(pilot)
        await pilot.press(*["down"] * 5)
        await settle(pilot)
        assert pilot.app.screen.board.show_vertical_scrollbar
        assert re.search(r"weight.*\n. ○ E6 ", screen(pilot)), screen(pilot)


@pytest.mark.parametrize("seed", range(len(STARTS)))
async def test_random_input_never_crashes_it(seed):
    assert await thrash(seed, events=60)


async def test_a_narrow_list_opens_on_its_selection(cli):
    cli("play 8.4 --plain", "1")
    async with opened(size=(44, 30)) as pilot:
        await until(pilot, "8.4  Mistakes")


async def test_a_click_on_text_that_has_just_been_replaced_is_ignored():
    async with opened("plan-the-survivor") as pilot:
        await pilot.press("b")
        dialog = pilot.app.screen
        text = next(each for each in dialog.frame.children if each.allow_select)
        x, y = text.region.offset
        with pilot.app.batch_update():  # so that it is still drawn there
            await text.remove()
            press = MouseDown(None, x, y, 0, 0, 1, False, False, False, x, y)
            await pilot.app.on_event(press)
        assert pilot.app.screen is dialog


async def test_page_up_typed_ahead_into_a_drop_down_does_not_crash():
    async with opened() as pilot:
        await pilot.press("s", "tab")
        await type_ahead(pilot, "enter", "pageup", "pagedown")
        await settle(pilot)
        assert "Sandbox" in screen(pilot)


async def test_a_restart_clears_the_advice_that_was_written():
    async with opened("4.4") as pilot:
        draft = pilot.app.screen.draft
        at_first = draft.offer.advice
        await pilot.press("down", "space", "0")
        assert draft.offer.advice != at_first
        await pilot.press("r")
        assert draft.offer.advice == at_first


async def test_an_exam_keeps_its_brief_in_view_while_it_holds_the_verdicts_back():
    async with opened("9.9") as pilot:
        await pilot.press(*"1/3", "enter")
        beside = " ".join(" ".join(part(pilot, "#feedback")).split())
    assert "Question 1: 1/3 is recorded." in beside
    assert "at least two thirds of the version space" in beside
