"""Winnow. Source: Littlestone, "Learning Quickly When Irrelevant Attributes Abound" (1988)."""

import math
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, compress
from typing import Any, ClassVar

from olgame.common import limits
from olgame.common.errors import OlgameError, quoted
from olgame.formulas import arithmetic
from olgame.learners.by_features import TIE_OR_WRONG, FeatureLearner, FeatureWeights, in_figures
from olgame.learners.shared import BETA, read_exactly, read_proportion
from olgame.rules.advice import Advice, features_of
from olgame.rules.bounds import NOTHING_FITS, Bound, Examples, Moment, Tally
from olgame.rules.fast_path import ByFeatures
from olgame.rules.learner import Figure, Pseudocode, Setting, Side, tie_rule
from olgame.rules.panels import HypothesisClass, Panel
from olgame.rules.panels.classes import BOOLEAN


def _read_at_least_one(text: str) -> Fraction:
    value = read_exactly(text)
    if not 1 <= value <= 10**6 or value.denominator > limits.WINNOW_DENOMINATOR:
        raise OlgameError(f"must be from 1 to 10^6, with at most six places, not {quoted(text)}")
    return value


class Winnow(FeatureLearner):
    """The features a and c are on, and 1 + 1 is short of θ = 3. So the label 1 doubles them.

    >>> from olgame import Game, Puzzle
    >>> game = Game(Puzzle(Winnow(), HypothesisClass("disjunctions", 3), rounds=1)).play("ac:1")
    >>> [int(weight) for weight in game.state]
    [2, 1, 2]
    """

    def start(self, experts: int) -> FeatureWeights:
        return (1,) * self.size

    def predict(self, state: FeatureWeights, advice: Advice) -> float:
        weight_on = self.weight_on(state, advice)
        if weight_on == self.theta:
            return self.tie
        return 1 if weight_on > self.theta else 0

    def update(self, state: FeatureWeights, advice: Advice, label: int) -> FeatureWeights:
        if self.predict(state, advice) == label:
            return state
        factor = self.alpha if label == 1 else self.beta  # a promotion, or a demotion
        pairs = zip(state, features_of(advice), strict=True)
        return tuple([weight * factor if on else weight for weight, on in pairs])

    def weight_on(self, state: FeatureWeights, advice: Advice) -> Any:
        return arithmetic.total(list(compress(state, features_of(advice))))

    theorem = (
        "Suppose that a disjunction of k relevant features fits. Each promotion multiplies the "
        "weight of a relevant feature by α, and that weight was at most θ. So the number of "
        "promotions, P, is at most k(1 + ln θ / ln α).\n\n"
        "The total weight starts at d, and cannot fall below 0. A promotion adds at most (α − 1)θ "
        "to it, and a demotion removes at least (1 − β)θ. So the number of demotions, D, is at "
        "most (d/θ + (α − 1)P)/(1 − β). So M ≤ the limit on P plus the limit on D."
    )

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        usual = "2 + 3k(1 + log₂ d)" if self.has_defaults else ""
        formula = usual or "P + (d/θ + (α − 1)P)/(1 − β), where P = k(1 + log_α θ)"
        if self.learns != "disjunctions":
            return {"winnow": Bound(None, formula, "it is for disjunctions")}
        if tally.m:
            return {"winnow": Bound(None, formula, NOTHING_FITS)}
        return {"winnow": Bound(sum(self.most_mistakes(tally.examples)), formula)}

    def most_mistakes(self, examples: Examples) -> tuple[float, float]:
        """The limits on P and on D."""
        k = len(smallest_disjunction(examples) or ())
        promotions = k * (1 + math.log(self.theta) / math.log(self.alpha))
        demotions = (self.size / self.theta + (self.alpha - 1) * promotions) / (1 - self.beta)
        return promotions, float(demotions)

    # The figures of its proof.

    def relevant(self, now: Moment) -> float:
        features = smallest_disjunction(now.tally.examples)
        return math.nan if features is None else len(features)

    def most_doublings(self, now: Moment) -> float:
        """A feature of a disjunction that fits has never been demoted."""
        if (features := smallest_disjunction(now.tally.examples)) is None:
            return math.nan
        heaviest = max((now.state[each] for each in features), default=1)
        return round(float(arithmetic.logarithm(heaviest, self.alpha)))

    figures: ClassVar = {
        "W": Figure("the total weight", lambda winnow, now: arithmetic.total(now.state)),
        "P": Figure(
            "the number of promotions", lambda _, now: now.tally.examples.missed_ones, whole=True
        ),
        "D": Figure(
            "the number of demotions",
            lambda _, now: now.M - now.tally.examples.missed_ones,
            whole=True,
        ),
        "H": Figure(
            "the most times that any one relevant feature was promoted", most_doublings, whole=True
        ),
        "d": Figure("the number of features", lambda winnow, now: winnow.size, whole=True),
        "k": Figure("the number of relevant features", relevant, whole=True),
    }

    # How the game shows it and searches it.

    name = "winnow"
    title = "Winnow"
    classes = BOOLEAN
    takes = (
        Setting(
            "alpha",
            _read_at_least_one,
            Fraction(2),
            symbol="α",
            help="What Winnow multiplies a weight by when it misses a 1.",
        ),
        BETA._replace(read=read_proportion, default=None, tried=()),
        Setting(
            "threshold",
            _read_at_least_one,
            optional=True,
            help="Winnow's threshold. By default it is the number of features.",
        ),
        TIE_OR_WRONG,
    )
    alpha: Fraction
    beta: Fraction
    threshold: Fraction | None
    pseudocode = Pseudocode(
        start="give every feature weight 1",
        vote="add up the weights of the features that are on",
        predict="predict 1 if that is above θ (a tie says 1)",
        update="if it was wrong, multiply those weights by α for the label 1, or by β for 0",
    )

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.beta = settings.get("beta", 1 / self.alpha)
        if self.alpha == 1 or self.beta == 1:
            raise OlgameError("winnow needs alpha above 1, and beta below 1")

    @property
    def theta(self) -> Fraction | int:  # type: ignore[override]
        return self.threshold or self.size

    @property
    def has_defaults(self) -> bool:
        return self.alpha == 2 and self.beta == Fraction(1, 2) and self.threshold is None

    @property
    def proof(self) -> str:  # type: ignore[override]
        return "winnow" if self.has_defaults and self.learns == "disjunctions" else ""

    def details(self) -> list[str]:
        theta = f"θ = {self.theta}" if self.threshold or hasattr(self, "panel") else "θ = d"
        return [f"α = {self.alpha}", f"β = {self.beta}", theta, tie_rule(self.tie)]

    def fast_path(self) -> ByFeatures:
        return ByFeatures("multiplying")

    def small_panels(self) -> list[Panel]:
        sizes = (1, 1), (2, 2), (3, 3), (4, 1), (5, 2), (8, 1), (6, 6)
        return [HypothesisClass("disjunctions", size, most=most) for size, most in sizes]

    def sides(self, state: FeatureWeights, advice: Advice) -> tuple[Side, Side]:
        weight_on = self.weight_on(state, advice)
        share = arithmetic.ratio(weight_on, weight_on + self.theta)
        total = Side(share, f"(sum w·x = {in_figures(weight_on)})")
        return Side(1 - share, f"(threshold θ = {self.theta})"), total

    def ties(self, state: FeatureWeights, advice: Advice) -> bool:
        return bool(self.weight_on(state, advice) == self.theta)

    def explain(self, state: FeatureWeights, advice: Advice) -> str:
        terms, total = list(compress(state, features_of(advice))), self.weight_on(state, advice)
        added = f"{' + '.join(map(in_figures, terms))} = " if 1 < len(terms) <= 5 else ""
        sign = "=" if total == self.theta else ">" if total > self.theta else "<"
        return f"w·x = {added}{in_figures(total)} {sign} θ"

    def for_the_bound(self, examples: Examples) -> str:
        k = len(smallest_disjunction(examples) or ())
        promotions, demotions = self.most_mistakes(examples)
        return (
            f"The smallest disjunction that fits has k = {k} of the d = {self.size} features. "
            f"That gives P ≤ {promotions:.4g} and D ≤ {demotions:.4g}."
        )

    def change(self, before: FeatureWeights, after: FeatureWeights) -> str:
        promoted, names = sum(after) > sum(before), ", ".join(self.changed_names(before, after))
        verb, factor = ("promotes", self.alpha) if promoted else ("demotes", self.beta)
        return f"It {verb} {names} (weight\xa0×{factor})."


@lru_cache(maxsize=1024)
def smallest_disjunction(examples: Examples) -> tuple[int, ...] | None:
    """The features of the first of the smallest that fit, if any does."""
    positives = [features for features, label in examples.labelled if label]
    negatives = [features for features, label in examples.labelled if not label]
    size = len(positives[0]) if positives else 0
    allowed = [i for i in range(size) if not any(features[i] for features in negatives)]
    for count in range(len(allowed) + 1):
        for chosen in combinations(allowed, count):
            if all(any(features[i] for i in chosen) for features in positives):
                return chosen
    return None
