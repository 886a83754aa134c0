"""The registry of learners, and the reading of their settings."""

import re
from fractions import Fraction
from typing import Any

from olgame.core import limits
from olgame.core.errors import OlgameError, quoted, unknown
from olgame.core.learners.base import Learner, Player
from olgame.core.learners.custom import Custom
from olgame.core.learners.hedge import Hedge
from olgame.core.learners.leader import Leader
from olgame.core.learners.majority import Halving, RandomizedWeightedMajority, WeightedMajority
from olgame.core.learners.restart import Restart
from olgame.core.learners.soa import StandardOptimal

LEARNERS: dict[str, type[Player]] = {
    kind.name: kind
    for kind in (
        Halving,
        WeightedMajority,
        RandomizedWeightedMajority,
        Hedge,
        Leader,
        Restart,
        StandardOptimal,
    )
}

Setting = str | float | Fraction | None


def make_learner(
    name: str,
    *,
    beta: Setting = None,
    epsilon: Setting = None,
    eta: Setting = None,
    seed: int | None = None,
) -> Player:
    """A built-in learner by name.

    >>> print(make_learner("wm", epsilon=0.1))
    Weighted Majority, β = 9/10
    """
    kind = learner_class(name)
    for key, value in {"beta": beta, "epsilon": epsilon, "eta": eta, "seed": seed}.items():
        if value is not None and key not in kind.takes:
            raise OlgameError(f"{kind.name} takes no {key}")
    if beta is not None and epsilon is not None:
        raise OlgameError("give beta or epsilon, not both: epsilon is 1 - beta")
    settings: dict[str, Any] = {} if seed is None else {"seed": seed}
    if beta is not None:
        settings["beta"] = _proportion("beta", beta)
    if epsilon is not None:
        settings["beta"] = 1 - _proportion("epsilon", epsilon)
    if eta is not None and str(eta).strip().lower() != "anytime":
        rate = _exact("eta", eta)
        if not 1e-100 <= rate <= 1e100:
            raise OlgameError(
                f'eta must be "anytime" or above 0 (from 1e-100 to 1e100), not {quoted(eta)}'
            )
        settings["eta"] = float(rate)
    return kind(**settings)


def learner_class(name: str) -> type[Player]:
    name = name.strip().lower()
    if name not in LEARNERS:
        raise unknown("learner", name, LEARNERS)
    return LEARNERS[name]


def as_player(learner: Learner) -> Player:
    """A built-in learner as it is. Any other, even a subclass of one, is checked as it plays."""
    if isinstance(learner, Player) and type(learner) in (Custom, *LEARNERS.values()):
        return learner
    if not isinstance(learner, Learner):
        raise OlgameError(f"{quoted(learner)} is not an instance of olgame.Learner")
    return Custom(learner)


def _exact(key: str, value: Setting) -> Fraction:
    text = str(value).replace(" ", "")  # str(0.9) is "0.9", so it becomes exactly 9/10
    try:
        if not re.search(r"[eE][-+]?[\d_]{4}", text):  # Fraction would compute 10^exponent
            return Fraction(text)
    except (ValueError, ZeroDivisionError):
        pass
    raise OlgameError(f'{key} must be a number such as 0.5 or "1/2", not {quoted(value)}')


def _proportion(key: str, value: Setting) -> Fraction:
    exact = _exact(key, value)
    if not 0 <= exact <= 1:
        raise OlgameError(f"{key} must be from 0 to 1, not {quoted(value)}")
    if exact.denominator > limits.BETA_DENOMINATOR:
        raise OlgameError(
            f"{key} {quoted(value)} has a denominator past the limit of 10^9; "
            'give fewer digits, or a fraction such as "1/3"'
        )
    return exact
