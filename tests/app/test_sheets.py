"""Proofs, questions, claims, the drill and the notebook, in the app."""

from pathlib import Path

from textual.events import Key

from olgame.storage.pack import load_pack
from tests.app.driving import click_on, course, opened, part, prose, screen, settle


async def answer(pilot, *texts):
    for text in texts:
        await pilot.press(*text, "enter")
        await settle(pilot)


def words(pilot, selector):
    return " ".join(" ".join(part(pilot, selector)).split())


async def test_a_formula_is_read_as_it_is_typed_and_a_refusal_points_at_its_place():
    async with opened("prove-the-squeeze") as pilot:
        await pilot.press(*"1/2b")
        await pilot.pause()
        assert part(pilot, "#reading")[0].startswith("   ↑ Is this under the / or not?")
        await pilot.press("enter")
        await pilot.pause()
        assert (pilot.app.screen.input.value, "Step 1 of 5" in screen(pilot)) == ("1/2b", True)
        await pilot.press("backspace")
        await pilot.pause()
        assert "Read as 1/2" in screen(pilot)


async def test_a_false_step_can_be_stepped_through_and_tried_again():
    async with opened("prove-the-squeeze") as pilot:
        await answer(pilot, "1/2", "3/4")
        assert "is false. Here is a game with 2 experts and β = 3/4." in words(pilot, "#feedback")
        await pilot.press("f3")
        await settle(pilot)
        await pilot.press("end")
        assert "Broken: 7/8 > 3/4." in screen(pilot)
        await pilot.press("escape", "up")
        await pilot.pause()
        assert pilot.app.screen.input.value == "3/4"
        await pilot.press("tab", "tab", "tab")
        await answer(pilot, "")
        assert "✓ Step 2: (1 + β)/2 is right." in words(pilot, "#feedback")


async def test_answers_typed_ahead_keep_their_order_and_a_typed_key_is_an_action():
    async with opened("weights-on-paper") as pilot:
        await answer(pilot, "1")
        assert "only when the learner was wrong" in words(pilot, "#feedback")
        await pilot.press(*"5/2", "enter", "0", "enter", "?", "enter", "u", "enter")
        await settle(pilot)
        assert pilot.app.screen.session.attempt.moves == ["1", "5/2", "0"]
        assert "✗✓✓····" in screen(pilot)
    async with opened("weights-on-paper") as pilot:
        assert "Question 4 of 7" in screen(pilot)


async def test_the_slider_draws_the_bound_and_par_where_it_has_been():
    async with opened("turn-the-dial") as pilot:
        await settle(pilot)
        await pilot.press(*["left"] * 4)
        await pilot.pause()
        assert "β = 0.3 • bound 8.81 ▪ par 7" in prose(pilot)
        assert "".join(part(pilot, "#sheet")).count("•") == 5 + 1
        await click_on(pilot, "───●")
        assert pilot.app.screen.input.value == "0.2"
        await answer(pilot, "")
        assert "✗ it is 0.2938, not 0.2." in prose(pilot)


async def test_an_exam_shows_no_verdict_and_no_curve():
    async with opened("paper-three") as pilot:
        await answer(pilot, "4/7", *"?????")
        assert "●●●●●●·" in screen(pilot)
        assert "bound" not in words(pilot, "#sheet")
        await answer(pilot, "", "")
        assert "You got 1 of 7 questions right" in screen(pilot)


async def test_a_claim_is_broken_by_playing_and_by_watching():
    async with opened() as pilot:
        await pilot.press("a")
        await settle(pilot)
        assert "Read as M ≤ 2·m + log₂(N)" in screen(pilot)
        await pilot.press("f5")
        await settle(pilot)
        await pilot.press("space", "down", "space", "0")
        assert "It holds: 1 ≤ 1.585." in screen(pilot)
        await pilot.press("0")
        await settle(pilot)
        assert "Broken: 2 > 1.585." in prose(pilot)
        await pilot.press("enter", "f3")
        await settle(pilot)
        await pilot.press("end")
        assert "Over: 2 of 2" in screen(pilot)
        assert "2 > 1.585" in screen(pilot)


async def test_the_drill_goes_on_and_the_notebook_saves():
    async with opened() as pilot:
        await pilot.press("d")
        await settle(pilot)
        await answer(pilot, "?", "", "?")
        assert "0 of 2 right" in screen(pilot)
        await pilot.press("escape", "n")
        await settle(pilot)
        assert "Try it in 1.1" in screen(pilot)
        await pilot.press("s")
        await settle(pilot)
        await answer(pilot, "")
        assert Path("notebook.md").read_text(encoding="utf-8").startswith("# Notebook")


def test_continue_skips_side_trips():
    playing, numbers = course(), [entry.number for entry in load_pack().entries]
    session = playing.open(numbers.index("6.2"))
    for move in session.exercise.solver.solve(60).moves:
        session.play(move)
    session.save()
    assert numbers[playing.where_to_continue()] == "6.5"


async def test_keys_that_arrive_in_one_burst_keep_their_order():
    async with opened("weights-on-paper") as pilot:
        for character in "1\r1/16\r":
            key = {"\r": "enter", "/": "slash"}.get(character, character)
            pilot.app.post_message(Key(key, character))
        await settle(pilot)
        assert pilot.app.screen.session.attempt.moves == ["1", "1/16"]


async def test_a_finished_proof_shows_its_theorem():
    async with opened("prove-winnow") as pilot:
        sheet = pilot.app.screen
        for answer in sheet.session.exercise.solver.solve(60).moves:
            sheet.input.value = answer
            await pilot.press("enter")
            await settle(pilot)
        assert sheet.frames[0].scroll_y == sheet.frames[0].max_scroll_y > 0


async def test_an_impossible_answer_is_refused_with_a_reason_that_stays():
    async with opened("9.1") as pilot:
        await pilot.press("3", "enter", "2", "enter")
        await settle(pilot)
        sheet = pilot.app.screen
        assert (sheet.session.history.place, sheet.input.value) == (1, "2")
        assert sheet.remark.tone == "bad"
        assert sheet.remark.text in screen(pilot)
        await pilot.press("backspace", "1")
        assert "Read as 1" in screen(pilot)
