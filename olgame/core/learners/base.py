"""The interface that every learner, built in or not, is written against."""

from collections.abc import Sequence
from typing import Any

from olgame.core.advice import Advice, Mistakes, count_mistakes
from olgame.core.bounds import Bound, Tally
from olgame.core.panels import Panel

State = Any  # whatever the learner likes, so long as it is immutable and hashable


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


class Player(Learner):
    """A learner as olgame itself plays it: with a name, settings and theorems."""

    name: str
    title: str
    pseudocode: tuple[str, ...] = ()
    theorem = ""
    takes: tuple[str, ...] = ()
    proven = True  # may the solver rely on its bounds?

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        """Its theorems by key, the main one first."""
        raise NotImplementedError

    def main_bound(self, tally: Tally) -> Bound:
        return next(iter(self.bounds(tally).values()))

    def settings(self) -> dict[str, str | int | float]:
        """What a file must hold, beside the name, to make this learner again."""
        return {}

    def facing(self, panel: Panel, budget: int | None) -> "Player":
        """The learner that will play on this panel, or an error that says why it cannot."""
        return self

    def __str__(self) -> str:
        return self.title


class Multiplicative(Player):
    """A learner that votes by the weights factor^mistakes. NumPy can play these in bulk."""

    symmetric = True
    forgiving = True  # does an expert keep some weight after a mistake?

    def factor(self, experts: int, round_number: int) -> float:
        raise NotImplementedError

    def state_after(self, rounds: int, mistakes: Mistakes) -> State:
        return mistakes
