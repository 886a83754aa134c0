import pytest
from textual.widgets import Footer

import olgame
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.game import GameExercise
from olgame.play.lines import paragraph
from olgame.search.fast import search
from olgame.storage.pack import load_pack
from tests.app.driving import keys_for, opened, part, prose, screen, settle, type_ahead

CAMPAIGN = load_pack()
SHEETS = [
    source.exercise for source in CAMPAIGN.sources if not isinstance(source.exercise, GameExercise)
]


@pytest.fixture(autouse=True)
def empty_footer(monkeypatch):
    """Drawing its keys is much of these tests' time, and test_app.py reads them."""
    monkeypatch.setattr(Footer, "compose", lambda footer: ())


def puzzles_of(kind):
    return [s.exercise.puzzle for s in CAMPAIGN.sources if s.exercise.kind == kind]


@pytest.mark.parametrize("puzzle", puzzles_of("adversary"), ids=lambda p: p.id)
async def test_each_puzzle_is_won_by_key_with_nothing_cut_off(puzzle):
    async with opened(puzzle.id) as pilot:
        play = pilot.app.screen
        for hint in puzzle.hints:
            assert len(paragraph(f"Hint 1: {hint}", 78)) <= play.note.size.height
        while not play.session.won:
            shown = screen(pilot)
            assert "…" not in shown, shown
            assert not play.board.show_vertical_scrollbar, shown
            assert puzzle.panel.kind == "free" or not set("‹›") & set(shown), shown
            explained = () if play.draft.withheld else ("version space", "bound")
            for word in ("Force", "Round", "Press 0", "Press 1", *explained):
                assert word in shown, shown
            # Experts in a group are interchangeable, so plan afresh from the real position.
            move, *later = search(play.session.attempt, enough=puzzle.goal - 1e-6).moves
            if len(later) % 4 == 0:  # the last round, and every fourth before it
                await type_ahead(pilot, "p")
                assert not play.proof.show_vertical_scrollbar, screen(pilot)
                assert "…" not in screen(pilot).replace("+ …", ""), screen(pilot)
                await type_ahead(pilot, "p")
            await type_ahead(pilot, *keys_for(play.draft, move))
        await settle(pilot)
        assert "★ ★ ★" in screen(pilot)
        assert not pilot.app.screen.frame.show_vertical_scrollbar, screen(pilot)
        assert puzzle.lesson.split()[-1] in screen(pilot)


@pytest.mark.parametrize("puzzle", puzzles_of("learner"), ids=lambda p: p.id)
async def test_each_prediction_puzzle_is_won_by_key_with_nothing_cut_off(puzzle):
    async with opened(puzzle.id) as pilot:
        play = pilot.app.screen
        for hint in puzzle.hints:
            assert len(paragraph(f"Hint 1: {hint}", 78)) <= play.note.size.height
        while not play.session.attempt.over:
            await settle(pilot)
            shown, turn = screen(pilot), play.session.attempt.turn
            assert "…" not in shown, shown
            assert not play.board.show_vertical_scrollbar, shown
            assert all("." in "".join(part(pilot, box)) for box in ("#zero", "#one")), shown
            keys = [str(turn.stakes.best_prediction)]
            if puzzle.steps > 1:
                notches = int(turn.stakes.best_prediction * puzzle.steps) - play.seat.dial
                keys = ["right"] * notches + ["left"] * -notches + ["enter"]
            await type_ahead(pilot, *keys)
        await settle(pilot)
        await settle(pilot)
        assert "★ ★ ★" in screen(pilot)
        assert not pilot.app.screen.frame.show_vertical_scrollbar, screen(pilot)
        assert puzzle.lesson.split()[-1] in screen(pilot)
        compared = f"Compare {puzzle.rival}: its"
        assert (compared in prose(pilot)) == bool(puzzle.rival)


@pytest.mark.parametrize("exercise", SHEETS, ids=lambda exercise: exercise.id)
async def test_each_sheet_is_won_by_typing_with_nothing_cut_off(exercise):
    async with opened(exercise.id) as pilot:
        sheet = pilot.app.screen
        for index, answer in enumerate(exercise.solver.solve(60).moves):
            if steps := sheet.session.reference():  # which push the brief down
                assert steps[-1].text.split()[-1] in "".join(part(pilot, "#feedback"))
            assert ("PgDn" in screen(pilot)) == sheet.frames[1].show_vertical_scrollbar
            traced = exercise.kind == "questions" and exercise.given.algorithm.sees_features
            assert steps or traced or not sheet.frames[1].show_vertical_scrollbar, screen(pilot)
            assert not sheet.frames[0].show_vertical_scrollbar, screen(pilot)
            assert sheet.session.prompt().split()[-1] in "".join(part(pilot, "#prompt"))
            for hint in (
                *exercise.about.hints,
                f"{sheet.session.nudge(index)} Ask again for the answer.",
            ):
                assert len(paragraph(f"Hint 1: {hint}", 78)) <= sheet.reading.size.height
            sheet.input.value = answer
            await type_ahead(pilot, "enter")
            await settle(pilot)
        await type_ahead(pilot, "enter")
        await settle(pilot)
        assert "3 of 3 stars. Every answer is right. ✓ Unaided." in screen(pilot)
        assert exercise.about.lesson.split()[-1] in screen(pilot)


def test_every_par_is_proved_and_contradicting_seldom_wins(cli):
    found = {record["id"]: record for record in cli("check campaign --json").records}
    assert len(found) == 107
    assert len({entry.chapter for entry in CAMPAIGN.entries}) == 12
    for about in (source.exercise.about for source in CAMPAIGN.sources):
        assert about.brief
        assert bool(about.hints) != about.exam
        assert about.lesson
    for record in found.values():  # as a set of one question is, where only stars are at stake
        record["warnings"] = [each for each in record["warnings"] if "all or nothing" not in each]
    assert not any(found[exercise.id]["warnings"] for exercise in SHEETS)
    assert not any(Adversary(puzzle).scoring.stars(0) for puzzle in puzzles_of("adversary"))
    warned = [puzzle.id for puzzle in puzzles_of("learner") if found[puzzle.id]["warnings"]]
    assert warned == ["in-the-hot-seat"]  # whose lesson is the majority
    tables = [
        puzzle for puzzle in puzzles_of("adversary") if isinstance(puzzle.panel, olgame.Table)
    ]
    easy = [p.id for p in tables if p.reaches_goal(found[p.id]["naive"]["contradict"])]
    assert len(easy) <= len(tables) / 4
    assert easy == [
        *("you-make-the-weather", "exactly-half"),
        *("always-wrong", "chasing-the-leader", "a-peek-at-the-coin"),
    ]
    on_features = [p.id for p in puzzles_of("adversary") if p.algorithm.sees_features]
    warned = [name for name in on_features if found[name]["warnings"]]
    assert warned == ["one-word-at-a-time", "right-angles"]  # whose lessons are lower bounds


def test_the_ready_packs_are_sound_and_up_to_date(cli):
    assert len(cli("check workshop homework --json").records) == 17
    for source in load_pack("workshop").sources:
        original = olgame.load(source.exercise.id).puzzle
        for key in ("brief", "hints", "lesson", "tour", "par"):
            assert getattr(source.exercise.puzzle, key) == getattr(original, key)
