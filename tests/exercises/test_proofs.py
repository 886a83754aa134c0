"""Claims and proofs: a false step gets a game that breaks it, and a true one never does."""

import math
from fractions import Fraction
from itertools import accumulate
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import olgame
from olgame import Free, Game, MalformedMove, OlgameError, Puzzle, make_learner
from olgame.exercises.proof.example import example_blocks
from olgame.formulas import read_claim, read_formula
from olgame.theorems.attack import attack
from olgame.theorems.figures import Figures
from olgame.theorems.proof import BUILT_IN, built_in_proof
from olgame.theorems.trials import example_rounds, trials
from olgame.theorems.verdicts import judge, outcome_of
from olgame.ui.plain.pages import in_ascii
from tests.support import PROOFS, random_game

BLANKS = [(proof, blank) for proof in PROOFS.values() for blank in proof.blanks]
EQUAL_FORMS = [
    *("({})", "1*({}) + 0", "(3({}))/3", "-(-({}))", "2({}) - ({})", "sqrt(({})^2)"),
    *("max({}, -1)", "({})(ln 8 / ln 2)/3", "(({})^3)^(1/3)"),
]
SLACK = {("wm_simple", 4), ("winnow", 5), ("winnow", 6)}  # no small game comes near these
SPELLINGS = [("β", "(1 - eps)"), ("ε", "(1-b)"), ("β", "beta"), ("N", "n"), ("−", "-")]


def verdict(theorem, number, text):
    proof = PROOFS[theorem]
    return judge(proof, proof.blanks[number - 1], read_formula(text))


def is_algebra(blank):
    return blank.claim().names <= set("βεF") and not blank.claim().on_mistakes


def by_hand(game):
    """The letters after a game's last round, from its rounds alone and in fractions."""
    beta, wrong, loss = game.algorithm.beta, [0] * game.puzzle.panel.size, 0
    eta = getattr(game.algorithm, "eta", None)
    beta = math.exp(-eta) if eta else beta
    for played in game.rounds:
        before = sum(beta**k for k in wrong)
        erring = [said != played.label for said in played.advice]
        share = sum(beta**k for k, errs in zip(wrong, erring, strict=True) if errs) / (before or 1)
        loss += share if game.algorithm.randomized else played.loss
        wrong = [k + errs for k, errs in zip(wrong, erring, strict=True)]
    weight = sum(beta**k for k in wrong)
    counts = {"N": len(wrong), "M": loss, "m": min(wrong), "t": game.rounds_played}
    return {
        **counts,
        "W": weight,
        "before(W)": before,
        "V": weight,
        "before(V)": before,
        "F": share,
        "β": beta,
        "ε": 1 - beta,
        **({"η": eta} if eta else {}),
    }


def really_breaks(claim, game):
    replayed = Game(game.puzzle).play(*game.moves)
    before = replayed.prefix(replayed.rounds_played - 1)
    figures = Figures(replayed, before) if game.algorithm.sees_features else by_hand(replayed)
    left, right = (side.as_float(figures) for side in (claim.left, claim.right))
    excess = {"≤": left - right, "≥": right - left, "=": abs(left - right)}[claim.sign]
    return excess > 1e-9 and (replayed.last_round.loss or not claim.on_mistakes)


@settings(max_examples=300)
@given(
    st.sampled_from(BLANKS),
    st.lists(st.sampled_from(EQUAL_FORMS), max_size=2),
    st.lists(st.sampled_from(SPELLINGS), max_size=2),
)
def test_a_right_step_in_an_equal_form_is_right(pair, forms, spellings):
    (proof, blank), text = pair, pair[1].typed_answers[0]
    for spelling in spellings:
        text = text.replace(*spelling)
    for form in forms if "− M" not in text else ():  # those forms need it to be positive
        text = form.replace("{}", text) if len(text) < 60 else text
    assert judge(proof, blank, read_formula(text, blank.letters)).verdict == "right"


@settings(max_examples=150)
@given(st.sampled_from(BLANKS), st.sampled_from(["0.5", "0.8", "1.25", "2"]), st.booleans())
def test_a_scaled_step_is_weak_one_way_and_broken_by_its_game_the_other(pair, scale, squared):
    proof, blank = pair
    formula = read_formula(
        f"{scale}({blank.typed_answers[0]}){'^2' if squared else ''}", blank.letters
    )
    found = judge(proof, blank, formula)
    if not squared:
        looser = blank.sign != "=" and (float(scale) > 1) == (blank.sign == "≤")
        assert (found.verdict == "weak") == looser
        assert found.verdict != "unproved" or (proof.name, blank.number) in SLACK
    assert (found.game is not None) == (found.verdict == "false" and not is_algebra(blank))
    assert found.game is None or really_breaks(blank.claim(formula), found.game)


@pytest.mark.parametrize("proof", PROOFS.values(), ids=list(PROOFS))
def test_no_trial_breaks_a_true_step(proof):
    claims = [blank.claim(blank.answer) for blank in proof.blanks]
    rounds = [values["t"] for values in trials(proof)]
    assert rounds == sorted(rounds)
    assert not any(claim.broken_by(values) for values in trials(proof) for claim in claims)


@settings(max_examples=60)
@given(st.sampled_from(["halving", "wm", "wm_simple", "rwm"]), st.integers(32, 99), st.data())
def test_no_random_game_breaks_a_true_step(name, percent, data):
    proof, halving = PROOFS[name], name == "halving"
    learner = make_learner(proof.learner.name, beta=None if halving else Fraction(percent, 100))
    puzzle = Puzzle(learner, Free(4), rounds=8, budget=0 if halving else None)
    games = random_game(data.draw, puzzle)
    values = Figures(games[-1])
    expected = by_hand(games[-1])
    assert values["M"] == pytest.approx(expected.pop("M"))
    for name in expected.keys() - (set() if halving else {"V", "before(V)"}):
        assert values[name] == expected[name]
    assert not any(blank.claim(blank.answer).broken_by(values) for blank in proof.blanks)


@pytest.mark.parametrize(
    ("theorem", "number", "text", "expected", "rounds"),
    [
        ("halving", 2, "floor(N/2^M)", "right", None),
        ("halving", 2, "N/2^t", "false", 1),
        ("halving", 4, "floor(log2 N)", "right", None),
        ("halving", 4, "ln N", "false", 1),
        ("halving", 4, "10", "false", 11),
        ("halving", 4, "N - 1", "weak", None),
        ("wm", 2, "3/4", "false", 1),
        ("wm", 2, "1 - eps/2", "right", None),
        ("wm", 2, "0.999", "false", 1),
        ("wm", 4, "b^M", "false", 4),
        ("wm", 5, "2 ln N / eps + 2(1 + eps)m", "false", 19),
        ("wm_simple", 3, "2 ln N / eps + 2m", "false", 13),
        ("rwm", 5, "(1 + eps)m + ln N / eps", "false", 10),
        ("halving", 2, "N/M", "weak", None),
        ("wm", 4, "b^t", "weak", None),
        ("wm", 5, "2.41(m + log2 N)", "false", 4),
        ("wm", 5, "t", "unproved", None),
        ("wm_simple", 1, "eps", "false", None),
        ("wm_simple", 1, "eps/2 + eps^2/8", "unproved", None),
        ("wm_simple", 2, "eps + 0.99 eps^2", "false", None),
        ("rwm", 1, "1 - b F", "false", 1),
        ("rwm", 2, "exp(-F)", "false", None),
        ("rwm", 5, "m + ln N", "false", 2),
        ("lower", 2, "floor(t/2)", "right", None),
        ("lower", 3, "2m + 1", "false", 2),
    ],
)
def test_verdicts(theorem, number, text, expected, rounds):
    found = verdict(theorem, number, text)
    assert (found.verdict, found.game and found.game.rounds_played) == (expected, rounds)


@pytest.mark.parametrize(("proof", "blank"), [pair for pair in BLANKS if pair[1].written.leads_to])
def test_the_right_steps_lead_to_the_theorem(proof, blank):
    bounds = [outcome_of(proof, step, step.answer) for step in (blank, proof.blanks[-1])]
    assert bounds[0] == pytest.approx(bounds[1], rel=1e-6)


def test_what_a_weak_step_costs(cli):
    said = " ".join(cli("replay 1.8 --moves '3/4; N; 1; N'").stdout.split())
    assert f"With N = 1024, it would lead to M ≤ {math.log(1024, 4 / 3):.4g}. The right" in said
    assert "it would lead to no bound at all" in said
    assert "it would lead to M ≤ 1024. The right step gives M ≤ 10." in said


@pytest.mark.parametrize(
    ("learner", "text", "experts", "rounds"),
    [
        ("wm", "M <= 2m + log2 N", 3, 2),
        ("wm", "W <= N/2^M", 2, 1),
        ("rwm", "M <= m + ln N", 2, 2),
        ("wm", "M >= m", 3, 3),
    ],
)
def test_the_shortest_game_that_breaks_a_claim(learner, text, experts, rounds):
    claim = read_claim(text)
    found = attack(make_learner(learner), 6, 100, 60, claim=claim)
    game = found.counterexample
    assert (game.tally.N, game.rounds_played, found.shortest) == (experts, rounds, True)
    assert really_breaks(claim, game)


@pytest.mark.parametrize(
    ("text", "rounds"), [("M <= 2.41(m + ln N)", 5), ("M <= 2(m + log2 N)", 12)]
)
def test_the_solver_reaches_further(text, rounds, monkeypatch):
    monkeypatch.setattr("olgame.theorems.attack._SHARE_FOR_SWEEPS", 0)  # time enough on any machine
    claim = read_claim(text)
    game = attack(make_learner("wm"), 7, 12, 300, claim=claim).counterexample
    assert (game.tally.N, game.rounds_played <= rounds) == (7, True)
    assert really_breaks(claim, game)


def test_attack(cli):
    (found,) = cli('attack wm --beta 1/2 --claim "M <= 2m + log2 N" --json', code=1).records
    assert (found["broken"], found["mistakes"], found["claim"]) == (True, 2, math.log2(3))
    assert olgame.load(found["scenario"]).moves == found["moves"]
    small = "--experts 3 --rounds 4"
    for name, theorem in (("wm", "wm"), ("rwm", "rwm"), ("halving --budget 0", "halving")):
        claim = f"M <= {PROOFS[theorem].blanks[-1].written.answer}"
        (kept,) = cli(f'attack {name} --claim "{claim}" {small} --json').records
        assert kept["exhausted"] == [{"experts": n, "rounds": 4} for n in (1, 2, 3)]
    assert "not a proof" in cli(f'attack wm --claim "M <= t" {small}').stdout
    assert "See --budget" in cli('attack halving --claim "M <= log2 N"', code=1).stdout
    assert "say ln or log2" in cli('attack wm --claim "M <= log N"', code=2).stderr
    assert "W cannot be used here" in cli('attack leader --claim "W <= N"', code=2).stderr
    assert "no value" in cli(f'attack wm --claim "M <= 1/0" {small}', code=2).stderr


def test_a_proof_in_replay_solve_and_the_api(cli, write):
    write("p.toml", '[proof]\ntheorem = "WM"')
    (solved,) = cli("solve p.toml --json").records
    assert [solved[key] for key in ("kind", "best", "upper", "par")] == ["proof", 5, 5, 5]
    assert olgame.load("p.toml").play(*solved["moves"]).score == 5
    (found,) = cli('replay p.toml --json --moves "50%; 3/4 \n N; b^m"').records
    assert [step["verdict"] for step in found["steps"]] == ["right", "false", "weak", "right"]
    assert (found["score"], found["par"], found["stars"], found["rounds"]) == (2, 5, 1, [])
    assert found.keys() >= cli("replay 3.3 --json").records[0].keys()
    assert olgame.load(write("g.toml", found["steps"][1]["game"])).mistakes == 1
    sheet = olgame.load("p.toml").play("\\frac{1}{2}", "(1+β)/2")
    olgame.save(sheet, "saved.toml")
    assert Path("saved.toml").read_text(encoding="utf-8").startswith("format = 3")
    assert olgame.load("saved.toml").moves == sheet.moves
    for text in ("W", "9^9^9^9", "?"):
        with pytest.raises(MalformedMove, match="step 3"):
            sheet.play(text)
    with pytest.raises(OlgameError, match="only 5 steps"):
        sheet.play(1, 1, 1, 1)


def test_plain_mode_writes_each_step_so_that_it_can_be_typed_back():
    for proof in PROOFS.values():
        for blank in proof.blanks:
            for text in (blank.typed_answers[0], str(blank.answer)):
                assert read_formula(in_ascii(text), blank.letters) == blank.answer


@pytest.mark.parametrize("name", BUILT_IN)
def test_each_built_in_step_is_well_formed(name):
    steps = built_in_proof(name).steps
    assert [step.check() for step in steps] == [None] * len(steps)


def test_the_perceptrons_example_keeps_one_separator():
    title, table, key = example_blocks(built_in_proof("perceptron"), 0)
    columns = dict(zip(table.headings, zip(*table.rows, strict=True), strict=True))
    gains = [float(cell or 0) for cell in columns["G"]]
    assert list(accumulate(gains)) == pytest.approx([*map(float, columns["A"])], abs=0.01)
    assert "γ = " in title.text
    assert "A is w·u." in key.text


@pytest.mark.parametrize("name", ["winnow", "perceptron"])
def test_an_example_game_has_a_mistake_on_each_label(name):
    game = example_rounds(PROOFS[name])[-1].game
    steps = map(game.step, range(game.rounds_played))
    assert {step.label for step in steps if step.loss} == {0, 1}
