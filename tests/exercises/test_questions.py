"""Questions: their answers, their slips, and what a pack without hints shows of them."""

import csv
import math
import random
import time
from collections import Counter
from fractions import Fraction
from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import olgame
from olgame import Free, OlgameError, Puzzle, make_learner
from olgame.course.endless import Drill
from olgame.course.opening import open_loose
from olgame.exercises.questions.exercise import QUESTIONS, setting
from olgame.exercises.questions.topics import KINDS, TOPICS, drill_question, generate_questions
from olgame.exercises.questions.tuning import best_beta, bound_at
from olgame.play.host import in_memory, this_computer
from olgame.storage.pack import find_exercise, load_pack
from tests.learners.test_learners import dimension
from tests.naive_value import naive_value
from tests.support import unpruned

TRACE = """[learner]
name = "wm"
beta = "{beta}"

[panel]
kind = "table"
experts = ["Ada", "Bo", "Cy", "Di"]
advice = ["1110", "1001", "1000", "0101"]

[given]
moves = [1, 1, 0, 0]

[[ask]]
"""
EVERY_KIND = [(topic, what) for topic in KINDS for what in KINDS[topic]]


def trace(write, ask, beta="1/2"):
    return olgame.load(write("q.toml", TRACE.format(beta=beta) + ask.replace(", ", "\n")))


def bound_by_hand(name, beta, experts, best, rounds=0):
    if name == "hedge":
        return best - math.log(experts) / math.log(beta) - math.log(beta) * rounds / 8
    if name == "halving":
        return math.log2(experts)
    shrink = 1 - beta if name == "rwm" else math.log(2 / (1 + beta))
    return (math.log(experts) - best * math.log(beta)) / shrink


def features_by_hand(game, question):
    """Winnow with its defaults, and the Perceptron with steps of 1."""
    learner, (first, *_) = game.algorithm, game.rounds
    winnow, size, mistakes = learner.name == "winnow", len(first.advice.features), 0
    weights = [1] * size if winnow else [0] * len(game.state)
    for played in game.rounds[: question.round]:
        x, y = (*played.advice.features, 1)[: len(weights)], played.label
        above = sum(w * c for w, c in zip(weights, x, strict=True)) - (size if winnow else 0)
        said = int(above > 0) if above else {0: 0, 1: 1}.get(learner.tie, 0.5)
        if said != y:
            pairs, sign, mistakes = zip(weights, x, strict=True), 2 * y - 1, mistakes + 1
            weights = [w * 2.0 ** (sign * c) if winnow else w + sign * c for w, c in pairs]
    if question.what == "bound":
        fitting = game.prefix(question.round).version_space
        k = min(len(game.puzzle.panel.experts[each].replace("never", "")[::2]) for each in fitting)
        return approx(2 + 3 * k * (1 + math.log2(size)))
    figures = {"weight": weights[question.expert or 0], "total_weight": sum(weights)}
    return approx({**figures, "prediction": said, "mistakes": mistakes}[question.what])


def by_hand(game, question):
    what, puzzle, rows = question.what, game.puzzle, game.puzzle.panel.rows
    name, beta, everyone = game.algorithm.name, game.algorithm.beta, range(puzzle.panel.size)
    if what == "par":
        return unpruned(game.prefix(0))
    if game.algorithm.sees_features:
        return features_by_hand(game, question)
    if what == "value":
        few = puzzle.panel.size == 2
        return naive_value(puzzle.rules, 1) if few else math.floor(math.log2(puzzle.panel.size))
    if what in ("littlestone", "vc") and puzzle.panel.shape != "pool":
        size = puzzle.panel.class_size
        known = {"thresholds": (int(math.log2(size + 1)), 1), "singletons": (1, 1)}
        known |= {"disjunctions": (size, size), "intervals": ({3: 2, 4: 3}.get(size), 2)}
        return known[puzzle.panel.shape][what == "vc"]
    if what == "littlestone":
        return dimension(set(everyone), rows)
    if what == "vc":
        subsets = [[row for n, row in enumerate(rows) if bits >> n & 1] for bits in range(1, 16)]
        return max([0, *(len(s) for s in subsets if len(set(zip(*s, strict=True))) == 2 ** len(s))])
    if what == "step":
        return {"rwm": 1, "halving": 3, "wm": 5}[name]
    if what == "best_beta":
        bounds = {
            b / 2000: bound_by_hand(name, b / 2000, len(everyone), puzzle.budget)
            for b in range(1, 2000)
        }
        return approx(min(bounds, key=bounds.get), abs=1e-3)
    wrong, total = [0] * len(everyone), 0
    beta = math.exp(-game.algorithm.eta) if name == "hedge" else beta
    for played in game.rounds[: question.round]:
        share = sum(beta ** wrong[e] for e in everyone if played.advice[e]) / sum(
            beta**k for k in wrong
        )
        p_one = share if name in ("rwm", "hedge") else int(share >= Fraction(1, 2))
        total += abs(played.label - p_one)
        wrong = [k + (said != played.label) for k, said in zip(wrong, played.advice, strict=True)]
    return approx(
        {
            "prediction": p_one,
            "loss": abs(played.label - p_one),
            "weight": beta ** wrong[question.expert or 0],
            "total_weight": sum(beta**k for k in wrong),
            "version_space": wrong.count(0),
            "mistakes": total,
            "best_expert_mistakes": min(wrong),
            "regret": total - min(wrong),
            "bound": bound_by_hand(name, beta, len(wrong), min(wrong), question.round),
        }[what]
    )


@pytest.mark.parametrize(("topic", "what"), EVERY_KIND)
@settings(max_examples=20)
@given(seed=st.integers(0, 10**6))
def test_each_answer_equals_an_independent_calculation(topic, what, seed):
    exercise = drill_question(topic, what, random.Random(seed))
    game, (question,), key = exercise.given, exercise.questions, exercise.key(0)
    assert key.value == by_hand(game, question.asked)
    for text in (exercise.model_answer(0), f"{key.value:.3g}"):
        assert exercise.start().play(text).score == 1
    assert exercise.start().play(f"{key.value} + 1").score == 0
    assert all([exercise.asks(0), setting([question]), exercise.working(0), question.nudge])


def test_the_drill_asks_every_kind():
    assert {what for _, what in EVERY_KIND} == set(QUESTIONS)


def test_how_near_is_near_enough(write):
    bound, whole = trace(write, 'what = "bound"'), trace(write, 'what = "mistakes"')
    rights = [bound.play(text).score for text in ("7.23", "7,2", "7.19", "3 ln 2/ln(4/3)", "?")]
    assert rights == [1, 1, 0, 1, 0]
    assert [whole.play(text).score for text in ("2", "4/2", "2.001")] == [1, 1, 0]
    with pytest.raises(OlgameError, match="m cannot be used here: give a number"):
        whole.play("m")


@pytest.mark.parametrize(
    ("name", "experts", "best", "beta", "least"),
    [
        ("wm", 16, 2, 0.206, 11.728),
        ("rwm", 16, 2, 0.271, 7.385),
        ("wm", 1000, 100, 0.627, 259.623),
        ("rwm", 1000, 100, 0.705, 141.910),
    ],
)
def test_the_best_beta(name, experts, best, beta, least):
    puzzle = Puzzle(make_learner(name), Free(experts), rounds=1, budget=best)
    assert (best_beta(puzzle), bound_at(puzzle, best_beta(puzzle))) == approx(
        (beta, least), abs=6e-4
    )


def test_the_rules_of_thumb_are_right_wherever_beta_is_asked():
    drawn = [drill_question("tuning", "best_beta", random.Random(seed)) for seed in range(60)]
    campaign = [s.exercise for s in load_pack().sources if s.exercise.kind == "questions"]
    for exercise in (*drawn, *campaign):
        puzzle = exercise.given.puzzle
        for index in (n for n, asked in enumerate(exercise.questions) if asked.what == "best_beta"):
            x = math.sqrt(math.log(puzzle.panel.size) / puzzle.budget)
            guess = 1 / (1 + x * 2**0.5) if puzzle.algorithm.randomized else 1 / (1 + x) ** 2
            assert exercise.is_right(index, f"{guess:.2f}")


@pytest.mark.parametrize(
    ("ask", "beta", "answer", "slip"),
    [
        ('what = "bound"', "1/2", 2.41 * (1 + math.log(4)), "ln for log₂"),
        ('what = "weight", expert = "di", round = 1', "1/2", 1, "weights changed only on mistakes"),
        ('what = "prediction"', "1/2", 0, "a tie said 0"),
        ('what = "weight", expert = 2', "1/3", 4 / 9, "ε for β"),
        ('what = "weight", expert = 2', "1/2", 1 / 6, "the share for the weight"),
        ('what = "total_weight", round = 3', "1/2", 5 / 2, "the round before"),
        ('what = "total_weight", round = 3', "1/2", 17, None),
    ],
)
def test_known_slips_are_named(write, ask, beta, answer, slip):
    exercise = trace(write, ask, beta).exercise
    assert not exercise.is_right(0, str(answer))
    typed = exercise.read(0, str(answer))
    assert exercise.questions[0].slip_behind(typed) == slip


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        ('what = "wieght"', 'did you mean "weight"'),
        ('what = "weight"', "needs an expert"),
        ('what = "weight", expert = 5', "there is no expert"),
        ('what = "loss", round = 0', "no round 0"),
        ('what = "regret", round = 5', "no round 5"),
        ('what = "par", round = 1', "takes no round"),
        ('what = "vc"', "needs a pool"),
        ('what = "best_beta"', "a budget"),
        ('what = "step"', "breaks a step"),
        ('what = "regret", [rules], steps = 2', "takes no steps"),
        ('what = "regret", [rules], par = 3', "par is the number of questions"),
    ],
)
def test_questions_that_are_refused(write, ask, message):
    with pytest.raises(OlgameError, match=message):
        trace(write, ask)


@pytest.mark.parametrize("topic", TOPICS)
def test_new_writes_variants_that_read_back(cli, topic):
    cli(f"new --topic {topic} --seed 3 --variants 5 --out q.toml")
    assert cli("check q.toml --json").records[0]["ok"]
    made = islice(generate_questions(topic, 3), 5)
    cli("pack p q.toml")
    assert [v.identity for v in load_pack("p").sources[0].variants] == [v.identity for v in made]


def test_a_pack_without_hints_keeps_the_last_answers_and_shows_no_score(cli):
    cli("pack p 1.8 3.9 --no-hints --marks 8")
    script = "1\n1/2\nN/2^M\n1\nlog2 N\nu\nh\nv\nln N\n"
    said = cli("play p --student ann --plain", script).stdout
    assert "ln N is recorded" in said
    assert not any(word in said for word in ("is right.", "is false.", "of 3 stars", "You got"))
    first, _ = cli("list p --student ann --json").records
    assert [first[key] for key in ("best", "stars", "marks", "unaided")] == [
        None,
        None,
        None,
        False,
    ]
    assert "shows no score" in cli("list p --student ann").stdout
    assert cli("hand-in p --student ann --out h.toml --json").records[0]["marks"] is None
    assert cli("grade p h.toml --json").records[0]["total"] == 6
    cli("play p --student ann --plain", "1\n1/3\n")
    assert "no score shown" in cli("hand-in p --student ann --out h.toml").stdout
    assert cli("grade p h.toml --json").records[0]["total"] == 4  # step 1 alone has changed


def test_answers_from_two_computers_are_merged_in_the_order_they_were_given(cli, monkeypatch):
    cli("pack p 1.8 --no-hints --marks 4")
    for home, answers in (("a", "1;N;1;N"), ("b", "1/2;N/2^M")):
        monkeypatch.setenv("OLGAME_HOME", home)
        cli("play p --student ann --plain", f"1\n{answers}\n")
        time.sleep(0.02)
    for home in "bab":
        monkeypatch.setenv("OLGAME_HOME", home)
        cli("hand-in p --student ann --out h.toml")
    assert cli("grade p h.toml --json").records[0]["total"] == 3


def test_a_script_can_change_its_last_answer(cli):
    assert "You got 4 of 4" in cli("play 1.8 --plain", "1/2\nN/2^M\n1\nN\nu\nlog2 N\n").stdout


def test_an_answer_with_too_few_figures_is_told_so(cli):
    assert "two significant figures, or" in cli("play 6.8 --plain", "0.3\n").stdout


def test_of_two_hand_ins_of_sealed_answers_the_later_counts(cli, write):
    cli("pack p 1.8 --no-hints --marks 8")
    for name, answer in (("ann_1_8_h", "1/2"), ("ann_1_9_h", 0.25)):
        write(f"in/{name}.toml", f'student = "ann"\n[games]\nprove-halving = [{answer!r}]')
    cli("grade p in --out marks.csv --feedback notes --solutions")
    (row,) = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8").splitlines())
    assert (float(row["total"]), "so this one counts" in row["problem"]) == (0, True)
    note = next(Path("notes").iterdir()).read_text(encoding="utf-8")
    assert "Step 1: your answer, 0.25, is not right." in note
    assert "Right answers: 1/2; N/2^M; 1; log₂ N" in note


def test_an_exam_holds_its_verdicts_back_until_its_last_answer(cli):
    early = cli("play paper-four --plain", "0\n1\nh\nv\ne\n").stdout
    assert "help comes only at the end" in early
    assert "is right" not in early
    assert not any(found["stars"] for found in cli("list --json").records)
    whole = " ".join(cli("play paper-four --plain", "0;1;3;2;11").stdout.split())
    assert "You got 4 of 5 questions right" in whole
    assert "Question 4: it is 3, not 2" in whole
    assert "Unaided" not in cli("play paper-four --plain", "0;1;3;3;11").stdout


def test_the_drill_returns_to_what_is_wrong():
    drill, asked = Drill(in_memory(), "wm", seed=1), Counter()
    for _ in range(150):
        session = drill.deal()
        asked[session.kind] += 1
        session.play("?" if session.kind == "wm/regret" else session.exercise.model_answer(0))
    assert asked["wm/regret"] > 75
    assert drill.right == 150 - asked["wm/regret"]


def test_the_drill_in_plain_mode_and_the_notebook(cli):
    runs = [cli("drill --seed 4 --plain", "?\n" * 40).stdout for _ in range(2)]
    assert runs[0] == runs[1]
    assert runs[0].isascii()
    assert runs[0].endswith("You got 0 of 40 right.\n")
    assert "4. **So M ≤ log₂ N.**" in cli("notebook").stdout
    cli("play 1.1 --plain", "0 0 1 0")
    cli("play prove-halving --plain", "1/2; N*(1/2)^M; 1; ln N; u; lg N")
    cli("play weights-on-paper --plain", "1")
    cli("notebook --out n.md")
    text = Path("n.md").read_text(encoding="utf-8")
    assert "# Notebook, with 1 example of your own\n\n## Halving" in text
    assert "Your best game of 1.1 You make the weather." in text
    assert "In 4 rounds the learner made 3" in text
    assert "4. **So M ≤ log₂ N.**" in text
    assert "weights changed only on mistakes, 1 time" in text
    assert "Try it in 3.2" in text


def test_the_drill_keeps_to_the_chapters_that_have_stars(cli):
    cli("play 3.3 --plain", "0 0 0 1 1 1")
    drill = Drill(this_computer())
    assert {drill.deal().kind.partition("/")[0] for _ in range(20)} == {"wm"}


def test_an_impossible_prediction_costs_nothing_and_a_restart_forgets():
    session = open_loose(in_memory(), find_exercise("1.7")[0].exercise)
    while session.question.what != "prediction":
        session.play("5")
    with pytest.raises(OlgameError, match="0 or 1"):
        session.play("5")
    session.play("1")
    session.restart()
    assert session.typed_before == {}


def test_a_broken_step_names_both_figures(cli):
    text = cli("play which-step-breaks --plain", "1").stdout
    assert "In round 1, the share of W that is left is 3/4, but the step says 1/2." in text


def test_a_traced_working_starts_with_its_answer_and_does_not_give_the_next_away():
    prediction, weight, *_, mistakes = find_exercise("12.6")[0].exercise.questions
    lines = [line.replace("\xa0", " ") for line in prediction.working()]
    assert lines[0] == "w = (2, 1) before round 2."
    assert lines[1] == "The instance is (1,3). w·x = 2 + 3 = 5, so it says 1."
    assert "(1, −2)" not in " ".join(lines)
    assert weight.working()[0].replace("\xa0", " ") == "w = (1, −2) after round 2."
    assert mistakes.working()[0] == "It was wrong in rounds 1, 2, 4 and 5, so M = 4."
