"""A learner that an author writes as formulas: any variant of the weighted vote."""

from collections.abc import Callable
from fractions import Fraction
from math import isfinite
from typing import Any, NamedTuple, Self, TypeVar

from olgame.common import limits
from olgame.common.errors import LearnerError, OlgameError, quoted
from olgame.common.words import plural
from olgame.formulas import Claim, Formula, Letters, Number, arithmetic, read_claim, read_formula
from olgame.learners.shared import BETA, EPSILON, SEED, TIE, UPDATE, WEIGHT_FIGURES, one_of, rates
from olgame.rules.advice import Advice
from olgame.rules.bounds import PEEKING, Bound, Tally
from olgame.rules.fast_path import ByRule
from olgame.rules.learner import Algorithm, Pseudocode, Setting
from olgame.rules.position import Rules
from olgame.rules.reweighing import Known, Reweighing, check_together, round_figures
from olgame.rules.weights import Weights

T = TypeVar("T")
_MOST_REMEMBERED = 2000
_RATES = ("β", "ε", "η")


class Standing(NamedTuple):
    """One expert's part of the state."""

    weight: Number
    played: int  # it stays 0 unless a formula uses t, so that equal weights are equal states


State = tuple[Standing, ...]


def _read(read: Callable[..., T], text: str, names: str, letters: Letters) -> T:
    """A saved game holds it in the usual letters, so it must be readable in that form too."""
    formula = read(text, [*names, *_RATES], letters.without("wi"))
    read(str(formula), [*names, *_RATES])
    return formula


def _read_next_weight(text: str, letters: Letters) -> Formula:
    return _read(read_formula, text, "wWFNt", letters)


def _read_start(text: str, letters: Letters) -> tuple[Formula, ...]:
    limits.check_count(text.count(";") + 1, limits.EXPERTS, "weights")
    return tuple(_read(read_formula, each.strip(), "iN", letters) for each in text.split(";"))


def _read_claim(text: str, letters: Letters) -> Claim:
    claim = _read(read_claim, text, "NMmt", letters)
    if not claim.limits_loss:
        raise OlgameError(f'must be an upper bound on M, as in "M <= 2m + 3", not {quoted(text)}')
    return claim


def _read_title(text: str) -> str:
    limits.check_count(len(text), limits.FORMULA, "characters")
    return text or "Your rule"


def _write_start(first: tuple[Formula, ...]) -> str | tuple[str, ...]:
    return tuple(map(str, first)) if first[1:] else str(first[0])


_ONE = (Formula("1", number=1),)
_SETTINGS = (
    Setting("title", _read_title, "Your rule", optional=True, only_words=True),
    Setting(
        "start", _read_start, _ONE, _write_start, attribute="first", optional=True, is_formula=True
    ),
    Setting("wrong", _read_next_weight, is_formula=True),
    Setting("right", _read_next_weight, Formula("w"), optional=True, is_formula=True),
    Setting(
        "vote",
        one_of({"majority": False, "random": True}),
        default=False,
        write=lambda randomized: "random",
        attribute="randomized",
        optional=True,
    ),
    Setting(
        "claim", _read_claim, attribute="claimed", optional=True, only_words=True, is_formula=True
    ),
    *(BETA._replace(default=None, optional=True), EPSILON, TIE, UPDATE),
    SEED._replace(optional=True),
)


class Rule(Algorithm):
    """The first expert starts heavier, and a wrong one keeps a third of its weight.

    >>> from olgame import make_learner
    >>> rule = make_learner("rule", start=[3, 1], wrong="w/3")
    >>> [str(each.weight) for each in rule.update(rule.start(2), advice=(0, 1), label=1)]
    ['1', '1']
    """

    def start(self, experts: int) -> State:
        work = Reweighing({"N": experts, **self.rates})
        formulas = self.first if self.experts else self.first * experts
        weights = [work.of("start", each, i=i) for i, each in enumerate(formulas, 1)]
        return self._state(weights, played=0)

    def predict(self, state: State, advice: Advice) -> float:
        return self.weigh(state).vote(advice, self.tie, self.randomized)

    def update(self, state: State, advice: Advice, label: int) -> State:
        weights, t = self.weigh(state), state[0].played + 1
        if self.on_mistake and self.predict(state, advice) == label:
            return self._state(list(weights.each), t)
        wrong = [expert for expert, said in enumerate(advice) if said != label]
        figures = {**round_figures(weights, wrong, t, self.names), **self.rates}
        work = Reweighing(figures, None if self.names & set("WFNt") else self._remembered())
        rules = {True: ("right", self.right), False: ("wrong", self.wrong)}
        pairs = zip(weights.each, advice, strict=True)
        return self._state([work.of(*rules[said == label], w=w) for w, said in pairs], t)

    def _remembered(self) -> Known:
        """Each weight's next one, for a rule that asks about nothing else."""
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        return self._known

    def _state(self, weights: list[Number], played: int) -> State:
        try:
            check_together(weights)
        except LearnerError as error:
            raise error.at(f"the total weight under wrong = {self.wrong}") from None
        return tuple([Standing(weight, played if "t" in self.names else 0) for weight in weights])

    theorem = "An exercise's author designed this learner, so it comes with no proof."

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        claim = self.claimed
        if claim is None:
            return {"claim": Bound(None, "its own claim", "it makes no claim")}
        most = claim.most_loss({"N": tally.N, "m": tally.m, "t": tally.t, **self.rates})
        formula = str(claim.right) if claim.left == Formula("M") else "its own claim"
        if not isfinite(most):
            return {"claim": Bound(None, formula, "its claim has no value here")}
        return {"claim": Bound(most, formula, PEEKING if tally.peek else "")}

    # How the game sets it up, shows it and searches it.

    name = "rule"
    title = "Your rule"
    takes = _SETTINGS
    first: tuple[Formula, ...]
    wrong: Formula
    right: Formula
    claimed: Claim | None
    symmetric = True
    penalty = None
    figures = WEIGHT_FIGURES
    pseudocode = Pseudocode(
        start="give each expert its first weight",
        vote="add up the weight that says 0, and that says 1",
        predict="predict the heavier side (a tie says 1)",
        update="work out each expert's next weight by the rule's formulas",
    )

    def __init__(self, **settings: Any) -> None:
        if "wrong" not in settings:
            raise OlgameError('a rule needs a wrong expert\'s next weight, such as wrong = "w/2"')
        super().__init__(**settings)
        if self.randomized and self.on_mistake:
            raise OlgameError('update = "on-mistake" needs vote = "majority"')
        formulas: list[Any] = [*self.first, self.wrong, self.right, *filter(None, [self.claimed])]
        if self.beta is None and any(formula.names & set(_RATES) for formula in formulas):
            self.beta = Fraction(1, 2)
        self.names = self.wrong.names | self.right.names
        self._known: Known = {}
        self.rates = {} if self.beta is None else rates(self.beta)
        self.figures = {name: WEIGHT_FIGURES[name] for name in ("W", *self.rates)}  # type: ignore[misc]
        self.experts = len(self.first) if self.first[1:] else None
        self.pseudocode = self._in_words().following(self.tie, self.on_mistake)
        if self.claimed:
            self.theorem = f"Its designer claims that {self.claimed} in every game, with no proof."

    def _in_words(self) -> Pseudocode:
        first = ", ".join(map(str, self.first[:8])) + (", …" if self.first[8:] else "")
        right = "" if self.right == Formula("w") else f", and a right one's to {self.right}"
        whom = "the experts weights" if self.experts else "every expert weight"
        steps = Rule.pseudocode._replace(
            start=f"give {whom} {first}",
            update=f"set a wrong expert's weight w to {self.wrong}{right}",
        )
        drawn = "follow one expert, drawn by weight"
        return steps._replace(predict=drawn) if self.randomized else steps

    def facing(self, rules: Rules) -> Self:
        if self.experts not in (None, rules.panel.size):
            experts = plural(rules.panel.size, "expert")
            raise OlgameError(f"the rule's start has {self.experts} weights, for {experts}")
        self.start(rules.panel.size)  # which refuses now any weight that is undefined
        return self

    def weigh(self, state: State) -> Weights:
        return Weights([each.weight for each in state])

    def fast_path(self) -> ByRule:
        numbers = {
            name: Formula(name, number=arithmetic.as_number(value))
            for name, value in self.rates.items()
            if isfinite(value)
        }
        wrong, right = self.wrong.replaced(numbers), self.right.replaced(numbers)
        return ByRule(wrong, right, self.tie, self.on_mistake, self.randomized)
