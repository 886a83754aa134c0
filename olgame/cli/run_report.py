"""What `olgame run` prints."""

import math
import textwrap
from collections.abc import Callable, Iterator
from typing import Any

from olgame.cli.output import aligned
from olgame.core.words import number, plural
from olgame.files.data import DataTable
from olgame.files.report import totals
from olgame.tui import narration
from olgame.tui.draw.bound import legend, mistake_series
from olgame.tui.draw.chart import chart
from olgame.tui.draw.lines import plain
from olgame.tui.draw.weights import percent
from olgame.workshop.trial import Traced, Trial

_WIDTH, _MOST_EXPERTS = 78, 12


def run_record(table: DataTable, traced: Traced) -> dict[str, Any]:
    run = traced.run
    return {
        "file": str(table.path),
        "learner": traced.player.name,
        "settings": traced.player.settings(),
        **totals(run),
        "rows_used": run.rounds_played,
        "rows_skipped": table.rows_skipped,
        "blank_cells": table.blank_cells,
        "best_expert": table.experts[run.expert_mistakes.index(run.best_expert_mistakes)],
        "experts": table.experts,
        "left_out": table.left_out,
        "warnings": table.warnings,
    }


def run_report(trial: Trial) -> Iterator[str]:
    table, first = trial.table, trial.runs[0].run
    yield f"{table.path.name}: {first.rounds_played:,} rows used, {table.rows_skipped:,} skipped."
    names = ", ".join(table.experts[:100]) + ", ..." * (len(table.experts) > 100)
    notes = [f"Columns used ({len(table.experts)}): {names}."]
    if table.left_out:
        notes.append(f"Left out: {', '.join(f'{n} ({why})' for n, why in table.left_out.items())}.")
    if table.blank_cells:
        blanks = plural(table.blank_cells, "blank cell")
        notes.append(f"{blanks}: a blank casts no vote, and counts as that expert's mistake.")
    for note in (*notes, *(f"Warning: {warning}." for warning in table.warnings)):
        yield from textwrap.wrap(note, _WIDTH, subsequent_indent="  ")

    ranking = sorted(range(len(table.experts)), key=first.expert_mistakes.__getitem__)
    weights = [traced.run.weights for traced in trial.runs]
    rows: list[list[object]] = [
        ["expert", "mistakes", *(f"{t.player.name} weight" for t in trial.runs)]
    ]
    for expert in ranking[:_MOST_EXPERTS]:
        shares = [percent(each[expert]) for each in weights]
        rows.append([table.experts[expert], first.expert_mistakes[expert], *shares])
    yield from ("", *aligned(rows, left=(0,)))
    best = plural(first.best_expert_mistakes, "mistake")
    yield f"The best expert is {table.experts[ranking[0]]}, with {best}."

    for traced in trial.runs:
        run = traced.run
        yield from (
            "",
            f"{traced.player}: {plural(run.mistakes, 'mistake')}, regret {number(run.regret)}.",
        )
        for key, bound in run.bounds.items():
            yield narration.bound_status(key, bound, run.mistakes)
        yield from _chart(traced)


def _chart(traced: Traced) -> Iterator[str]:
    history, rounds = traced.history, traced.run.rounds_played

    def along(part: int) -> Callable[[float], float | None]:
        return lambda place: min(history, key=lambda point: abs(point[0] - place * rounds))[part]

    series = mistake_series(along(3), along(1), along(2))
    top = math.ceil(max(value or 0 for point in history for value in (*point[1:], 1)))
    names = ("best expert", "bound", "learner")
    items = [line.legend(name) for line, name in zip(series, names, strict=True)]
    lines = chart(series, (_WIDTH, 12), (0, top), ("0", f"round {rounds:,}"))
    return map(plain, (*lines, *legend(items[::-1], _WIDTH)))
