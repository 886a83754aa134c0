"""The Perceptron. Sources: Rosenblatt (1958), and for its bound Novikoff (1962)."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from olgame.common.errors import OlgameError, quoted
from olgame.formulas import Number, arithmetic
from olgame.learners.by_features import (
    TIE_OR_WRONG,
    FeatureLearner,
    FeatureWeights,
    in_figures,
    vector,
)
from olgame.learners.shared import one_of, read_exactly
from olgame.rules.advice import UNDECIDED, Advice, features_of
from olgame.rules.bounds import Bound, Examples, Moment, Tally
from olgame.rules.fast_path import ByFeatures
from olgame.rules.geometry import Point, Vector, dot, widest_margin
from olgame.rules.learner import Figure, Pseudocode, Setting, Side, tie_rule
from olgame.rules.panels import HypothesisClass, Panel
from olgame.rules.panels.classes import BOOLEAN, BY_POINTS


def _read_rate(text: str) -> Fraction | int:
    rate = read_exactly(text)
    if not 0 < rate <= 10**9 or rate.denominator > 10**9:
        raise OlgameError(f"must be above 0, from 10^-9 to 10^9, not {quoted(text)}")
    return rate.numerator if rate.denominator == 1 else rate


class Perceptron(FeatureLearner):
    """At first w = 0, so the first round is a tie, and that counts as a mistake.

    >>> from olgame import Game, Puzzle
    >>> pool = HypothesisClass("halfspaces", points=[(2, 1), (1, 3)])
    >>> Game(Puzzle(Perceptron(), pool, rounds=2)).play("1:1", "2:0").state
    (1, -2)
    """

    def start(self, experts: int) -> FeatureWeights:
        return (0,) * len(self.weight_names)

    def predict(self, state: FeatureWeights, advice: Advice) -> float:
        height = dot(state, self.inputs(advice))
        if height == 0:
            return self.tie
        return 1 if height > 0 else 0

    def update(self, state: FeatureWeights, advice: Advice, label: int) -> FeatureWeights:
        if self.predict(state, advice) == label:
            return state
        step = self.eta if label == 1 else -self.eta
        pairs = zip(state, self.inputs(advice), strict=True)
        return tuple([weight + step * coordinate for weight, coordinate in pairs])

    def inputs(self, advice: Advice) -> Point:
        return self.point(features_of(advice))

    def point(self, features: Point) -> Point:
        # A bias is one more feature, which is always 1. It lets the line miss the origin.
        return (*features, 1) if self.bias else features

    theorem = "If the instances are no longer than R, and are separated by a margin γ, M ≤ (R/γ)²."
    proof = "perceptron"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        if not tally.examples.labelled:
            return {"perceptron": Bound(0, "(R/γ)²")}
        if (margin := self.margin(tally.examples)) is None:
            return {"perceptron": Bound(None, "(R/γ)²", "no hyperplane separates the labels")}
        longest = max(dot(point, point) for point in self.signed(tally.examples))
        return {"perceptron": Bound(float(longest / dot(margin, margin)), "(R/γ)²")}

    def signed(self, examples: Examples) -> frozenset[Point]:
        """Each instance, turned round if its label is 0. A separator has them all on one side."""
        return frozenset(self._turned(*each) for each in examples.labelled)

    def _turned(self, features: Point, label: int) -> Point:
        return tuple([each if label else -each for each in self.point(features)])

    def margin(self, examples: Examples) -> Vector | None:
        """It points the way of the best separator u, and its length is γ."""
        return widest_margin(self.signed(examples)) if examples.labelled else None

    # The figures of its proof, in which w is measured in steps of η.

    def along_u(self, now: Moment, direction: Sequence[Any] | None) -> Number | float:
        if not now.tally.examples.labelled:
            return 0
        if (margin := self.margin(now.tally.examples)) is None:
            return math.nan
        length = arithmetic.sqrt(dot(margin, margin))
        return arithmetic.divide(dot(direction, margin), length) if direction else length

    def steps(self, now: Moment) -> list[Fraction]:
        return [Fraction(weight, self.eta) for weight in now.state]

    def radius(self, now: Moment) -> Number:
        points = self.signed(now.tally.examples)
        return arithmetic.sqrt(max((dot(point, point) for point in points), default=0))

    def length(self, now: Moment) -> Number:
        return arithmetic.sqrt(dot(self.steps(now), self.steps(now)))

    def progress(self, now: Moment) -> Number | float:
        return self.along_u(now, self.steps(now))

    def gamma(self, now: Moment) -> Number | float:
        return self.along_u(now, None)

    def last_gain(self, now: Moment) -> Number | float:
        last = now.tally.examples.last
        return self.along_u(now, self._turned(*last)) if last else 0

    figures: ClassVar = {
        "L": Figure("the length of w", length),
        "A": Figure("w·u", progress),
        "G": Figure("the gain in w·u", last_gain),
        "R": Figure("the length of the longest instance", radius),
        "γ": Figure("the margin", gamma),
    }

    # How the game shows it and searches it.

    name = "perceptron"
    title = "Perceptron"
    classes = (*BY_POINTS, *BOOLEAN)
    theta = 0
    takes = (
        Setting("eta", _read_rate, 1, symbol="η", optional=True),
        Setting(
            "bias",
            one_of({"false": False, "true": True}),
            default=False,
            write=bool,
            help="Give the Perceptron a bias: true or false.",
            optional=True,
        ),
        TIE_OR_WRONG._replace(default=UNDECIDED),
    )
    eta: Fraction | int
    bias: bool
    pseudocode = Pseudocode(
        start="set w = 0",
        vote="work out w·x",
        predict="predict 1 if that is above 0 (a tie is a mistake)",
        update="if it was wrong, add x to w for the label 1, or subtract it for 0",
    )

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        if self.eta != 1:
            update = self.pseudocode.update.replace("add x", "add ηx")
            self.pseudocode = self.pseudocode._replace(update=update)
            in_steps = {"L": "the length of w/η", "A": "w·u/η", "G": "the gain in w·u/η"}
            renamed = {k: self.figures[k]._replace(meaning=text) for k, text in in_steps.items()}
            self.figures = self.figures | renamed  # type: ignore[misc]

    @property
    def weight_names(self) -> Sequence[str]:
        return (*self.panel.feature_names, *["bias"] * self.bias)

    def weight_in_words(self, index: int) -> str:
        if index == self.size:
            return "the bias"
        if not self.panel.boolean:
            return f"coordinate {index + 1} of w"
        return super().weight_in_words(index)

    def details(self) -> list[str]:
        rate = [] if self.eta == 1 else [f"η = {self.eta}"]
        return [*rate, *["with a bias"] * self.bias, tie_rule(self.tie)]

    def fast_path(self) -> ByFeatures:
        return ByFeatures("adding")

    def small_panels(self) -> list[Panel]:
        plane = [[(2, 0)], [(1, 0), (0, 1)], [(3, 1), (2, 1), (-1, 2)], [(1, 0), (5, 1), (4, -3)]]
        space = [[(1, 0, 0), (0, 1, 0), (0, 0, 1)], [(1, 0, 0), (1, -1, 0), (-1, -1, 1)]]
        if self.bias:
            return [HypothesisClass("halfplanes", points=points) for points in plane]
        return [HypothesisClass("halfspaces", points=points) for points in plane + space]

    def _terms(self, state: FeatureWeights, advice: Advice) -> list[Any]:
        return [w * x for w, x in zip(state, self.inputs(advice), strict=True)]

    def sides(self, state: FeatureWeights, advice: Advice) -> tuple[Side, Side]:
        terms = self._terms(state, advice)
        sums = sum(term for term in terms if term < 0), sum(term for term in terms if term > 0)
        size = sum(map(abs, terms)) or 1
        zeros, ones = (
            Side(float(abs(part) / size), f"({sign}: {in_figures(part)})")
            for part, sign in zip(sums, ("negatives", "positives"), strict=True)
        )
        return zeros, ones

    def ties(self, state: FeatureWeights, advice: Advice) -> bool:
        return not sum(self._terms(state, advice))

    def explain(self, state: FeatureWeights, advice: Advice) -> str:
        terms = self._terms(state, advice)
        added = " + ".join(map(in_figures, filter(None, terms))).replace("+ −", "− ")
        working = f"{added} = " if 1 < sum(map(bool, terms)) <= 5 else ""
        return f"w·x = {working}{in_figures(sum(terms))}"

    def for_the_bound(self, examples: Examples) -> str:
        if (margin := self.margin(examples)) is None:
            return "No instance has been labelled yet."
        longest = max(dot(point, point) for point in self.signed(examples))
        scale = math.lcm(*(each.denominator for each in margin))
        whole = [int(each * scale) for each in margin]
        direction = vector([each // math.gcd(*whole) for each in whole])
        return (
            f"The longest instance has R² = {longest}. The best separator points along "
            f"{direction}, and its margin has γ² = {in_figures(dot(margin, margin))}."
        )

    def change(self, before: FeatureWeights, after: FeatureWeights) -> str:
        return f"w becomes {vector(after, unbroken=True)}."
