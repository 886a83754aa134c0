from math import log2

from olgame import Learner


class Thirds(Learner):
    """Weighted Majority with β = 1/3. The default state is the tuple of experts' mistakes."""

    symmetric = True

    def predict(self, state, advice):
        weight = {0: 0, 1: 0, None: 0}  # None is a blank cell in real data
        for mistakes, said in zip(state, advice, strict=True):
            weight[said] += 3 ** (max(state) - mistakes)  # whole numbers keep ties exact
        return int(weight[1] >= weight[0])

    def claim(self, experts, best, rounds):
        return (log2(experts) + best * log2(3)) / log2(3 / 2)
