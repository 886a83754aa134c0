"""`run` and `simulate` beside river and a loop, and on long files. Needs: pip install river"""

import sys
from functools import partial
from itertools import product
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


def write_long(path, rows):
    """One expert's forecasts after another's, so that every round's rows are far apart."""
    advice, labels = forecasts(rows // EXPERTS, 0)
    with path.open("w") as stream:
        stream.write("question,who,says,label\n")
        for expert in range(EXPERTS):
            said = zip(advice[:, expert].tolist(), labels.tolist(), strict=True)
            stream.writelines(f"q{n},person {expert},{a},{y}\n" for n, (a, y) in enumerate(said))


def simulation_loop(trials, beta=0.5, experts=50, rounds=2000):
    random = np.random.default_rng(0)
    for _ in range(trials):
        labels = random.integers(0, 2, rounds)
        wrong = random.random((rounds, experts)) < [0.1, *[0.5] * (experts - 1)]
        weights, loss = np.ones(experts), 0
        for row, label in zip(labels[:, None] ^ wrong, labels, strict=True):
            loss += abs(label - weights @ row / weights.sum())
            weights[row != label] *= beta
            weights /= weights.max()


def compare(baseline, works):
    """The machine's speed drifts, so they take turns, and the median ratio counts."""
    turns = [[timed(work, 1)[0] for work in (baseline, *works.values())] for _ in range(5)]
    seconds, ratios = (
        np.median(turns, axis=0),
        np.median([t[0] / np.array(t) for t in turns], axis=0),
    )
    print(f"  baseline {seconds[0]:.2f} s")
    for name, took, ratio in zip(works, seconds[1:], ratios[1:], strict=True):
        print(f"  {name:<16}{took * 1000:6.1f} ms  {ratio:.1f}x")


def files():
    """They come first, while this process is small: a child starts as a copy."""
    shapes = {"wide": (write_csv, []), "long": (write_long, ["--long", "question,who,says"])}
    for name, (write, flags) in shapes.items():
        first = None
        for rows in (100_000, 1_000_000):
            write(Path("data.csv"), rows)
            run = command("run", "data.csv", "--label", "label", "--json", *flags)
            assert f'"rows_used": {rows // EXPERTS if flags else rows}' in run.output
            first = first or run.seconds
            ratio = run.seconds / first
            print(f"{name} {rows:>9,}: {run.seconds:.2f} s  {ratio:.1f}x  {run.megabytes:.0f} MB")


def simulations():
    for trials in (200, 2000):
        run = command("simulate", *f"--experts 50 --rounds 2000 --trials {trials} --json".split())
        print(f"simulate, {trials} trials: {run.seconds:.2f} s  {run.megabytes:.0f} MB")
    simulate = partial(olgame.simulate, experts=50, rounds=2000, trials=200)
    works = {
        f"{nature} {name}": partial(simulate, olgame.make_learner(name), nature)
        for nature, name in product(("noisy", "coins", "contrary"), ("wm", "rwm", "hedge"))
    }
    compare(partial(simulation_loop, 200), works)


def arrays():
    random = np.random.default_rng(0)
    coins = random.integers(0, 2, (20_000, EXPERTS + 1))
    cases = {
        "skilled": forecasts(20_000, 0),
        "coin-tossing": (coins[:, 1:].copy(), coins[:, 0].copy()),
        "real-valued": (random.random((20_000, EXPERTS)), np.zeros(20_000)),
    }
    for name, (advice, labels) in cases.items():
        print(f"{name} experts, beside river")
        losses = name == "real-valued"
        given = {"losses": advice} if losses else {"advice": advice, "labels": labels}
        works = {
            learner: partial(olgame.run, olgame.make_learner(learner), **given)
            for learner in ("hedge" if losses else "wm", "rwm")
        }
        compare(partial(river_loop, advice, labels), works)


if __name__ == "__main__":
    with scratch():
        for part in (files, simulations, arrays):
            if part.__name__ in (sys.argv[1:] or [part.__name__]):
                part()
