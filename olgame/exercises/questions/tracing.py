"""Questions that follow a given game round by round."""

import math
import re
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, Self

from olgame.common.errors import LearnerError, OlgameError
from olgame.common.words import bracketed, listed, plural
from olgame.exercises.game_paper import MOST_EXPERTS_SHOWN
from olgame.exercises.game_words import traced_round, traced_vote
from olgame.exercises.questions.question import Asked, Key, Question, Slips, added, short, spaced
from olgame.formulas import Formula, Number, arithmetic
from olgame.formulas.arithmetic import inexact, written
from olgame.learners import make_learner
from olgame.learners.by_features import in_figures, of_features
from olgame.learners.shared import factor_of, other_conventions
from olgame.rules.advice import UNDECIDED
from olgame.rules.game import Game
from olgame.rules.learner import Algorithm
from olgame.rules.weights import Powers, Weights

_TIE, _MOST_TRACED = "tie", 12


class AfterARound(Question):
    shows: tuple[str, ...] = ("learner", "game")
    first_round = 0

    @abstractmethod
    def figure(self) -> Number | float: ...

    def find_key(self) -> Key:
        return Key(self.figure())

    @cached_property
    def then(self) -> Game:
        return self.given.prefix(self.asked.round)

    @property
    def when(self) -> str:
        return f"after round {self.asked.round}" if self.asked.round else "at the start"

    def slips(self) -> Slips:
        learner, beta = self.learner, self.learner.penalty
        yield from self.slips_of_convention()
        if beta is not None and "beta" in learner.settings():
            yield "ε for β", self.against(learner.having(beta=1 - beta)).figure()
        # Where there are two answers only, the wrong one often is the last round's by chance.
        if self.asked.round > (self.first_round or 0) and (
            learner.randomized or not self.first_round
        ):
            earlier = self.asked._replace(round=self.asked.round - 1)
            yield "the round before", type(self)(self.given, earlier).figure()

    def slips_of_convention(self) -> Slips:
        for slip, learner in other_conventions(self.learner):
            with suppress(LearnerError):  # a rule may fail in a game that it does not really play
                yield slip, self.against(learner).figure()

    def against(self, learner: Algorithm) -> Self:
        """The same question, with another learner on the same advice and labels."""
        other = Game(self.puzzle.against(learner)).play(*self.then.moves)
        return type(self)(other, self.asked)

    def weights_before(self, index: int) -> str:
        learner = of_features(self.learner)
        assert learner
        return f"{learner.written(self.given.prefix(index).state)} before round {index + 1}."

    def traced(self, rounds: int) -> list[str]:
        """A learner of features, step by step. It is long, so it comes after the answer."""
        first = max(0, rounds - _MOST_TRACED)
        steps = [traced_round(self.then, index) for index in range(first, rounds)]
        return ["Step by step:", self.weights_before(first), *steps] if steps else []

    def word(self, p_one: float) -> str:
        """A prediction or a label, as the panel has it."""
        plain = p_one in (0, 1) or p_one is UNDECIDED
        return self.puzzle.panel.said(p_one) if plain else short(p_one)


class Prediction(AfterARound):
    what = "prediction"
    first_round = 1

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self.learner.sees_features:
            return "Follow the weights up to this round. They change only after a mistake."
        tie = "" if self.learner.randomized else f" A tie says {self.learner.tie}."
        return f"Weigh the experts as they stood before this round.{tie}"

    def figure(self) -> float:
        return self.given.step(self.asked.round - 1).p_one

    def wording(self) -> str:
        (zero, one), number = self.puzzle.panel.words, self.asked.round
        if self.learner.randomized:
            return f"What is the chance that the learner says {one} in round {number}?"
        if self.learner.tie is UNDECIDED:
            return f"What does the learner predict in round {number}: {zero}, {one} or {_TIE}?"
        return f"What does the learner predict in round {number}, {zero} or {one}?"

    def shown_answer(self) -> str:
        return super().shown_answer() if self.learner.randomized else self.word(self.figure())

    def model_answer(self) -> str:
        return _TIE if self.figure() is UNDECIDED else super().model_answer()

    def working(self) -> list[str]:
        if self.learner.sees_features:
            index = self.asked.round - 1
            return [self.weights_before(index), traced_vote(self.then, index), *self.traced(index)]
        number, learner, said = self.asked.round, self.learner, self.shown_answer()
        state, advice = self.given.prefix(number - 1).state, self.given.round(number - 1).advice
        exact, (zero, one) = learner.weigh(state), self.puzzle.panel.words
        if exact is None or (learner.penalty is None and "W" not in learner.figures):
            sides = zip((zero, one), learner.sides(state, advice) or (), strict=False)
            votes = [f"{label} {side.caption}." for label, side in sides]
            return [f"Its rule: {learner.pseudocode.predict}.", *votes, f"So it says {said}."]
        weights = [float(inexact(exact.of(expert))) for expert in range(len(advice))]
        pairs = list(zip(weights, advice, strict=True))
        zeros, ones = ([w for w, each in pairs if w and each == label] for label in (0, 1))
        end = f"So the vote goes to {said}."
        if learner.ties(state, advice):
            end = f"That is a tie, and a tie says {said}."
        if learner.randomized:
            shares = f"{short(sum(ones))} out of {short(sum(weights))}"
            end = f"So the chance of {one} is {shares}: {said}."
        elif learner.drops_experts:
            who = (
                "The experts who are left vote" if learner.on_mistake else "The version space votes"
            )
            return [f"{who}: {len(zeros)} for {zero}, {len(ones)} for {one}.", end]
        before = f"Before round {number} the weights are {spaced(map(short, weights), ', ')}."
        return [before, f"For {zero}: {added(zeros)}.", f"For {one}: {added(ones)}.", end]

    def slips(self) -> Slips:
        if self.learner.randomized:
            yield "the chance of 0", 1 - self.figure()
        yield from super().slips()

    def read(self, text: str, stored: bool) -> Formula:
        label = self.puzzle.panel.label_of(text)
        if label is None and self.learner.tie is UNDECIDED and text.lower() in (_TIE, "a tie", "="):
            return Formula(_TIE, number=Fraction(1, 2))
        return super().read(text if label is None else str(label), stored)

    def refuse_impossible(self, value: Number) -> None:
        if not 0 <= value <= 1:
            raise OlgameError(self.worded("a prediction is 0 or 1, or a chance between them"))


class Loss(AfterARound):
    what = "loss"
    hint = "It is the chance that the prediction differs from the label."
    first_round = 1

    def figure(self) -> float:
        return self.given.step(self.asked.round - 1).loss

    def wording(self) -> str:
        return f"What is the learner's loss in round {self.asked.round}?"

    def working(self) -> list[str]:
        step = self.given.step(self.asked.round - 1)
        if self.learner.sees_features:
            return [
                traced_round(self.then, self.asked.round - 1),
                f"So the loss is {step.loss}.",
                *self.traced(self.asked.round - 1),
            ]
        if self.puzzle.peek:
            said, label = self.word(step.prediction), self.word(step.label)
            return [f"The learner drew {said} and the label was {label}."]
        loss = f"1 − {short(step.p_one)} = " if step.label else ""
        end = f"The label was {self.word(step.label)}, so the loss is {loss}{short(step.loss)}."
        return [*Prediction(self.given, self.asked).working(), end]

    def slips(self) -> Slips:
        if self.learner.randomized:
            yield "the chance of being right", 1 - self.figure()
        yield from super().slips()


class TotalWeight(AfterARound):
    what = "total_weight"
    subjects: ClassVar[tuple[str, ...]] = ("W =",)
    hint = "Work out each weight, round by round. Then add them up."

    def check(self) -> None:
        steady = factor_of(self.learner) == factor_of(self.learner, round_number=2)
        if self.learner.sees_features and (self.takes_expert or "W" in self.learner.figures):
            return
        if "W" not in self.learner.figures or not steady:
            raise OlgameError(f"{self.what} needs a learner whose weights follow one fixed rule")

    def weights_after(self, rounds: int) -> Weights:
        state = self.given.prefix(rounds).state
        weights = Weights(state) if self.learner.sees_features else self.learner.weigh(state)
        assert weights
        return weights

    @cached_property
    def weights(self) -> Weights:
        return self.weights_after(self.asked.round)

    def figure(self) -> Number:
        return self.weights.total()

    def wording(self) -> str:
        return f"What is the total weight W {self.when}?"

    def working(self) -> list[str]:
        if self.learner.sees_features:
            total = " + ".join(map(in_figures, self.then.state))
            return [f"W = {total} = {self.shown_answer()}.", *self.traced(self.asked.round)]
        weights = self.weights
        terms = [float(inexact(weights.of(expert))) for expert in range(self.given.tally.N)]
        total = added(terms) if 0 < sum(terms) < math.inf else written(self.key.exact, 4)
        if not isinstance(weights, Powers):
            return [f"In each round, {self.learner.pseudocode.update}.", f"W = {total}."]
        powers = f"The weights are {', '.join(f'β^{power}' for power in weights.exponents)}."
        return [*self._what_beta_is(), powers, f"W = {total}."]

    def _what_beta_is(self) -> list[str]:
        beta = getattr(self.weights, "beta", None)
        return (
            [f"A mistake multiplies by β = e^(−η) = {beta:.4g}."] if isinstance(beta, float) else []
        )


class Weight(TotalWeight):
    what = "weight"
    subjects = ("w =",)
    takes_expert = True

    @property
    def hint(self) -> str:  # type: ignore[override]
        if self.learner.sees_features:
            return "Work out each prediction in turn. The weights change only after a mistake."
        return "Find the rounds in which this expert was wrong, and follow its weight through them."

    @property
    def expert(self) -> int:
        return self.asked.expert or 0

    def figure(self) -> Number:
        return self.weights.of(self.expert)

    @property
    def text(self) -> str:
        return self.asked.say or self.wording()

    def wording(self) -> str:
        if learner := of_features(self.learner):
            return f"What is {learner.weight_in_words(self.expert)} {self.when}?"
        return f"What is {self.puzzle.panel.experts[self.expert]}'s weight {self.when}?"

    def working(self) -> list[str]:
        if learner := of_features(self.learner):
            return [
                f"{learner.written(self.then.state)} {self.when}.",
                *self.traced(self.asked.round),
            ]
        rounds, name = enumerate(self.then.rounds, 1), self.puzzle.panel.experts[self.expert]
        wrong = [number for number, each in rounds if each.advice[self.expert] != each.label]
        when = f"{'rounds' if wrong[1:] else 'round'} {spaced(wrong).replace(' ', ', ')}"
        lines = [f"{name} was wrong in {when}." if wrong else f"{name} has not been wrong."]
        if not isinstance(self.weights, Powers):
            each = map(self.weights_after, range(self.asked.round + 1))
            history = spaced(written(weights.of(self.expert), 4) for weights in each)
            return [*lines, f"From the start, its weights are {history}."]
        count, beta = self.weights.exponents[self.expert], self.weights.beta
        if self.learner.on_mistake and count != len(wrong):
            lines.append(f"The learner too was wrong in {count} of those, and only they count.")
        power = f"{f'{beta:.4g}' if isinstance(beta, float) else bracketed(beta)}^{count}"
        result = f"So the weight is β^{count} = {power} = {written(self.key.exact, 4)}."
        return [*lines, *self._what_beta_is(), result]

    def slips(self) -> Slips:
        if not self.learner.sees_features:
            yield "the share for the weight", self.then.weights[self.expert]
        yield from super().slips()


class VersionSpace(AfterARound):
    what = "version_space"
    hint = "Count the experts who have matched every label so far."

    def figure(self) -> int:
        return len(self.then.version_space)

    def wording(self) -> str:
        return f"How many {self.puzzle.experts_word} are in the version space {self.when}?"

    def working(self) -> list[str]:
        games = map(self.given.prefix, range(self.asked.round + 1))
        return [
            "Whoever is wrong drops out, whether or not the learner was wrong.",
            f"Its size went {' → '.join(str(len(game.version_space)) for game in games)}.",
            f"That leaves {self.puzzle.panel.name_experts(self.then.version_space) or 'nobody'}.",
        ]

    def slips_of_convention(self) -> Slips:
        if self.learner.penalty == 0:
            forgiving = make_learner("halving", tie=self.learner.tie, update="on-mistake")
            left = TotalWeight(self.given, self.asked).against(forgiving).figure()
            yield "weights changed only on mistakes", left


class LearnersMistakes(AfterARound):
    what = "mistakes"
    subjects = ("M =",)
    hint = "Work out each round's vote in turn, and add up the losses."

    def figure(self) -> float:
        return self.then.mistakes

    def wording(self) -> str:
        counted = "total loss" if self.puzzle.hides_coin else "mistakes"
        return f"What is M, the learner's {counted}, {self.when}?"

    def working(self) -> list[str]:
        if self.learner.sees_features:
            wrong = [str(number) for number, step in enumerate(self.then.steps, 1) if step.loss]
            rounds = f"round{'s' * (len(wrong) > 1)} {listed(wrong, _MOST_TRACED)}"
            found = f"It was wrong in {rounds}" if wrong else "It was never wrong"
            return [f"{found}, so M = {self.then.mistakes}.", *self.traced(self.asked.round)]
        steps, coin = self.then.steps, self.puzzle.hides_coin
        said = spaced(short(step.p_one) if coin else self.word(step.prediction) for step in steps)
        return [
            f"{f'The chances of {self.word(1)}' if coin else 'The predictions'}: {said}.",
            f"The labels: {spaced(self.word(step.label) for step in steps)}.",
            f"M = {added([step.loss for step in steps])}.",
        ]


class BestExpertsMistakes(AfterARound):
    what = "best_expert_mistakes"
    subjects = ("m =",)
    hint = "Count each expert's mistakes, and take the least."

    def figure(self) -> int:
        return self.then.best_expert_mistakes

    def wording(self) -> str:
        return f"What is m, the best {self.puzzle.expert_word}'s mistakes, {self.when}?"

    def working(self) -> list[str]:
        mistakes = ", ".join(map(str, self.then.expert_mistakes))
        return [f"The counts of mistakes are {mistakes}. The least is m = {self.figure()}."]


class Regret(AfterARound):
    what = "regret"
    hint = "It is the learner's loss, less the best expert's mistakes."

    def figure(self) -> Number:
        loss = arithmetic.as_number(self.then.mistakes)
        return arithmetic.subtract(loss, self.then.best_expert_mistakes)

    def wording(self) -> str:
        return f"What is the learner's regret {self.when}?"

    def working(self) -> Iterator[str]:
        yield from LearnersMistakes(self.given, self.asked).working()
        yield from BestExpertsMistakes(self.given, self.asked).working()
        loss, best = short(self.then.mistakes), self.then.best_expert_mistakes
        yield f"M − m = {loss} − {best} = {short(self.key.value)}."

    def slips(self) -> Slips:
        yield "M for regret", self.then.mistakes
        yield from super().slips()


class RunningBound(AfterARound):
    what = "bound"
    subjects = ("M ≤", "M =")
    hint = "Put this game's numbers into the learner's theorem. Help has it."

    def __init__(self, given: Game, asked: Asked) -> None:
        super().__init__(given, asked)
        if (
            given.tally.N > MOST_EXPERTS_SHOWN and not self.learner.sees_features
        ):  # then its wording gives m
            self.shows = ("learner",)

    def check(self) -> None:
        if not self.then.bound.applies:
            raise OlgameError(f"the bound does not apply here: {self.then.bound.reason}")

    def figure(self) -> float:
        return math.nan if self.then.bound.value is None else self.then.bound.value

    def wording(self) -> str:
        made = f", when the best expert has made {plural(self.then.tally.m, 'mistake')}"
        when = self.when + ("" if "game" in self.shows else made)
        which = " Use the bound that has η in it." if "η" in self.then.bound.formula else ""
        rounding = "" if self.learner.randomized else " You may round it down."
        return f"What limit does this learner's bound put on M {when}?{which}{rounding}"

    def working(self) -> list[str]:
        if learner := of_features(self.learner):
            found = learner.for_the_bound(self.then.tally.examples)
            return [
                f"M ≤ {self.then.bound.formula}.",
                found,
                f"So the bound is {self.shown_answer()}.",
            ]
        (experts, best, played, *_), beta = self.then.tally, self.learner.beta
        formula, value = self.then.bound.formula, self.key.value
        known = [f"N = {experts}", f"m = {best}", f"t = {played}", f"β = {beta}"]
        known += self.learner.details() if "η" in formula else []
        used = {"N", *re.findall(r"(?<![a-z])[mt](?![a-z])|[βη]", formula.replace("ε", "β"))}
        lines = [f"M ≤ {formula}.", f"Here {listed([k for k in known if k[0] in used], 4)}."]
        if beta and self.learner.penalty and "ln(1/β)" in formula:
            top = f"{math.log(experts):.4g} + {best} × {math.log(1 / beta):.4g}"
            bottom = float(1 - beta) if self.learner.randomized else math.log(2 / (1 + beta))
            return [*lines, f"({top}) / {bottom:.4g} = {value:.4g}."]
        return [*lines, f"So the bound is {value:.4g}."]

    def accepts(self, answer: Formula) -> bool:
        return super().accepts(answer) or self._is_rounded_down(answer.value({}))

    def _is_rounded_down(self, given: Number | None) -> bool:
        """A deterministic learner makes a whole number of mistakes."""
        if given is None or self.learner.randomized:
            return False
        return arithmetic.compare(given, arithmetic.floor(self.key.exact)) == 0

    def remark_on(self, right_answer: Formula) -> str:
        if not (self._is_rounded_down(right_answer.value({})) and super().remark_on(right_answer)):
            return super().remark_on(right_answer)
        value = written(self.key.exact)
        return f"The formula gives {value}. M is whole, so you may round that down."

    def slips(self) -> Slips:
        """The other logarithm, in place of that of N alone, and in place of them all."""
        right, tally = self.figure(), self.then.tally
        if self.learner.sees_features:
            return
        for_experts = right - (self.learner.main_bound(tally._replace(N=1)).value or 0)
        for factor in (math.log(2), 1 / math.log(2)) if tally.N > 1 else ():
            yield "ln for log₂", right + for_experts * (factor - 1)
            yield "ln for log₂", right * factor
        yield from super().slips()

    def slips_of_convention(self) -> Slips:
        return iter(())
