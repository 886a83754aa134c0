"""Long stress runs: python -m benchmarks.stress input|fuzz|formulas|kills|limits|sizes.

They need the test extras.
"""

import asyncio
import random
import resource
import shutil
import subprocess
import sys
import time
import zipfile
from collections import Counter
from pathlib import Path

from benchmarks.app import visit
from benchmarks.common import OLGAME, command, scratch
from olgame.files.exercise_file import load_exercise
from olgame.files.progress import file_record
from olgame.files.store import data_folder
from tests.fuzz import READERS, fuzz
from tests.fuzz_formulas import fuzz as fuzz_parser
from tests.tui.monkey import thrash

MEMORY_CAP, SECONDS_CAP = 2 * 2**30, 120


def random_input(first=0, last=200):
    taken = Counter()
    for seed in range(int(first), int(last)):
        try:
            taken += asyncio.run(thrash(seed, events=500))
        except Exception as error:
            raise SystemExit(f"seed {seed} crashed: {error!r}") from error
    print(f"{taken.total():,} events, no crash:", dict(taken))


def fuzz_readers():
    for reader in READERS:
        print(reader, "exit codes:", dict(fuzz(reader, 5000)), flush=True)


def fuzz_formulas():
    _cap()
    started, outcomes = time.perf_counter(), fuzz_parser(100_000)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
    print(f"{dict(outcomes)} in {time.perf_counter() - started:.1f} s and {peak:.0f} MB")


def kills():
    """Each move of this game is a new best, so the player does little but save."""
    path, generator, mid_write = Path("long.toml"), random.Random(0), 0
    path.write_text('[learner]\nname="wm"\n[panel]\nkind="free"\nexperts=2000\n[rules]\nrounds=900')
    source = load_exercise(path)
    Path("moves").write_text(f"{'1' * 2000}:0\n" * 900)
    for _ in range(200):
        shutil.rmtree("home", ignore_errors=True)
        with Path("moves").open() as moves:
            arguments = [*OLGAME, "play", str(path), "--plain"]
            child = subprocess.Popen(arguments, stdin=moves, stdout=subprocess.PIPE, text=True)
        played = generator.randint(5, 40)
        next(line for line in child.stdout if line.startswith(f"Round {played + 1} of"))
        time.sleep(generator.random() / 200)
        child.kill()
        played += child.communicate()[0].count("Score ")  # a round is shown once the last is saved
        record = file_record(data_folder(), source)
        mid_write += any(Path("home").rglob(".*.tmp"))
        assert not record.problems
        assert record.best.score >= played
    print(f"200 kills, {mid_write} of them with a file half written: nothing lost or damaged")


def _puzzle(panel, rounds=1, beta="1/2", size=0):
    text = f'[learner]\nname="wm"\nbeta="{beta}"\n[rules]\nrounds={rounds}\n[panel]\n{panel}\n'
    Path("p.toml").write_text(text.ljust(size, "#"))
    return "replay", "p.toml"


def _written(kind, experts, rows):
    return _puzzle(f'kind="{kind}"\nadvice={["0" * experts] * rows}')


def _hand_in(size):
    Path("h.toml").write_text('student="s"\n'.ljust(size, "#"))
    return "grade", "workshop", "h.toml"


def _zip(entries, size):
    with zipfile.ZipFile("h.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(entries):
            archive.writestr(f"{number}.toml", "#" * (size // entries + (number < size % entries)))
    return "grade", "workshop", "h.zip"


def _data(experts):
    Path("d.csv").write_text(
        "\n".join([",".join(map(str, range(experts + 1))), *["1," * experts + "1"] * 300])
    )
    return "run", "d.csv", "--label", "0"


def _cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_CAP, SECONDS_CAP))


def limits():
    pair = 'kind="free"\nexperts=2'
    cases = {
        "experts": lambda over: _puzzle(f'kind="free"\nexperts={10_000 + over}'),
        "rounds": lambda over: (*_puzzle(pair, 10_000 + over), "--moves", "01:0 01:1 " * 5000),
        "pool instances": lambda over: _written("pool", 2, 10_000 + over),
        "advice cells": lambda over: (*_written("table", 10_000, 1000 + over), "--moves", "0"),
        "puzzle file": lambda over: _puzzle(pair, size=16 * 2**20 + over),
        "denominator": lambda over: _puzzle(pair, beta=f"1/{10**9 + over}"),
        "hand-in": lambda over: _hand_in(2**20 + over),
        "zip entries": lambda over: _zip(10_000 + over, 0),
        "zip size": lambda over: _zip(256, 256 * 2**20 + over),
        "run's experts": lambda over: _data(10_000 + over),
    }
    for name, case in cases.items():
        at, past = (command(*case(over), preexec_fn=_cap) for over in (0, 1))
        assert (at.code, "past the limit" in at.output) == (0, False), at.output[-500:]
        assert "past the limit" in past.output, past.output[-500:]
        print(
            f"{name:<15} at: {at.seconds:.1f} s, {at.megabytes:.0f} MB; past: {past.seconds:.1f} s"
        )

    generator = random.Random(0)
    table = [f"{generator.getrandbits(20):020b}" for _ in range(300)]
    for learner, panel in (
        ("rwm", f'kind="table"\nadvice={table}'),
        ("rwm", 'kind="free"\nexperts=40'),
        ("leader", 'kind="free"\nexperts=10000'),
        ("restart", f'kind="pool"\nadvice={table}'),
    ):
        Path("p.toml").write_text(
            f'[learner]\nname="{learner}"\n[rules]\nrounds=300\nscore="regret"\n[panel]\n{panel}'
        )
        run = command("solve", "p.toml", preexec_fn=_cap)
        assert run.code == 0, run.output[-500:]
        print(
            f"solver, {learner}: {run.seconds:.1f} s, {run.megabytes:.0f} MB;",
            run.output.split("\n")[0],
        )


def sizes():
    """Jobs that are large or awkward, but within the limits."""
    generator = random.Random(0)

    def report(name, *arguments):
        run = command(*arguments)
        assert run.code < 2, run.output[-500:]
        print(f"{name:<44} {run.seconds:5.1f} s  {run.megabytes:.0f} MB", flush=True)

    def rows(experts, count):
        return [f"{generator.getrandbits(experts):0{experts}b}" for _ in range(count)]

    for name, panel, rounds in (
        ("free 64 x 100", 'kind="free"\nexperts=64', 100),
        ("table 1,000 x 1,000", f'kind="table"\nadvice={rows(1000, 1000)}', 1000),
        ("5,000 variants", f'kind="table"\nvariants={[["01"] * 8] * 5000}', 8),
    ):
        _puzzle(panel, rounds)
        report(f"check --time-limit 1, {name}", "check", "p.toml", "--time-limit", "1")
    report("check, 5,000 variants", "check", "p.toml")

    for name, table in (("2", ["01"] * 10_000), ("64", rows(64, 10_000))):
        _puzzle(f'kind="table"\nadvice={table}', 10_000, beta="0.999999999")
        moves = " ".join(generator.choices("0001", k=10_000))
        report(f"replay at beta = 1 - 1e-9, {name} x 10,000", "replay", "p.toml", "--moves", moves)

    moves = [f"{generator.randint(1, 140)}:{generator.getrandbits(1)}" for _ in range(9_990)]
    _puzzle(f'kind="pool"\nclass="intervals"\nsize=140\n[play]\nmoves={moves}', 10_000)
    first_frame, *_, megabytes = visit([*OLGAME, "play", "p.toml"], "01uuu")
    print(f"the app, 9,871 experts after 9,990 moves     {first_frame:5.1f} s  {megabytes:.0f} MB")


if __name__ == "__main__":
    runs = {
        "input": random_input,
        "fuzz": fuzz_readers,
        "formulas": fuzz_formulas,
        "kills": kills,
        "limits": limits,
        "sizes": sizes,
    }
    with scratch():
        runs[sys.argv[1]](*sys.argv[2:])
