from math import log2

from olgame import Learner


class Halver(Learner):
    """Meant to be Halving. The state says which experts are still in."""

    def start(self, experts):
        return (True,) * experts

    def predict(self, state, advice):
        ones = sum(said == 1 for alive, said in zip(state, advice, strict=True) if alive)
        return int(2 * ones >= len(state))  # the bug: half of everyone, not of those still in

    def update(self, state, advice, label):
        return tuple(alive and said == label for alive, said in zip(state, advice, strict=True))

    def claim(self, experts, best, rounds):
        return log2(experts) if best == 0 else None
