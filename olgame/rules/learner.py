"""The interface that every learner, built in or not, is written against."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from operator import eq
from typing import Any, ClassVar, NamedTuple, Self

from olgame.common.errors import OlgameError
from olgame.common.words import percent
from olgame.formulas import Number
from olgame.rules.advice import UNDECIDED, Advice, count_mistakes
from olgame.rules.bounds import Bound, Moment, Tally
from olgame.rules.fast_path import FastPath
from olgame.rules.position import Rules
from olgame.rules.weights import Weights

State = Any  # whatever the learner likes


class Learner:
    """A learner is a few pure functions of a state. Only `predict` has to be written.

    Unless `start` and `update` say otherwise, the state is the tuple of the experts' mistakes.
    """

    randomized = False  # may `predict` answer with a probability between 0 and 1?
    symmetric = False  # is the state one sortable item for each expert, in no special order?
    seed = 0

    def start(self, experts: int) -> State:
        """The state before the first round."""
        return (0,) * experts

    def predict(self, state: State, advice: Advice) -> float:
        """The probability of saying 1."""
        raise NotImplementedError("a learner needs a predict(state, advice) method")

    def update(self, state: State, advice: Advice, label: int) -> State:
        """The state after the label is revealed."""
        return count_mistakes(state, advice, label)

    def weights(self, state: State) -> Sequence[float] | None:
        """Each expert's say in the next vote, on any scale. It is only for show."""
        return None

    def claim(self, experts: int, best: int, rounds: int) -> float | None:
        """The most mistakes that you say it can make when the best expert has made `best`."""
        return None


def tie_rule(tie: float) -> str:
    return "a tie is a mistake" if tie is UNDECIDED else f"a tie says {tie}"


class Pseudocode(NamedTuple):
    start: str
    vote: str
    predict: str
    update: str

    def following(self, tie: float, on_mistake: bool) -> "Pseudocode":
        """It is written for the usual conventions, and a course may have others."""
        update = f"only if it was wrong, {self.update.partition(', even if')[0]}"
        predict = re.sub("a tie (says 1|is a mistake)", tie_rule(tie), self.predict)
        return self._replace(predict=predict, update=update if on_mistake else self.update)


class Side(NamedTuple):
    """What speaks for one label in a vote."""

    share: float  # from 0 to 1
    caption: str  # to follow the label, as in "0 has weight 3/4"


class Setting(NamedTuple):
    """A key of [learner], an argument of `make_learner`, and if it has `help` an option too."""

    name: str
    read: Callable[..., Any]  # from what was typed; it raises OlgameError
    default: Any = None
    write: Callable[[Any], Any] = str
    symbol: str = ""  # for the learner's title, as in "β = 1/2"
    help: str = ""
    instead_of: str = ""  # the setting of which it is another spelling
    attribute: str = ""  # where it is kept, if not under its name
    optional: bool = False  # is it left out of a file while it has its default?
    only_words: bool = False  # does it make no difference to any game?
    is_formula: bool = False  # then `read` is also given the course's letters
    tried: tuple[str, ...] = ()  # the values at which a proof for all of them is tried


class Figure(NamedTuple):
    """A number about a game, which claims and proofs may use by its letter."""

    meaning: str
    value: Callable[[Any, Moment], Number | float]  # of the learner, at that moment
    whole: bool = False


class Algorithm(Learner):
    """The base of olgame's own learners.

    Besides a learner's methods, each needs `bounds`, a `name`, a `title` and its `pseudocode`.
    """

    name: str
    title: str
    pseudocode: Pseudocode
    theorem = ""
    proof = ""  # the file beside it that proves the theorem, without .toml
    takes: ClassVar[tuple[Setting, ...]] = ()  # each becomes an attribute
    figures: ClassVar[dict[str, Figure]] = {}  # besides N, M, m and t
    built_in = True  # or is it a user's code, which may be slow, or answer differently next time?
    beta: Fraction | None = None
    tie: float = 1  # what it predicts when neither side is heavier
    on_mistake = False  # does it update only in rounds where it was wrong?
    drops_experts = False  # does a wrong expert lose its vote altogether?
    votes_by_weight = True  # if not, its weights only say who is left, and a board omits them
    needs_puzzle = False  # must it be told the rules, which data and an attack do not have?
    sees_features = False  # does it look at the instance, and not at the experts' advice?
    experts: int | None = None  # if it can play with only one number of them

    def __init__(self, **settings: Any) -> None:
        self._given = settings
        for each in self.takes:
            if not each.instead_of:
                setattr(self, each.attribute or each.name, settings.get(each.name, each.default))
        self.drops_experts |= self.penalty == 0
        if hasattr(self, "pseudocode"):
            self.pseudocode = self.pseudocode.following(self.tie, self.on_mistake)

    @property
    def penalty(self) -> Fraction | None:
        """What a mistake multiplies a weight by, if that is fixed."""
        return self.beta

    def having(self, **settings: Any) -> Self:
        """The same learner, with these settings changed."""
        return type(self)(**{**self._given, **settings})

    def settings(self, words: bool = True) -> dict[str, Any]:
        """What a file must hold, beside the name, to make this learner again."""
        kept = [each for each in self.takes if not each.instead_of]
        values = {each: getattr(self, each.attribute or each.name) for each in kept}
        return {
            each.name: each.write(value)
            for each, value in values.items()
            if not (each.optional and value == each.default) and (words or not each.only_words)
        }

    def facing(self, rules: Rules) -> "Algorithm":
        """The learner that will play by these rules, or an error that says why it cannot."""
        return self

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """Its theorems by key, the main one first."""
        raise NotImplementedError

    def main_bound(self, tally: Tally) -> Bound:
        return next(iter(self.bounds(tally).values()))

    def most_to_come(self, state: State) -> int | None:
        """The further mistakes that its proof allows, if the running bound does not show that."""
        return None

    def fast_path(self) -> FastPath | None:
        return None

    # The vote, for the screen and the working.

    def weigh(self, state: State) -> Weights | None:
        """Each expert's exact weight in the next vote."""
        return None

    def weights(self, state: State) -> Sequence[float] | None:
        exact = self.weigh(state)
        return exact.relative() if exact else None

    def sides(self, state: State, advice: Advice) -> tuple[Side, Side] | None:
        """The case for 0 and the case for 1, or None if it shows no weights."""
        weights, exact = self.weights(state), self.weigh(state)
        if weights is None:
            return None
        totals = {0: 0.0, 1: 0.0, None: 0.0}
        for weight, said in zip(weights, advice, strict=True):
            totals[said] += weight
        shares = [totals[label] / (totals[0] + totals[1] or 1) for label in (0, 1)]
        captions = (exact and exact.captions(advice)) or [f"has {percent(s)}" for s in shares]
        return Side(shares[0], captions[0]), Side(shares[1], captions[1])

    def ties(self, state: State, advice: Advice) -> bool:
        """Is its prediction decided by its rule for ties?"""
        weights = None if self.randomized else self.weigh(state)
        return weights is not None and bool(eq(*weights.on_each_side(advice)))

    def details(self) -> list[str]:
        """Its settings, as they follow its title."""
        values = self.settings()
        symbols = [(each.symbol, values.get(each.name)) for each in self.takes if each.symbol]
        shown = [f"{symbol} = {_brief(value)}" for symbol, value in symbols if value is not None]
        shown += [] if self.tie == 1 else [tie_rule(self.tie)]
        return shown + (["updating on mistakes"] if "update" in values else [])

    def __str__(self) -> str:
        return ", ".join([self.title, *self.details()])


def _brief(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.4g}"


def require_no_puzzle(learner: Algorithm) -> Algorithm:
    """Itself, if it can play where no rules are known in advance."""
    if learner.sees_features:
        raise OlgameError(f"{learner.name} plays only in a puzzle: it needs a class with features")
    if learner.needs_puzzle:
        raise OlgameError(
            f"{learner.name} plays only in a puzzle: it must know the rules in advance"
        )
    return learner
