"""Formulas, as students type and paste them."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from olgame.core.formulas import Unreadable, read_comparison, read_formula
from tests.fuzz_formulas import VALUES, fuzz

N, M, m, t, F, b, eps = (VALUES[name] for name in "NMmtFβε")


@pytest.mark.parametrize(
    ("texts", "value"),
    [
        ("0.75|3/4|0,75|75%|75 %|7.5e-1|.75|¾|3 ÷ 4| 3/4 ", 0.75),
        ("2m|2 m|2*m|2×m|2·m|(2)(m)", 2 * m),
        ("εF|eps F|epsilonF|F eps|ϵF|\\varepsilon F|EPS*F", eps * F),
        (
            "2.41(m + log2 N)|2.41(m+log₂N)|2.41 (m + lg n)|2.41[m+log_2(N)]",
            2.41 * (m + math.log2(N)),
        ),
        ("m ln(1/β)|m*ln(1/b)|mln(1/beta)|-m ln b|−m LN(Beta)", -m * math.log(b)),
        ("N e^(-εM)|N exp(−eps M)|Ne^{-\\epsilon M}|N/e**(εM)", N * math.exp(-eps * M)),
        ("ε+ε²|eps + eps^2|eps(1+eps)|ε + ε**2", eps + eps**2),
        ("2 ln N / ε|2ln(N)/eps|$\\frac{2 \\ln N}{\\epsilon}$", 2 * math.log(N) / eps),
        ("√t|sqrt T|sqrt(t)|t^½|t^(1/2)|\\sqrt{t}", math.sqrt(t)),
        ("-m^2|-(m²)|0-m m", -(m**2)),
        ("2^3^2|2^(3^2)", 512),
        ("8/4/2|1|floor(ln 8/ln 2) - 2|⌈0.1⌉|min(1, m, 9)|max(0,1)", 1),
        ("N 2^-M|N/2^M|N(1/2)^M", N / 2**M),
        ("½m|m/2|(1/2)m|m 2⁻¹", m / 2),
    ],
)
def test_forms_that_mean_the_same(texts, value):
    for text in texts.split("|"):
        assert read_formula(text).value(VALUES) == approx(value), text


@pytest.mark.parametrize(
    ("text", "index", "reason"),
    [
        ("log N", 0, "say ln or log2"),
        ("1/2m", 3, "under the / or not"),
        ("1/2 ln N", 4, "under the / or not"),
        ("e^-εF", 4, "in the exponent or not"),
        ("e^εF", 3, "in the exponent or not"),
        ("ln 2N", 4, "inside the ln or not"),
        ("ln N^2", 4, "inside the ln or not"),
        ("ln 1/b", 4, "inside the ln or not"),
        ("(1+b", 4, r"\) is missing"),
        ("1+b)", 3, "closes nothing"),
        ("1 2", 2, "a sign is missing"),
        ("0,75m", 1, "with a point"),
        ("1,024", 1, "without a comma"),
        ("one half", 0, "one. is not known"),
        ("2 +", 3, "should come here"),
        ("", 0, "should come here"),
        ("w", 0, "did you mean W"),
        ("5% + 1", 1, "stands alone"),
        ("M <= 3", 2, "only the formula"),
        ("__import__('os')", 0, "no meaning"),
        ("1e999", 0, "too large"),
        ("(" * 150, 40, "nested too deeply"),
        ("1+" * 100 + "1", 200, "200 characters"),
    ],
)
def test_a_refusal_says_where_and_why(text, index, reason):
    with pytest.raises(Unreadable, match=reason) as refusal:
        read_formula(text)
    assert refusal.value.index == index


def test_only_the_names_that_make_sense():
    with pytest.raises(Unreadable, match="W has no place here: use only N and M"):
        read_formula("W", {"M", "N"})
    with pytest.raises(Unreadable, match="only one comparison"):
        read_comparison("1 <= M <= N")


@pytest.mark.parametrize("text", ["9^9^9^9", "1/0", "ln 0", "sqrt(-1)", "(-8)^(1/3)", "1e308*10"])
def test_what_has_no_value(text):
    assert math.isnan(read_formula(text).value({}))


def _joined(parts):
    forms = ["({}) + ({})", "({}) - ({})", "({})*({})", "({})/({})", "({})^({})", "min({}, {})"]
    forms += ["-({})*({})", "ln({})*({})", "({})*(-({}))"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts)


@settings(max_examples=300)
@given(st.recursive(st.sampled_from(["N", "m", "2.0", "0.5"]), _joined, max_leaves=7))
def test_the_value_is_pythons_and_the_reading_reads_back(text):
    formula = read_formula(text)
    try:
        names = {"N": float(N), "m": float(m), "ln": math.log}
        expected = eval(text.replace("^", "**"), names)
    except (ArithmeticError, ValueError, TypeError):
        expected = math.nan
    if isinstance(expected, float) and not math.isnan(formula.value(VALUES)):
        assert formula.value(VALUES) == approx(expected)
    assert read_formula(str(formula)).value(VALUES) == approx(formula.value(VALUES), nan_ok=True)


def test_fuzz():
    outcomes = fuzz(4000)
    assert min(outcomes[each] for each in ("a value", "no value", "refused")) > 20
