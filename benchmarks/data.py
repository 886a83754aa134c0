"""`run` on arrays beside river and a NumPy loop, and on long files. Needs: pip install river"""

from functools import partial
from pathlib import Path

import numpy as np

import olgame
from benchmarks.common import command, scratch, timed

EXPERTS = 100


def forecasts(rounds, seed):
    random = np.random.default_rng(seed)
    labels = random.integers(0, 2, rounds)
    return labels[:, None] ^ (
        random.random((rounds, EXPERTS)) < np.linspace(0.3, 0.5, EXPERTS)
    ), labels


def numpy_loop(advice, labels):
    weights, mistakes = np.ones(EXPERTS), 0
    for row, label in zip(advice, labels, strict=True):
        mistakes += (2 * (weights @ row) >= weights.sum()) != label
        weights[row != label] *= 0.5
        weights /= weights.max()
    return mistakes


def river_loop(advice, labels):
    from river import base, ensemble

    class Column(base.Regressor):
        def __init__(self, index):
            self.index = index

        def learn_one(self, x, y):
            pass

        def predict_one(self, x):
            return x[self.index]

    model = ensemble.EWARegressor([Column(index) for index in range(EXPERTS)])
    for row, label in zip(advice.tolist(), labels.tolist(), strict=True):
        features = dict(enumerate(row))
        model.predict_one(features)
        model.learn_one(features, label)


def write_csv(path, rounds):
    with path.open("wb") as stream:
        stream.write((",".join(f"e{n}" for n in range(EXPERTS)) + ",label\n").encode())
        for seed in range(rounds // 5000):
            text = np.full((5000, 2 * EXPERTS + 2), ord(","), np.uint8)
            text[:, ::2], text[:, -1] = np.column_stack(forecasts(5000, seed)) + ord("0"), ord("\n")
            stream.write(text.tobytes())


def main():
    first = None
    for rounds in (
        100_000,
        1_000_000,
    ):  # first, while this process is small: a child starts as a copy
        write_csv(Path("long.csv"), rounds)
        run = command("run", "long.csv", "--label", "label", "--json")
        assert f'"rows_used": {rounds}' in run.output
        first = first or run.seconds
        print(
            f"{rounds:>9,} rows: {run.seconds:.2f} s  "
            f"{run.seconds / first:.1f}x  {run.megabytes:.0f} MB"
        )

    coins = np.random.default_rng(0).integers(0, 2, (20_000, EXPERTS + 1))
    cases = {
        "skilled": forecasts(20_000, 0),
        "coin-tossing": (coins[:, 1:].copy(), coins[:, 0].copy()),
    }
    for name, arrays in cases.items():
        river, loop = (timed(partial(f, *arrays), 3)[0] for f in (river_loop, numpy_loop))
        print(f"{name} experts: river {river:.2f} s, loop {loop:.3f} s")
        for learner in map(olgame.make_learner, ("wm", "rwm")):
            ours = timed(partial(olgame.run, learner, *arrays), 5)[0]
            print(
                f"  {learner.name:<4}{ours * 1000:.1f} ms  "
                f"{river / ours:.0f}x river  {loop / ours:.1f}x loop"
            )


if __name__ == "__main__":
    with scratch():
        main()
