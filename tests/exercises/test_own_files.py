"""An instructor's own questions, proofs, letters and labels."""

import pickle
import re
import shutil
import tomllib
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import olgame
from olgame import OlgameError
from olgame.cli.main import olgame as commands
from olgame.exercises.file import read_exercise
from olgame.formulas import read_formula
from olgame.learners import SETTINGS
from olgame.play.exercise_writer import exercise_text
from olgame.theorems.figures import Figures
from tests.support import ROOT, SURVIVOR

OWN = ROOT / "tests" / "fixtures" / "own"
RULE, QUESTIONS, PROOF = (
    (OWN / f"{name}.toml").read_text("utf-8").partition("[play]")[0]
    for name in ("rule", "questions", "proof")
)
GAME = SURVIVOR.partition("[rules]")[0] + '[given]\nmoves = "0 0 0 1 1 1"\n'
LETTERS = '[letters]\n"Φ" = "W"\nOPT = "m"\n"|C|" = "N"\n"η" = "1 - β"\nlog = "log2"\n'


def read(text):
    return read_exercise(text.encode(), "f.toml", "f")


def rights(text, *answers):
    """Whether each is right, as the answer to the first blank."""
    return [bool(read(text).exercise.start().play(answer).score) for answer in answers]


def ask(**keys):
    return "[[ask]]\nsay = 'What?'\n" + "".join(f"{key} = {v}\n" for key, v in keys.items())


def step(claim, answer="", learner='name = "wm"', more=""):
    answer = answer and f'answer = "{answer}"'
    return f'[learner]\n{learner}\n[proof]\n{more}\n[[proof.step]]\nclaim = "{claim}"\n{answer}\n'


@pytest.mark.parametrize("path", sorted(OWN.glob("*.toml")), ids=lambda path: path.stem)
def test_each_replays_checks_and_is_written_back_whole(path, cli):
    cli(f"replay {path}")
    cli(f"check {path}")
    source = read(path.read_text("utf-8"))
    text = exercise_text(*source.variants)
    again = read(text)
    assert [each.identity for each in again.variants] == [e.identity for e in source.variants]
    assert exercise_text(*again.variants) == text
    last = source.variants[-1]
    assert read(exercise_text(last)).exercise.identity == last.identity
    assert pickle.loads(pickle.dumps(last)).about.brief == last.about.brief


# Questions.


def test_variants_come_in_the_files_order():
    variants = read(QUESTIONS).variants
    assert [each.model_answer(0) for each in variants] == ["4", "5", "6", "9", "8", "12"]
    assert "exactly 3 of 16 variables" in variants[3].asks(0)
    assert variants[3].about.brief == "There are choose(n, k) of them, and n = 16."
    assert variants[3].working(0)[0].text.startswith("There are 560 hypotheses")


def test_each_table_comes_with_each_combination():
    tables = '[panel]\nkind = "table"\nvariants = [["01"], ["011"], ["01"]]\n'
    source = read(f"[vary]\nk = [1, 10]\n{tables}" + ask(answer='"N k"'))
    answers = [each.model_answer(0) for each in read(exercise_text(*source.variants)).variants]
    assert answers == ["2", "20", "3", "30", "2", "20"]


def test_an_answer_may_use_the_game_after_a_round():
    assert rights(GAME + ask(answer='"2.5(log2 N + m)"'), "7.5", "5") == [True, False]
    assert rights(GAME + ask(answer='"W + M + t + eps"', round=1), "5.5", "11/2") == [True, True]
    assert rights(f"{GAME}[vary]\nm = [7]\n" + ask(answer='"m + N"'), "11") == [True]


@pytest.mark.parametrize(
    ("tolerance", "accepted"),
    [(None, "1/3 0.33 0.334"), ('"2%"', "1/3 0.33 0.334 0.339"), (0, "1/3"), (0.001, "1/3 0.334")],
)
def test_a_tolerance_replaces_the_rule_for_rounding(tolerance, accepted):
    text = ask(answer='"1/3"', **({} if tolerance is None else {"tolerance": tolerance}))
    typed = ["1/3", "0.33", "0.334", "0.339", "0.35"]
    assert [
        t for t, right in zip(typed, rights(text, *typed), strict=True) if right
    ] == accepted.split()


@pytest.mark.parametrize("answer", ["ln 3", "choose(100, 50)", "2^300", "3^-200", "1/1234567"])
def test_the_model_answer_is_accepted_with_no_tolerance(answer):
    assert read(ask(answer=f'"{answer}"', tolerance=0)).exercise.solver.solve(1).par == 1


def test_a_formula_in_symbols():
    text = ask(answer='"e + b ln(n)/ln(2)"', symbols="{ n = [2, 99], b = [0, 1], e = [1, 5] }")
    assert rights(text, "b log2 n + e", "e + 1.443 b ln n", "e + b ln n", "e + floor(b) lg n") == [
        *(True, True, False, False)
    ]
    with pytest.raises(OlgameError, match="N cannot be used here: use only b, e and n"):
        rights(text, "N")


def test_a_choice_out_of_range_costs_nothing(cli, write):
    write("q.toml", ask(choices='["a", "$x^2$"]', answer=2))
    output = cli("play q.toml --plain", "3\n2\n", code=None).output
    assert "2. x^2" in output
    assert "from 1 to 2" in output
    assert "2 is right" in cli("play q.toml --plain", "2\n").output


def test_check_prints_each_answer_and_fails_on_one_with_no_value(cli, write):
    write("q.toml", QUESTIONS)
    assert "3 of 32 variables. At most how many mistakes does it make?  Answer: 12" in (
        cli("check q.toml").output
    )
    write("q.toml", "[vary]\nk = [2, 1]\n" + ask(answer='"1/(k - 1)"'))
    assert (
        "question 1: answer: 1/(1 − 1) has no value, with k = 1"
        in cli("check q.toml", code=1).output
    )
    cli("pack p.zip q.toml", code=2)


# Proofs.


def test_a_built_in_proof_at_a_fixed_beta():
    half = '[learner]\nname = "wm"\nbeta = "1/2"\n[proof]\ntheorem = "wm"\n'
    answers = "1/2", "3/4", "n(3/4)^M", "(1/2)^m", "2.41(m + log2 n)"
    assert read(half).exercise.start().play(*answers).score == 5
    assert read('[proof]\ntheorem = "wm"\n').exercise.start().play(*answers).score == 1


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        *(("N 0.75^M", "right"), ("N (2/3)^M", "false"), ("N", "weak")),
        *(("N 0.749^M", "false"), ("0.999 N 0.75^M", "false"), ("N + t - M", "weak")),
    ],
)
def test_the_verdicts_on_an_own_step(typed, verdict):
    exercise = read(PROOF).exercise
    assert exercise.judge(1, typed).verdict == verdict


def test_a_step_that_is_true_for_another_reason_is_unproved():
    exercise = read(step("M <= ___", "2.41(m + log2 N)", 'name = "wm"\nbeta = 0.5')).exercise
    assert exercise.judge(0, "t").verdict == "unproved"
    assert exercise.judge(0, "(m + log2 N)/log2(4/3)").verdict == "right"


@pytest.mark.parametrize("typed", ["M - m", "-m + M"])
def test_an_answer_that_restates_the_subject_is_refused(typed):
    with pytest.raises(OlgameError, match="only restates"):
        rights(step("M - m <= ___", "t"), typed)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (step("ln(1/(1-ε)) <= ε + ε^2"), r"At ε = 0\.75"),
        (step("ln(1/(1-ε)) <= ε + ε^2", more='assume = "ε <= 0.7"'), r"At ε = 0\.69"),
        (step("ln(1/(1-ε)) <= ε + ε^2", more='assume = "ε <= 1/2"'), None),
        (step("1 - x >= e^(-2x)", more="symbols = { x = [0, 1] }"), "At x = "),
        (step("1 - x >= e^(-2x)", more="symbols = { x = [0, 0.5] }"), None),
        (step("log2 N <= 20"), "At N = "),
        (step("M <= ___", "2m + log2 N", 'name = "wm"\nbeta = 0.5'), "a game with 3 experts"),
        (step("M <= 2.3(m + log2 N)", learner='name = "wm"\nbeta = 0.5'), "is false"),
        (step("W >= β^m", learner='name = "rule"\nwrong = "β w"\nstart = "1/N"'), "and β = 1/2"),
        (step("W >= β^m", learner='name = "rule"\nwrong = "β w"\nstart = [1, 2, 3]'), None),
        (step("M <= log2 N", learner='name = "halving"\ntie = 0'), "is false"),
        (step("M <= log2 N", learner='name = "halving"') + "[rules]\nbudget = 0", None),
        (step("W <= ln(-N)"), "has no value in any game"),
    ],
)
def test_check_attacks_the_authors_own_steps(text, said, cli, write):
    write("p.toml", text)
    (found,) = cli("check p.toml --json", code=int(bool(said))).records
    assert re.search(said, found["failure"]) if said else "no proof" in found["remarks"][0]
    if found["game"]:
        claim = read(text).exercise.proof.steps[0].claim()
        assert claim.broken_by(Figures(olgame.load(write("game.toml", found["game"]))))


@settings(max_examples=25)
@given(
    st.sampled_from(["w/2", "w/3", "max(w/2, 1/4)", "if(w >= W/(4N), w/2, w)", "w t/(t + 1)"]),
    st.sampled_from(
        ["", "tie = 0", "update = 'on-mistake'", "start = [3, 1, 1]", "vote = 'random'"]
    ),
    st.sampled_from(["M <= m + log2 N", "M <= 1.1 m + 1", "M <= t/3", "M - m <= sqrt(t)/2"]),
    st.booleans(),
)
def test_every_game_given_against_a_step_or_a_claim_breaks_it(wrong, more, claim, as_step):
    learner = f'name = "rule"\nwrong = "{wrong}"\n{more}'
    panel = f'claim = "{claim}"\n[panel]\nkind = "free"\nexperts = 3\n[rules]\nrounds = 4\n'
    text = step(claim, learner=learner) if as_step else f"[learner]\n{learner}\n{panel}"
    findings = read(text).exercise.solver.findings()
    assert findings.fault or "random" in more
    if findings.fault:
        scenario = read(findings.game)
        game = scenario.exercise.after(scenario.moves)
        values = {"N": game.tally.N, "m": game.tally.m, "t": game.tally.t, "M": game.mistakes}
        left, right = (read_formula(side).as_float(values) for side in claim.split("<="))
        assert left > right


@pytest.mark.parametrize("name", ["halving", "wm", "wm_simple", "rwm", "lower", "hedge"])
def test_a_built_in_proof_can_be_written_out_and_checked_as_ones_own(name, cli):
    cli(f"new --proof {name} --out mine.toml")
    (found,) = cli("check mine.toml --json").records
    assert found["par"] == len(tomllib.loads(Path("mine.toml").read_text("utf-8"))["proof"]["step"])


def test_a_step_with_no_blank_is_shown_as_given(cli, write):
    write("p.toml", PROOF)
    output = cli("play p.toml --plain", "3/4\n").output
    assert "2. W >= 2^(-m)" in output
    assert "Step 3. So W <= ___." in output


# Letters and labels.


def test_a_courses_letters_are_typed_and_shown(cli, write):
    write("p/pack.toml", LETTERS)
    write("p/a.toml", '[proof]\ntheorem = "wm"\n')
    moves = r"1/2; 1 - \eta/2; |C| (1 - eta/2)^M; (1 - η)^OPT; (log n + m log(1/b))/log(2/(1+b))"
    assert olgame.load("p/a.toml").play(*moves.split(";")).score == 5
    cli("worksheet p --key --out key.html")
    page = Path("key.html").read_text("utf-8")
    assert "Φ adds up |C| weights" in page
    assert "<mi>OPT</mi>" in page
    write("p/b.toml", SURVIVOR)
    shown = cli("play p/b.toml --plain", "0 p q").output
    assert "Lower: Φ >= beta^OPT" in shown
    assert not re.search(r"\b[WN]\b", shown)


def test_a_letter_with_another_meaning_does_not_keep_its_old_one():
    text = '[letters]\nm = "M"\nL = "m"\n' + step(
        "m <= ___", "2.41(L + log2 N)", "name = 'wm'\nbeta = 0.5"
    )
    assert rights(text, "2.41(L + log2 N)", "2.41(m' + log2 N)") == [True, True]
    with pytest.raises(OlgameError, match="m cannot be used here"):
        rights(text, "2.41(m + log2 N)")


def test_labels_are_shown_everywhere(cli, write):
    write("r.toml", RULE)
    played = cli("play r.toml --plain", "-1 +1 q").output
    assert "Advice -1 -1 +1 +1. The learner says +1." in played
    assert not re.search(r"(says?|said|label) [01]\b", played)
    cli("worksheet r.toml --key --out key.html")
    cli("replay r.toml --moves=-1 --table trace.md")
    assert "<td>-1</td>" in Path("key.html").read_text("utf-8")
    assert "(a tie says +1)" in Path("key.html").read_text("utf-8")
    assert "| -1 -1 +1 +1 |" in Path("trace.md").read_text("utf-8")


def test_a_working_follows_the_conventions(cli, write):
    text = GAME.replace('beta = "1/2"', "tie = 0").replace(
        "[given]", 'labels = ["no", "yes"]\n[given]'
    )
    write("q.toml", text + '[[ask]]\nwhat = "prediction"\nround = 1\n')
    output = cli("replay q.toml --moves yes").output
    assert "it is no, not yes" in output
    assert "you let a tie say yes. Here a tie says no." in output
    assert "That is a tie, and a tie says no." in output


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[ask]]\nsay = 'x'", "question 1: give say and answer"),
        (ask(answer='"2 q"'), "question 1: answer: .*q cannot be used in this formula"),
        (ask(answer=1, working="'{{k}}'"), "question 1: working: .*k cannot be used"),
        (ask(answer='"M"'), "question 1: answer: .*M cannot be used here"),
        (ask(answer=3, choices='["a", "b"]'), "question 1: answer: give a choice's number"),
        (ask(answer='"a"', symbols="{ a = [5, 1] }"), 'symbols: "a": give its least'),
        (ask(answer=1, tolerance='"-1"'), "question 1: tolerance: give a share"),
        (ask(answer=1, what='"par"') + "[panel]\nkind='table'\nadvice=['01']", "takes no answer"),
        ("[vary]\nln = [1]\n" + ask(answer=1), r'\[vary\]: "ln": this word means something else'),
        ("[vary]\nk = [1, 1.0]\n" + ask(answer=1), "a list of different numbers"),
        (f"[vary]\nk = {[*range(71)]}\nn = {[*range(71)]}\n" + ask(answer=1), "limit of 5,000"),
        ("[vary]\nk = [1]\n" + SURVIVOR.partition("\n\n")[2], r"\[vary\] is for questions"),
        ('[letters]\nX = "Y"\n' + ask(answer=1), r'\[letters\]: "X": .*Y cannot be used'),
        ('[letters]\nlog = "10"\n' + ask(answer=1), 'must be "log2" or "ln"'),
        (step("W <= ___"), r"\[proof\]: step 1: its claim has a blank, so it needs an answer"),
        (
            step("W <= N", "N"),
            "step 1: claim: this step needs a claim with ___ where the answer goes",
        ),
        (step("W <= ___", "W"), "step 1: answer: .*only repeats the other side"),
        (step("___ <= ___", "1"), "it can have one blank"),
        (step("W + 1"), "step 1: claim: .*compares two formulas"),
        (step("W <= x", more="symbols = { x = [0, 1] }"), "symbols have no value in a game"),
        (step("W <= N", more='assume = "β > 2"'), "none of the values that were tried satisfies"),
        (step("W <= N") + '[[proof.step]]\nclaim = "W <= N"\n' * 40, "limit of 40"),
        ('[[proof.step]]\nclaim = "W <= N"', r"uses W, so the proof needs a \[learner\]"),
        ('[learner]\nname = "rwm"\n[proof]\ntheorem = "wm"', "the proof wm is about wm"),
        (RULE.replace('"-1 +1 -1 +1"', "[-1, 0, 1, 1]"), 'advice row 2: "0" is not a label'),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_cause(text, message, cli, write):
    write("mine.toml", text)
    said = cli("check mine.toml", code=2).stderr
    assert said.startswith("olgame: mine.toml: ")
    assert re.search(message, said)


# The commands.


def test_a_rule_from_a_file_plays_wherever_a_learner_does(cli, write):
    write("r.toml", '[learner]\nname = "rule"\nwrong = "β w"\nclaim = "M <= m + log2 N"\n')
    same = [
        cli(f"solve 3.3 --learner {name} --beta 1/5 --tie 0 --json").records[0]["par"]
        for name in ("r.toml", "wm")
    ]
    assert same[0] == same[1]
    for command in ("run seattle --label rain", "simulate --trials 2 --rounds 40"):
        ours, usual = cli(f"{command} --learner r.toml,wm --update on-mistake --json").records
        assert ours["mistakes"] == usual["mistakes"]
    cli("review 3.3 --learner r.toml --moves 1")
    cli("attack r.toml --out broken.toml", code=1)
    assert "BROKEN" in cli("replay broken.toml").output


@pytest.mark.parametrize("like", ["r.toml", "wm --beta 1/3 --tie 0"])
def test_code_is_compared_with_a_rule_or_another_convention(like, cli, write):
    write("r.toml", '[learner]\nname = "rule"\nwrong = "w/3"\ntie = 0\nstart = [1, 1, 1, 1]\n')
    code = (
        "import olgame, fractions\nclass Mine(olgame.Learner):\n"
        "  def predict(self, state, advice):\n"
        "    return sum(fractions.Fraction(2 * a - 1, 3**k) for k, a in zip(state, advice)) > 0\n"
    )
    write("good.py", code)
    write("bad.py", code.replace("> 0", ">= 0"))
    cli(f"attack good.py:Mine --like {like}")
    assert "The slip: a tie said 1" in cli(f"attack bad.py:Mine --like {like}", code=1).output


def test_the_autograder_carries_the_rule(cli, write):
    write("r.toml", RULE)
    cli("autograder --class Mine --like r.toml --out a.zip")
    with zipfile.ZipFile("a.zip") as archive:
        assert b"--like=source/like.toml" in archive.read("run_autograder")
        archive.extract("like.toml")
    assert cli("solve 3.3 --learner like.toml --json").records[0]["par"] == 5


@pytest.mark.parametrize(
    "order",
    [
        "--beta 2/3 --tie 0 --update on-mistake --experts 5 --rounds 7",
        *("--learner leader", "--learner hedge --eta 1", "--learner r.toml", "--learner minimax"),
        *("--seat learner --experts 5 --rounds 8", "--topic wm --tie 0 --beta 1/3"),
    ],
)
def test_new_takes_any_learner_and_size(order, cli, write):
    write("r.toml", '[learner]\nname = "rule"\nwrong = "w/2"\nstart = [4, 2, 1]\n')
    cli(f"new {order} --seed 1 --variants 2 --out new.toml")
    assert cli("check new.toml --json").records[0]["warnings"] == []
    written = tomllib.loads(Path("new.toml").read_text("utf-8"))
    assert written["learner"].get("tie") == (0 if "--tie" in order else None)
    assert "--rounds" not in order or f"--rounds {len(written['panel']['variants'][1])}" in order


def test_new_gives_up_where_there_is_no_table(cli):
    assert "no table with 2 experts" in cli("new --experts 2 --rounds 1", code=2).stderr


def test_a_pack_varies_an_own_table_and_grades_own_exercises(cli):
    shutil.copytree(OWN, "own")
    cli("pack week.zip own --variants 6 --no-hints")
    with zipfile.ZipFile("week.zip") as archive:
        tables = tomllib.loads(archive.read("03-rule.toml").decode())["panel"]["variants"]
    assert len(set(map(tuple, tables))) == 6
    cli("check week.zip")
    solved = cli("solve week.zip --student s7 --json").records
    games = "".join(f"{each['id']} = {each['moves']}\n" for each in solved)
    Path("h.toml").write_text(f'student = "s7"\npack = "week"\n[games]\n{games}', "utf-8")
    assert cli("grade week.zip h.toml --json").records[0]["total"] == 3


def test_no_setting_takes_the_name_of_a_commands_own_option():
    for name in commands.list_commands(None):
        options = [each.name for each in commands.get_command(None, name).params]
        assert len(options) == len(set(options))
    assert {name for name, each in SETTINGS.items() if each.help} >= {"tie", "update"}


# What fresh readers found.


@pytest.mark.parametrize(
    ("answer", "accepted", "refused"),
    [
        ("N(7/8)^M", ["N 0.875^M", "N 0.88^M"], ["N 0.872^M", "N 0.874^M"]),
        ("2.41(m + log2 N)", ["2.409(m + lg N)", "2.4094(m + lg N)"], ["2.39(m + lg N)"]),
        ("N + 1", ["N + 1.0"], ["N + 1.5", "N + 1.7", "1.001 N + 1"]),
    ],
)
def test_a_decimal_must_be_a_rounding(answer, accepted, refused):
    text = ask(answer=f'"{answer}"', symbols="{ N = [1000, 2000], M = [0, 99], m = [0, 9] }")
    assert rights(text, *accepted, *refused) == [True] * len(accepted) + [False] * len(refused)


@pytest.mark.parametrize(
    "text",
    [
        step("W <= N(3/4)^M", learner='name = "rule"\nwrong = "if(w >= W/(4N), w/2, w)"'),
        step("M - m <= ln N/η + η t/10", learner='name = "hedge"\neta = 1'),
        step("W <= N/2", more='assume = "N >= 200"'),
        step("W <= ___") + 'answer = ["N", "N/2^M"]',
        step("M <= log2 N") + 'assume = "m = 1"',
    ],
)
def test_check_finds_a_game_for_these_too(text):
    assert read(text).exercise.solver.findings().game


def test_premises_and_further_answers():
    text = step("M <= ___", learner='name = "restart"') + 'answer = ["log2 N", "lg N + m"]\n'
    assert not read(text + 'assume = "m = 0"').exercise.solver.findings().fault
    assert rights(text, "m + log2 N", "m") == [True, False]
    assert not read(step("W <= N", more='assume = "N = 10"')).exercise.solver.findings().fault
    even = ask(answer='["T/2", "0"]', symbols="{ T = [2, 99] }", assume='"T/2 = floor(T/2)"')
    assert rights(even, "ceil(T/2)", "0", "T") == [True, True, False]


@pytest.mark.parametrize("premise", ["m = 0", "m <= 0", "0 = m"])
def test_answers_are_compared_where_a_steps_own_premise_holds(premise):
    text = step("M <= ___", "log2 N", 'name = "restart"') + f'assume = "{premise}"'
    typed = "(m + 1) log2 N", "m + log2 N", "1 + m + log2 N", "m"
    verdicts = [read(text).exercise.judge(0, each).verdict for each in typed]
    assert verdicts == ["right", "right", "weak", "false"]


def test_the_cost_of_a_weak_step_is_shown_where_its_premise_holds(cli, write):
    write("p.toml", step("M <= ___", "log2 N", 'name = "restart"') + 'assume = "m = 0"')
    shown = cli("play p.toml --plain", "1 + m + log2 N").stdout
    assert "With N = 16 and m = 0, it would lead to M <= 5." in shown


@pytest.mark.parametrize(("typed", "rounded"), [("0.667", True), ("4/6", False)])
def test_a_rounded_step_is_shown_the_exact_answer(typed, rounded, cli, write):
    keys = step("W / before(W) <= ___", "2/3", 'name = "wm"\nbeta = "1/3"') + 'when = "mistake"'
    write("p.toml", keys)
    shown = cli("play p.toml --plain", typed).stdout
    assert "is right" in shown
    assert ("It is close enough to 2/3." in shown) == rounded


def test_a_rounded_step_is_shown_the_answer_that_it_is_close_to(cli, write):
    write("p.toml", step("W <= ___") + 'answer = ["N", "4N/3"]')
    assert "It is close enough to 4*N/3." in cli("play p.toml --plain", "1.33 N").stdout


def test_a_rule_that_fails_in_a_trial_game_is_reported(cli, write):
    write("p.toml", step("M <= t", learner='name = "rule"\nwrong = "w - 2"'))
    assert "round 1: wrong = w − 2 at w = 1" in cli("check p.toml", code=2).stderr


def test_a_rule_means_the_same_when_it_is_written_back():
    letters = '[letters]\n"β" = "1 - β"\n"γ" = "β"\nm = "N"\nk = "m"\nw = "W"\n'
    rule = 'name = "rule"\nbeta = 0.1\nwrong = "γ w"\nclaim = "M <= k + log2 m"'
    source = read(SURVIVOR.replace('name = "wm"\nbeta = "1/2"', rule) + letters)
    settings = read(exercise_text(source.exercise)).exercise.puzzle.algorithm.settings()
    assert (settings["wrong"], settings["claim"]) == ("β·w", "M ≤ m + log₂(N)")


def test_a_starred_name():
    text = ask(answer='"m* - 1"', symbols='{ "m*" = [1, 9], m = [1, 9], x_1 = [1, 9] }')
    assert rights(text, "m^* - 1", "m^{*} - 1 + 0 x_{1}", "m - 1") == [True, True, False]
    assert read(text).exercise.questions[0].shown_answer() == "m* − 1"
    with pytest.raises(OlgameError, match="or m times something"):
        rights(text, "m*2")


def test_a_varied_name_cannot_hide_what_a_letter_stands_for():
    with pytest.raises(OlgameError, match="m would hide the game's OPT"):
        read(f"{GAME}{LETTERS}[vary]\nm = [7]\n" + ask(answer='"OPT"'))


def test_solve_and_review_give_moves_in_the_labels(cli, write):
    write("r.toml", RULE)
    assert "moves: -1 -1" in cli("solve r.toml").output
    assert re.search(r"1 +\+1 .* -1", cli("review r.toml --moves +1").output)
