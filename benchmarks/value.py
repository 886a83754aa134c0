"""The value of a game, in the solver benchmark's units. Each row runs in a fresh process."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks.common import random_table, timed
from benchmarks.solver import one_unit
from olgame import Free, HypothesisClass, Puzzle, make_learner, solve
from olgame.rules.position import Rules
from olgame.rules.value import Value

SEEDS = range(5)


def value(panel, rounds, budget, steps=1):
    rules = Rules(panel, rounds, budget)
    return Value(rules, steps).of(rules.start())


def par(learner, panel, rounds, budget):
    return solve(Puzzle(make_learner(learner), panel, rounds=rounds, budget=budget)).par


def tables(experts, rounds, budget, steps=1):
    return [partial(value, random_table(experts, rounds, s), rounds, budget, steps) for s in SEEDS]


CASES = {
    "free, 10,000 experts, budget 5": [partial(value, Free(10_000), 100, 5)],
    "free, 10,000 experts, budget 10": [partial(value, Free(10_000), 100, 10)],
    "table, 32 x 24, budget 3": tables(32, 24, 3),
    "table, 64 x 60, budget 4": tables(64, 60, 4),
    "any p, table, 64 x 30, budget 3": tables(64, 30, 3, None),
    "63 thresholds, budget 3": [partial(value, HypothesisClass("thresholds", 63), 100, 3)],
    "par, soa, intervals 27": [partial(par, "soa", HypothesisClass("intervals", 27), 27, 0)],
    "par, soa, intervals 55": [partial(par, "soa", HypothesisClass("intervals", 55), 55, 0)],
    "par, wm, free, 1,000 x 60, budget 6": [partial(par, "wm", Free(1000), 60, 6)],
}


def measure(name):
    par("wm", Free(2), 2, 0)  # loading the solver is no part of a search
    runs = [timed(case) for case in CASES[name]]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return runs, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main():
    unit = one_unit()
    print(f"one unit: {unit:.2f} s")
    for name in CASES:
        with ProcessPoolExecutor(1) as pool:
            runs, megabytes = pool.submit(measure, name).result()
        slowest = max(seconds for seconds, _ in runs)
        answers = " ".join(f"{float(answer):g}" for _, answer in runs)
        cost = f"{slowest:.3f} s  1/{unit / slowest:.0f} unit  {megabytes:.0f} MB"
        print(f"{name:<36} {cost}  {answers}")


if __name__ == "__main__":
    main()
