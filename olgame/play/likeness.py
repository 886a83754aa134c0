"""What a student is told when their class differs from the built-in learner."""

from collections.abc import Iterator
from itertools import groupby

from olgame.core.words import as_written, plural
from olgame.solver.likeness.comparing import Verdict
from olgame.solver.likeness.faults import FAULTS
from olgame.solver.likeness.games import CLAIM

_MOST_MOVES = 40


def explanation(verdict: Verdict, name: str) -> Iterator[str]:
    """`name` is the built-in learner's."""
    group, found, fault = verdict
    assert found
    size = f"{plural(len(found.rounds[0][0]), 'expert')} and {plural(len(found.rounds), 'round')}"
    yield f"With {size} (advice:label): {_in_brief(found.moves)}"
    expected, got = (as_written(each or 0) for each in (found.expected, found.got))
    if found.error:
        yield f"Yours fails: {found.error}"
    elif group == CLAIM:
        yield f"There yours has M = {as_written(found.mistakes)}, and the claim gives {expected}."
    else:
        yield f"In the last round {name} predicts {expected}, and yours {got}."
    if fault:
        yield f"The slip: {fault}. {FAULTS[fault]}"


def _in_brief(moves: list[str]) -> str:
    if len(moves) <= _MOST_MOVES:
        return " ".join(moves)
    runs = [(move, len(list(run))) for move, run in groupby(moves)]
    written = [move if count == 1 else f"{move} ({count:,} times)" for move, count in runs]
    return " ".join(written if len(written) <= _MOST_MOVES else [*written[:20], "…", *written[-5:]])
