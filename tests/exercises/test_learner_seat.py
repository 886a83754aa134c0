"""The learner's seat: a perfect adversary, and all that any exercise can do."""

import csv
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import olgame
from olgame import IllegalMove, MalformedMove, OlgameError
from olgame.exercises.file import load_exercise
from olgame.exercises.learner.exercise import LearnerSeat
from olgame.rules.learner_seat import LearnerPuzzle, NoLearner
from olgame.search.perfect import audit
from olgame.search.perfect_adversary import choose_turn
from olgame.storage.key import load_with_key
from tests.naive_value import cost, naive_afters, naive_value, small_rules, worth

SEAT = """id = "seat"

[panel]
kind = "table"
advice = ["1101", "1001", "0011", "1100", "0100", "1010"]
labels = ["dry", "wet"]

[rules]
seat = "learner"
budget = 1
"""
FREE = '[panel]\nkind="free"\nexperts=4\n[rules]\nseat="learner"\nbudget=0\nrounds=2\nsteps=4\n'


def seat(rules, steps, adversary=choose_turn):
    settings = {key: getattr(rules, key) for key in rules._fields[1:]}
    return LearnerPuzzle(NoLearner(), rules.panel, steps=steps, adversary=adversary, **settings)


def whole_moves(game, p_one):
    return [f"{move}@{p_one}" for move in game.position.legal_moves()]


@settings(max_examples=150)
@given(small_rules(), st.sampled_from([1, 2, 3]), st.data())
def test_the_adversary_gives_nothing_away_and_only_such_moves_are_legal(rules, steps, data):
    puzzle = seat(rules, steps)
    game, rules = puzzle.start(), puzzle.rules
    while not game.over:
        played, mistakes = game.rounds_played, game.expert_mistakes
        p_one = Fraction(data.draw(st.integers(0, steps)), steps)
        perfect = set()
        for move in game.position.legal_moves():
            afters = naive_afters(rules, steps, played, mistakes, move.offer.advice)
            keeps_value = worth(steps, afters) == naive_value(rules, steps, played, mistakes)
            if keeps_value and abs(move.label - p_one) + afters[move.label] == cost(p_one, afters):
                perfect.add(f"{move}@{p_one}")
        for move in whole_moves(game, p_one):
            if move in perfect:
                assert game.play(move).moves[-1] == move
            else:
                with pytest.raises(IllegalMove, match="this was edited"):
                    game.play(move)
        game = game.play(str(p_one))
        assert game.moves[-1] in perfect
    assert game.exact_score >= naive_value(rules, steps)
    assert puzzle.start().play(*game.moves).score == game.score


@settings(max_examples=80)
@given(small_rules(), st.sampled_from([1, 4]), st.data())
def test_a_duels_score_is_the_value_and_what_each_side_gave_away(rules, steps, data):
    game = seat(rules, steps, adversary=None).start()
    while not game.over:
        p_one = Fraction(data.draw(st.integers(0, steps)), steps)
        game = game.play(data.draw(st.sampled_from(whole_moves(game, p_one))))
    value, accounts = audit(game, 60)
    assert min(min(account[3:]) for account in accounts) >= 0
    gifts = sum(a.by_prediction - a.by_advice - a.by_label for a in accounts)
    assert (value, game.exact_score) == (naive_value(rules, steps), value + gifts)


def test_stars_and_marks(write):
    puzzle = replace(olgame.load(write("p.toml", SEAT)).puzzle, par=2.5, steps=4, marks=10)
    scoring = LearnerSeat(puzzle).scoring
    assert [scoring.stars(score) for score in (2.5, 2.75, 3, 6)] == [3, 2, 1, 1]
    assert [scoring.marks_for(score) for score in (2.5, 2.75, 3)] == [10, 5, 0]


@pytest.mark.parametrize("typed", ["3/4", "0.75", ".75", "75%", " 3 / 4 ", "6/8"])
def test_a_prediction_as_people_type_it(write, typed):
    assert olgame.load(write("p.toml", FREE)).play(typed).moves[0].endswith("@3/4")


def test_predictions_that_are_refused(write):
    game = olgame.load(write("p.toml", FREE))
    for typed in ("2", "-1/4", "wet", "", "1/0", "nan"):
        with pytest.raises(MalformedMove, match=r"round 1: .* is not a prediction"):
            game.play(typed)
    with pytest.raises(IllegalMove, match="not one of the allowed probabilities"):
        game.play("1/3")
    assert olgame.load(write("q.toml", SEAT)).play("WET").moves == ["1@1"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("steps = 0", "steps must be from 1 to 100"),
        ("steps = 101", "steps must be from 1 to 100"),
        ("target = 3", "takes no target"),
        ("peek = true", "takes no peek"),
    ],
)
def test_files_that_are_refused(write, line, message):
    with pytest.raises(OlgameError, match=message):
        olgame.load(write("p.toml", f"{SEAT}{line}"))


def test_replay_solve_review_and_check(cli, write):
    write("p.toml", f"{SEAT}par = 3")
    (solved,) = cli("solve p.toml --json").records
    figures = [solved[key] for key in ("kind", "best", "upper", "lower", "par", "exact")]
    assert figures == ["learner", 3, 3, 3, 3, True]
    (perfect,) = cli(f"replay p.toml --json --moves '{' '.join(solved['moves'])}'").records
    assert (perfect["score"], perfect["stars"], perfect["learner"]) == (3, 3, None)
    assert perfect.keys() >= cli("replay 3.3 --json").records[0].keys()
    (short,) = cli("replay p.toml --json --moves '1 1'").records
    assert (short["moves"], short["stars"]) == (["1@1", "0@1"], 0)
    assert "round 3: this was edited" in cli("replay p.toml --moves '1@1 1@1 1@1'", code=2).stderr
    (reviewed,) = cli("review p.toml --json --moves '1 1 1 1 0 1'").records
    verdicts = [(each["lost"], each["better"]) for each in reviewed["rounds"]]
    assert verdicts == [(0, None)] * 2 + [(1, "0")] + [(0, None)] * 3
    (checked,) = cli("check p.toml --json").records
    assert checked["naive"] == {"majority": 4, "halving": 5, "wm": 4, "leader": 4, "constant": 4}
    assert (checked["random_wins"], checked["warnings"]) == (1 / 64, [])
    write("wrong.toml", f"{SEAT}par = 4")
    assert "par is 3, not 4" in cli("check wrong.toml", code=1).stdout


def test_check_warns_of_a_guesser_and_solve_gives_both_bounds(cli, write):
    write("p.toml", '[panel]\nkind="table"\nadvice=["01"]\n[rules]\nseat="learner"\nbudget=0')
    assert "random play reaches par in 100%" in cli("check p.toml").stdout
    write("hard.toml", FREE.replace("=4\n[", "=300\n[").replace("=0", "=4").replace("=2", "=40"))
    (found,) = cli("solve hard.toml --time-limit 0.3 --json").records
    assert 0 < found["lower"] < found["upper"] == found["best"]
    assert (found["exact"], found["par"], found["moves"]) == (False, None, [])


def test_a_game_is_saved_and_opens_again(write):
    game = olgame.load(write("p.toml", FREE)).play("1/2")
    olgame.save(game, "game.toml")
    assert Path("game.toml").read_text().startswith("format = 3")
    assert olgame.load("game.toml").moves == game.moves


def test_a_pack_passes_over_what_a_learner_does_not_fit(cli):
    result = cli("replay campaign --learner hedge --json")
    assert {record["kind"] for record in result.records} == {"adversary"}
    assert "skipped 50 exercises" in result.stderr
    assert "none to replace" in cli("replay 8.1 --learner hedge", code=2).stderr
    for name in ("minimax", "minimax_coin", "binomial"):
        assert "only in a puzzle" in cli(f"attack {name}", code=2).stderr


@pytest.mark.parametrize("steps", [1, 4])
def test_from_nothing_to_a_gradebook(cli, write, steps):
    order = f"--seat learner --steps {steps} --difficulty easy --seed 3 --variants 3"
    cli(f"pack w.zip --generate 1 {order} --marks 10 --no-hints")
    (checked,) = cli("check w.zip --json").records
    assert (checked["ok"], checked["kind"], checked["warnings"]) == (True, "learner", [])
    source = load_with_key("w.zip").sources[0]
    for student, rounds in (("ann", 7), ("ben", 6)):
        moves = source.exercise_for(student).solver.solve(60).moves[:rounds]
        typed = " ".join(move.rpartition("@")[2] for move in moves)
        assert (
            "gave away" not in cli(f"play w.zip --student {student} --plain", f"1\n{typed}").stdout
        )
        cli(f"hand-in w.zip --student {student} --out in/{student}.toml")
    assert Path("in/ann.toml").read_text().startswith("format = 3")
    moves = list(source.exercise_for("cat").solver.solve(60).moves)
    soft = [f"{move[-1]}@{move[-1]}" if "/" not in move else "0@0" for move in moves]
    write("in/cat.toml", f'student = "cat"\n[games]\n{source.exercise.id} = {soft}')
    write("in/dan.toml", f'student = "dan"\n[games]\n{source.exercise.id} = {moves[:1]}')
    cli("grade w.zip in --out marks.csv", code=None)
    with Path("marks.csv").open(encoding="utf-8") as stream:
        rows = {row["student"]: row for row in csv.DictReader(stream)}
    assert [float(rows[name]["total"]) for name in ("ann", "ben", "cat", "dan")] == [10, 0, 0, 0]
    assert "was edited" in str(rows["cat"])


def test_the_tree(cli):
    (found,) = cli("tree crowds-can-be-shallow --json").records
    assert (found["littlestone"], found["vc"], found["hypotheses"]) == (2, 2, 9)
    assert found["tree"]["instance"] == 1
    assert found["tree"]["0"] == {"instance": 2, "0": {"hypothesis": 1}, "1": {"hypothesis": 3}}
    drawn = "1? ┬0── 2? ┬0── Ada\n   │       └1── Cy\n   └1── 4? ┬0── Fay\n           └1── Eli"
    assert drawn in cli("tree 2.7").stdout
    assert "only a pool has a mistake tree" in cli("tree 3.3", code=2).stderr


def test_a_huge_panel_keeps_to_the_time_limit_and_its_stored_game_opens_unsearched(cli, write):
    write("p.toml", FREE.replace("=4\n[", "=10000\n[").replace("=0", "=1").replace("=2", "=20"))
    assert not cli("solve p.toml --time-limit 0.2 --json").records[0]["exact"]
    assert "not found in time" in cli("review p.toml --moves 1 --time-limit 0.2", code=2).stderr
    exercise, move = load_exercise(Path("p.toml")).exercise, f"{'01' * 5000}:0@1/2"
    assert exercise.restore(exercise.start(), [move]).moves == [move]


@pytest.mark.parametrize(("moves", "regret"), [("1/2 " * 4, "2"), ("1 " * 4, "4")])
def test_the_ending_calls_regret_regret(cli, moves, regret):
    text = cli("play bear-or-bull --plain", moves).stdout
    assert f"Your regret is {regret}, and par is 3/4." in text
