"""Halving that starts again when it runs out of experts."""

from fractions import Fraction

from olgame.core.advice import Advice
from olgame.core.bounds import Bound, Tally
from olgame.core.learners.base import Player
from olgame.core.weights import ones_win

Dropped = tuple[int, ...]  # 1 for each expert who has erred since the last restart


class Restart(Player):
    """
    >>> Restart().update((0, 1, 1), advice=(1, 0, 0), label=0)  # the last survivor errs
    (0, 0, 0)
    """

    name = "restart"
    title = "Halving with restarts"
    symmetric = True
    pseudocode = (
        "let every expert be a survivor",
        "each round:",
        "    predict the survivors' majority (a tie says 1)",
        "    drop each wrong survivor",
        "    if none is left, bring all N back",
    )
    theorem = "M ≤ (m+1)(⌊log₂ N⌋ + 1) − 1: between two restarts every expert errs."

    def predict(self, state: Dropped, advice: Advice) -> int:
        return int(ones_win(Fraction(0), state, advice))

    def update(self, state: Dropped, advice: Advice, label: int) -> Dropped:
        dropped = [out if said == label else 1 for out, said in zip(state, advice, strict=True)]
        return (0,) * len(state) if all(dropped) else tuple(dropped)

    def weights(self, state: Dropped) -> list[float]:
        return [1.0 - out for out in state]

    def bounds(self, tally: Tally) -> dict[str, Bound]:
        value = (tally.m + 1) * tally.N.bit_length() - 1
        return {"restart": Bound(value, "(m+1)(⌊log₂ N⌋ + 1) − 1")}
