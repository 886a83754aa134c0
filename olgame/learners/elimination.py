"""Elimination. Source: Valiant, "A Theory of the Learnable" (1984)."""

from fractions import Fraction
from itertools import compress
from typing import ClassVar

from olgame.common.words import listed
from olgame.learners.by_features import FeatureLearner, FeatureWeights
from olgame.rules.advice import Advice, features_of
from olgame.rules.bounds import NOTHING_FITS, Bound, Tally
from olgame.rules.fast_path import ByFeatures
from olgame.rules.learner import Figure, Pseudocode, Side
from olgame.rules.panels import HypothesisClass, Panel
from olgame.rules.position import Rules


class Elimination(FeatureLearner):
    """The label 0 on the instance ac shows that neither a nor c is in the disjunction.

    >>> from olgame import Game, Puzzle
    >>> Game(Puzzle(Elimination(), HypothesisClass("disjunctions", 3), rounds=1)).play("ac:0").state
    (0, 1, 0)
    """

    def start(self, experts: int) -> FeatureWeights:
        # 1 is kept, and 0 is dropped. For conjunctions, the d negated literals come after the rest.
        return (1,) * len(self.weight_names)

    def predict(self, state: FeatureWeights, advice: Advice) -> int:
        # One kept feature that is on says 1. One kept literal that is false says 0.
        decided = any(compress(state, self.inputs(advice)))
        return int(decided != self.on_conjunctions)

    def update(self, state: FeatureWeights, advice: Advice, label: int) -> FeatureWeights:
        if label != self.on_conjunctions:
            return state  # it cannot have been wrong, if some hypothesis fits
        pairs = zip(state, self.inputs(advice), strict=True)
        return tuple([0 if decides else kept for kept, decides in pairs])

    def inputs(self, advice: Advice) -> list[int]:
        """The features that are on, or for conjunctions the literals that are false."""
        on = list(features_of(advice))
        return [1 - each for each in on] + on if self.on_conjunctions else on

    theorem = "If some hypothesis fits, M ≤ d on disjunctions, and M ≤ d + 1 on conjunctions."
    proof = "elimination"

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        value, formula = (self.size + 1, "d + 1") if self.on_conjunctions else (self.size, "d")
        return {"elimination": Bound(value, formula, NOTHING_FITS if tally.m else "")}

    # How the game shows it and searches it.

    name = "elimination"
    title = "Elimination"
    classes = ("disjunctions", "conjunctions")
    on_conjunctions, theta = False, 1
    figures: ClassVar = {
        "K": Figure(
            "the number of weights that are still 1",
            lambda learner, now: sum(now.state),
            whole=True,
        ),
        "d": Figure("the number of features", lambda learner, now: learner.size, whole=True),
    }
    pseudocode = Pseudocode(
        start="keep all d features",
        vote="look at the features that are on",
        predict="predict 1 if a kept feature is on",
        update="if the label is 0, drop the features that are on",
    )

    def facing(self, rules: Rules) -> "Elimination":
        told = super().facing(rules)
        if told.learns == "conjunctions":
            told.on_conjunctions, told.proof = True, "elimination_literals"
            told.pseudocode = Pseudocode(
                start="keep all 2d literals: each feature, and its negation",
                vote="look at the literals that are false",
                predict="predict 1 if every kept literal is true",
                update="if the label is 1, drop the literals that are false",
            )
        return told

    @property
    def weight_names(self) -> list[str]:
        names = list(self.panel.feature_names)
        return names + [f"¬{name}" for name in names] if self.on_conjunctions else names

    def weight_in_words(self, index: int) -> str:
        return f"the weight of {self.weight_names[index]} (1 if it is kept, and 0 if not)"

    def details(self) -> list[str]:
        return ["on conjunctions"] * self.on_conjunctions

    def fast_path(self) -> ByFeatures:
        return ByFeatures("dropping")

    def small_panels(self) -> list[Panel]:
        return [HypothesisClass("disjunctions", size) for size in (1, 2, 3, 4, 8)]

    def _deciders(self, state: FeatureWeights, advice: Advice) -> list[str]:
        triples = zip(self.weight_names, state, self.inputs(advice), strict=True)
        return [name for name, kept, decides in triples if kept and decides]

    def sides(self, state: FeatureWeights, advice: Advice) -> tuple[Side, Side]:
        some = "a" if self._deciders(state, advice) else "no"
        what = "literal fails" if self.on_conjunctions else "feature is on"
        chosen, other = Side(1, f"{some} kept {what}"), Side(0, "")
        return (other, chosen) if self.predict(state, advice) else (chosen, other)

    def mark_in_words(self, mark: Fraction | int) -> str:
        return f"enough to say {self.panel.marks[not self.on_conjunctions]}"

    def explain(self, state: FeatureWeights, advice: Advice) -> str:
        what, how = ("literal", "false") if self.on_conjunctions else ("feature", "on")
        if not (names := self._deciders(state, advice)):
            return f"No kept {what} is {how}."
        return f"{listed(names, 99)} {'are' if names[1:] else 'is'} kept and {how}."

    def written(self, state: FeatureWeights) -> str:
        return f"It keeps {', '.join(compress(self.weight_names, state)) or 'nothing'}"

    def change(self, before: FeatureWeights, after: FeatureWeights) -> str:
        names = self.changed_names(before, after)
        return f"It drops {', '.join(names)}."
