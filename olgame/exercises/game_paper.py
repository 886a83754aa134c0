"""A panel or a game written out: as a table, as a grid to fill in, or as a key."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from olgame.common.words import as_written, listed
from olgame.exercises import game_words as words
from olgame.exercises.game import GameExercise
from olgame.learners.by_features import of_features
from olgame.play.lines import Line, Span, fit
from olgame.play.paper import Part, parts_of, tables
from olgame.play.replies import Block, Figure, Table, Text
from olgame.rules.advice import UNDECIDED, Advice
from olgame.rules.bounds import TOLERANCE
from olgame.rules.game import Game
from olgame.rules.panels import Panel
from olgame.rules.puzzle import Puzzle
from olgame.search.results import TIME_LIMIT

_MOST_EXPERTS, _MOST_ROUNDS, _MOST_WEIGHTS = 40, 48, 8


def game_on_paper(
    exercise: GameExercise[Any],
    task: str,
    rules: str,
    key: tuple[list[str], Callable[[Game, Advice], list[str]]] | None,
) -> Iterator[Part]:
    """`key` has three headings, and what gives the first two cells from a game and its advice."""
    puzzle, panel = exercise.puzzle, exercise.puzzle.panel
    meanings = (
        f"M is the learner's loss so far, and m the fewest mistakes of any {puzzle.expert_word}."
    )
    peek = " You see the coin first." if puzzle.peek else ""
    yield Part("text", f"{rules}{peek} {puzzle.worded(meanings)}")
    yield Part("task", task)
    if why := too_large(puzzle):
        yield Part("text", why)
        return
    if panel.instances:
        yield from parts_of([whole_panel(exercise.start())])
    if not key:
        yield from tables(_empty_grid(puzzle))
        return
    if not panel.choice:
        yield from tables(_empty_grid(puzzle)[: panel.size + 1])
    enough = (exercise.scoring.goal or 0) - TOLERANCE
    moves = exercise.solution or exercise.solver.solve(TIME_LIMIT, enough=enough).moves
    game, (headings, cells) = exercise.start().play(*moves), key
    yield Part(
        "answer", exercise.joined([panel.in_full(move.rpartition("@")[2]) for move in game.moves])
    )
    rows = [
        [
            "round",
            panel.choice if panel.instances else "advice",
            *headings,
            "label",
            *map(puzzle.worded, "Mm"),
        ]
    ]
    for index, step in enumerate(game.steps):
        offer = game.move(index).offer
        said = as_written(step.p_one, 4)
        said = said if puzzle.algorithm.randomized or step.p_one % 1 else panel.in_full(said)
        said = panel.said(step.p_one) if step.p_one is UNDECIDED else said
        figures = [said, panel.words[step.label], as_written(step.mistakes, 4), str(step.best)]
        own = cells(game.prefix(index), offer.advice)
        rows.append(
            [str(index + 1), panel.offer_name(offer).removeprefix("instance "), *own, *figures]
        )
    yield from tables(rows)
    yield Part("text", f"{words.tally(game)} Other games may score as well.")


def too_large(puzzle: Puzzle) -> str:
    panel = puzzle.panel
    if (panel.size > _MOST_EXPERTS and not panel.instances) or puzzle.rounds > _MOST_ROUNDS:
        return f"This is too large for paper ({words.size(puzzle)}). Play it in olgame."
    return ""


def _empty_grid(puzzle: Puzzle) -> list[list[str]]:
    panel, rounds, empty = puzzle.panel, range(puzzle.rounds), [""] * puzzle.rounds
    rows = [["round", *(str(played + 1) for played in rounds)]]
    for expert, name in enumerate(() if panel.instances else panel.experts):
        advice = [_cells(panel, panel.rows[t])[expert] for t in rounds] if panel.rows else empty
        rows.append([name, *advice])
    if puzzle.peek:
        rows.append([f"{panel.words[1]} if above", *(f"{coin:.2f}" for coin in puzzle.coins)])
    said = _what_is_said(puzzle)
    names = [*(["instance"] if panel.instances else []), said, "label", *map(puzzle.worded, "Mm")]
    names[-2:] = [*_weight_names(puzzle), *names[-2:]]
    return rows + [[name, *empty] for name in names]


def _weight_names(puzzle: Puzzle) -> list[str]:
    """Of the rows in which a student keeps the weights after each round."""
    learner, experts = puzzle.algorithm, puzzle.panel.experts
    if seeing := of_features(learner):
        return [f"weight of {name}" for name in seeing.weight_names]
    if "W" not in learner.figures or learner.drops_experts:
        return []
    each = [f"{name}'s weight" for name in experts] if len(experts) <= _MOST_WEIGHTS else []
    return [*each, puzzle.worded("W")]


def with_room_to_trace(block: Block, given: Game) -> Block:
    """The table of a given game, with empty cells for each prediction and weight."""
    table: Any = block.instead if isinstance(block, Figure) else block
    if isinstance(table, Text) or table.headings[0] != "round":
        return block
    puzzle = given.puzzle
    names = [_what_is_said(puzzle), *_weight_names(puzzle), puzzle.worded("M")]
    if given.algorithm.sees_features:  # whose rounds are rows
        rows = [[*row, *[""] * len(names)] for row in table.rows]
        return Table([*table.headings, *names], rows)
    empty = [""] * (len(table.headings) - 1)
    return Table(table.headings, [*table.rows, *([name, *empty] for name in names)])


def _what_is_said(puzzle: Puzzle) -> str:
    return f"chance of {puzzle.panel.words[1]}" if puzzle.algorithm.randomized else "prediction"


MOST_EXPERTS_SHOWN = 12  # with a row each
_FEATURES = "An instance is named by those of the features {features} that are on. "
_CLASSES = {
    "thresholds": "The instances are 1 to {size}. The hypotheses are the thresholds x>0 to "
    "x>{size}. Each says 1 where it is true.",
    "intervals": "The instances are 1 to {size}. For each stretch a ≤ x ≤ b, one hypothesis says 1 "
    "inside it, and one more never says 1.",
    "singletons": "The instances are 1 to {size}. For each, one hypothesis says 1 there alone.",
    "disjunctions": _FEATURES + "For each set of {most}features, one hypothesis says 1 if any of "
    "them is on.",
    "parities": _FEATURES + "For each set of {most}features, one hypothesis says 1 if an odd "
    "number of them are on.",
    "conjunctions": _FEATURES + "A hypothesis needs some features to be on and some to be off, "
    "and says 1 if they all are. One more never says 1.",
    "halfplanes": "The points are {points}. A hypothesis says 1 on one side of a line.",
    "halfspaces": "The points are {points}. A hypothesis says 1 on one side of a {member}.",
}


def whole_panel(given: Game) -> Block:
    panel = given.puzzle.panel
    if described := _CLASSES.get(panel.shape):
        most = getattr(panel, "most", None)
        points = (f"{number}: {name}" for number, name in enumerate(panel.instances, 1))
        described = described.format(
            size=len(panel.rows),
            features=listed(panel.feature_names, 99),
            most="" if most is None else f"at most {most} ",
            points="; ".join(points) if "{points}" in described else "",
            member=panel.member,
        )
        return Text(panel.in_its_words(described))
    rows = panel.rows if panel.instances else panel.rows[: given.puzzle.rounds]
    return _grid(given, panel.choice or "round", rows, {})


def given_game(given: Game, whole: bool) -> Block:
    rounds, panel = given.rounds, given.puzzle.panel
    if given.algorithm.sees_features:
        moves = map(given.move, range(given.rounds_played))
        rows = [
            [str(number), panel.instances[offer.row or 0], panel.words[label]]
            for number, (offer, label) in enumerate(moves, 1)
        ]
        return Table(["round", "instance", "label"], rows, (1,))
    columns = [played.advice for played in rounds]
    columns += panel.rows[len(rounds) : given.puzzle.rounds] if whole else ()
    below = (
        {"learner": [panel.words[int(r.prediction)] for r in rounds]} if given.puzzle.peek else {}
    )
    below["label"] = [panel.words[played.label] for played in rounds]
    return _grid(given, "round", columns, below)


def _cells(panel: Panel, advice: Advice) -> list[str]:
    return ["-" if said is None else panel.words[said] for said in advice]


def _grid(given: Game, title: str, columns: Sequence[Advice], below: dict[str, list[str]]) -> Block:
    """A row for each expert, or where they are many a row for each column."""
    panel = given.puzzle.panel
    experts, numbers = panel.experts, [str(n + 1) for n in range(len(columns))]
    below = {name: [*cells, *[""] * (len(columns) - len(cells))] for name, cells in below.items()}
    if len(experts) > MOST_EXPERTS_SHOWN:
        lines = zip(numbers, map(panel.written, columns), *below.values(), strict=True)
        heading = ", ".join([title, "advice", *below])
        return Text("\n\n".join([f"Each line has: {heading}.", *map(" ".join, lines)]))
    said = [_cells(panel, advice) for advice in columns]
    rows = [[name, *(column[n] for column in said)] for n, name in enumerate(experts)]
    table = Table([title, *numbers], [*rows, *([name, *cells] for name, cells in below.items())])
    return Figure(partial(_grid_lines, table, panel), len(table.rows) + 1, table)


def _grid_lines(table: Table, panel: Panel, width: int, height: int) -> list[Line]:
    """Columns that do not fit go on underneath."""
    rows, count = [table.headings, *table.rows], len(table.headings) - 1
    names, cell = (
        min(12, max(len(row[0]) for row in rows)),
        max(map(len, (str(count), *panel.marks))) + 1,
    )
    marks, tones = (
        dict(zip(panel.words, to, strict=True)) for to in (panel.marks, ("zero", "one"))
    )
    cell += names + (cell + 1) * count <= width
    across, lines = max(1, (width - names) // cell), []
    for start in range(1, count + 1, across):
        for index, row in enumerate(rows):
            tone = "dim" if not index else "bold" if index > panel.size else ""
            cells = [
                Span(
                    (marks.get(text, text) if index else text).rjust(cell),
                    tone or tones.get(text, ""),
                )
                for text in row[start : start + across]
            ]
            lines.append([Span(fit(row[0], names), tone), *cells])
    return lines
