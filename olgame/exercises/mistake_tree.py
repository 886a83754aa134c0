"""The mistake tree, drawn on its side."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from olgame.common.words import plural
from olgame.play.hints import unless_turned_off
from olgame.play.lines import Line, Span, fit, length, plain
from olgame.play.replies import Block, Figure, Note, Page, Reply, Text, Wait
from olgame.play.session import Session
from olgame.rules.panels import Panel
from olgame.search.dimensions import Fork, Shattering, shattering

_LONGEST_NAME = 16

_SECONDS_FOR_TREE = 30


def tree_blocks(panel: Panel, found: Shattering) -> list[Block]:
    summary, reading = tree_words(found)
    text = "\n".join(f" {plain(line)}" for line in tree_lines(panel, found, 78, 0))
    figure = Figure(partial(tree_lines, panel, found), 2**found.littlestone, Text(text))
    return [Text(summary, "bound"), Text(reading), figure]


def tree_words(found: Shattering) -> tuple[str, str]:
    """Its figures, and how to read it."""
    depth, count = found.littlestone, found.hypotheses
    hypotheses = "1 hypothesis" if count == 1 else f"{count:,} hypotheses"
    summary = (
        f"{hypotheses}. VC dimension {found.vc} ≤ Littlestone dimension {depth} "
        f"≤ log₂ {count} = {math.log2(count):.3g}."
    )
    reading = (
        "Each instance is marked ?. Ask the one on the left, and follow the label that the learner "
        "did not predict. Every path ends at a hypothesis that fits it, so "
        f"{plural(depth, 'mistake')} can be forced on any deterministic learner. No such tree has "
        "longer paths. The VC dimension is another measure of a class: the size of the largest set "
        "of instances that it can label in every possible way."
    )
    if not depth:
        reading = "No instance is disputed, so no mistake can be forced."
    return summary, reading


def tree_lines(panel: Panel, found: Shattering, width: int, height: int) -> list[Line]:
    """Instances go by their names, or by their numbers if the names do not fit."""
    numbers = [panel.offer(row).name for row in range(len(panel.rows))]
    for names, stem in ((panel.instances, "── "), (numbers, "── "), (numbers, " ")):
        sizes = [min(max(len(names[i]) for i in level), _LONGEST_NAME) for level in _levels(found)]
        lines = list(_branch(found.tree, panel, names, sizes, stem))
        if max(map(length, lines)) <= width:
            break
    return lines


def _levels(found: Shattering) -> Iterator[list[int]]:
    """The instances at each depth."""
    trees = [found.tree]
    while forks := [tree for tree in trees if isinstance(tree, Fork)]:
        yield [fork.instance for fork in forks]
        trees = [tree for fork in forks for tree in fork.after]


def _branch(
    tree: Fork | int, panel: Panel, names: Sequence[str], sizes: list[int], stem: str
) -> Iterator[Line]:
    if isinstance(tree, int):
        yield [Span(panel.experts[tree], "expert")]
        return
    asked = Span(f"{fit(names[tree.instance].rjust(sizes[0]), sizes[0])}?", "accent bold")
    blank = Span(" " * len(asked.text))
    for label, after in enumerate(tree.after):
        lines = _branch(after, panel, names, sizes[1:], stem)
        mark = panel.marks[label].rjust(max(map(len, panel.marks)))
        turn = [Span(" └" if label else " ┬", "faint"), Span(mark, ("zero", "one")[label])]
        yield [blank if label else asked, *turn, Span(stem, "faint"), *next(lines)]
        trunk = Span(("  " if label else " │") + " " * len(mark + stem), "faint")
        yield from ([blank, trunk, *line] for line in lines)


@unless_turned_off
def mistake_tree(session: Session[Any]) -> Reply:
    """Of the hypotheses that have not been wrong yet."""
    game = session.attempt
    if not game.version_space:
        return Note("Every hypothesis has been wrong, so there is no tree.", "dim")
    title = "The mistake tree" + (" of the version space" if game.rounds_played else "")

    def drawn(found: Shattering) -> Page:
        if not session.has_won:
            session.record.note_help()
        return Page(title, tree_blocks(game.puzzle.panel, found))

    job = partial(shattering, game.puzzle.panel, _SECONDS_FOR_TREE, game.version_space)
    return Page(title, [], pending=Wait("Thinking…", job, drawn))
