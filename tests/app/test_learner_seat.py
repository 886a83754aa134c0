"""The learner's seat, the duel and the tree, in the app."""

from olgame.course.opening import open_duel, open_to_watch
from olgame.exercises.learner import session as learner
from olgame.storage.pack import find_exercise
from tests.app.driving import click_on, host, opened, part, prose, screen, settle


def exercise(name):
    return find_exercise(name)[0].exercise


def figures(pilot, selector):
    return [line.split() for line in part(pilot, selector) if line.strip()]


async def test_it_shows_what_a_learner_needs_and_counts_on_request():
    async with opened("lives-not-heads") as pilot:
        await pilot.press("0")
        await settle(pilot)
        assert figures(pilot, "#chart")[1:] == [["1", "0", "2"], ["0", "3", "0"]]
        assert [row[-2:] for row in figures(pilot, "#experts")[2:4]] == [["0", "1"], ["1↑", "0"]]
        assert "A mistake leaves 2 with 1 to spare" in " ".join(part(pilot, "#zero"))
        assert "A mistake leaves 5 with none" in " ".join(part(pilot, "#one"))
        await pilot.press("c")
        assert figures(pilot, "#chart")[1:3] == [["1", "0", "2", "4"], ["0", "3", "0", "1"]]
        assert "V(3) = 11 ≥ 8" in screen(pilot)
        await pilot.press("c")
        assert screen(pilot).index("V(3) = 8") < screen(pilot).index("V(3) = 5")
        await pilot.press("space", "p", "z", "enter", "equals_sign")
        assert pilot.app.screen.session.attempt.rounds_played == 1


async def test_the_ending_says_what_each_prediction_cost_and_review_goes_back():
    async with opened("three-of-a-mind") as pilot:
        await pilot.press("1", "1", "1", "0")
        await settle(pilot)
        assert "extra loss · · 1 ·" in prose(pilot)
        assert "rematch" not in screen(pilot)
        await pilot.press("v")
        await settle(pilot)
        await pilot.press("enter")
        await settle(pilot)
        assert "Better here: predict 0 (dry)." in prose(pilot)
        await pilot.press("0", "0")
        await settle(pilot)
        assert "3 of 3 stars" in screen(pilot)


async def test_the_dial_by_key_by_click_and_by_hint():
    async with opened("bear-or-bull") as pilot:
        session = pilot.app.screen.session
        await pilot.press("right")
        assert "You lose 3/4" in "".join(part(pilot, "#zero"))
        await click_on(pilot, "You lose 3/4")  # with a dial, the boxes are no choices
        assert ("Press 0" in screen(pilot), session.attempt.moves) == (False, [])
        await pilot.press("enter", "u", "h", "h", "h")
        await settle(pilot)
        await pilot.press("h")
        assert "predict 1 with chance 1/2. It is set up: press enter." in prose(pilot)
        await click_on(pilot, "┼ 1")
        assert "Chance of 1: 1 " in screen(pilot)
        await click_on(pilot, "● 1")
        assert session.attempt.moves == ["0@1"]
        await pilot.press("r")
        assert "Chance of 1: 1/2" in screen(pilot)


async def test_a_duel_starts_again_from_an_even_chance():
    async with opened(open_duel(host(), exercise("bear-or-bull"))) as pilot:
        await pilot.press("right", "enter", "0", "r")
        assert "Chance of 1: 1/2" in screen(pilot)


async def test_watching_shows_the_first_chance_when_stepped_back_to():
    async with opened(open_to_watch(exercise("bear-or-bull"), ["3/4", "1/4"]), watch=True) as pilot:
        await pilot.press("right", "right", "left", "left")
        assert "Chance of 1: 3/4" in screen(pilot)


async def test_a_slow_adversary_thinks_in_a_job(monkeypatch):
    monkeypatch.setattr(learner, "_SECONDS_IN_LINE", -1)
    session = open_to_watch(exercise("pascals-panel").changed(rounds=12), [])
    assert session.thinking().doing == "The adversary is thinking…"
    assert session.offer is None
    async with opened(session) as pilot:
        assert "Press 0 · predict 0" in screen(pilot)
        assert session.offer is not None


async def test_watching_shows_each_rounds_advice():
    moves = exercise("hedge-your-bets").solver.solve(60).moves
    async with opened(open_to_watch(exercise("hedge-your-bets"), moves), watch=True) as pilot:
        await pilot.press("r")
        assert figures(pilot, "#chart")[1] == ["perfect", "2", "1"]
        assert "Chance of 1: 1/4" in screen(pilot)
        await pilot.press("p", "end")
        assert "The end. In 2 rounds the learner made 0.750" in prose(pilot)


async def test_a_duel_takes_turns():
    async with opened(open_duel(host(), exercise("2.2"))) as pilot:
        await pilot.press("1", "right", "right", "right")
        assert "Adversary: choose the instance" in screen(pilot)
        await pilot.press("enter", "right")
        assert "Learner: predict" in screen(pilot)
        await pilot.press("0", "u", "1")
        assert "Adversary: the prediction is 1 (breaks)" in screen(pilot)
        await pilot.press("0", "h", "s", "e")
        await settle(pilot)
        assert "The learner gave away 0, and the adversary 0. It is a draw." in prose(pilot)
    assert pilot.farewells == ["A duel is not stored. Its moves were: 4:0@1"]


async def test_the_tree():
    async with opened("2.7") as pilot:
        await pilot.press("d")
        await settle(pilot)
        assert "1? ┬0── 2? ┬0── Ada" in screen(pilot)


async def test_enter_plays_the_dial_and_not_the_box_that_was_clicked():
    async with opened("8.9") as pilot:
        await pilot.click("#zero")
        await settle(pilot)
        await pilot.press("u")
        session, seat = pilot.app.screen.session, pilot.app.screen.seat
        seat.turn_to(3)  # of 12
        await pilot.press("enter")
        await settle(pilot)
        assert session.attempt.step(0).p_one == 1 / 4
