"""Puzzles and games, written as self-contained files."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tomli_w

from olgame.core.advice import write_advice
from olgame.core.classes import HypothesisClass
from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.panels import Panel, Pool, Table
from olgame.core.puzzle import Puzzle
from olgame.files.toml import FORMAT


@lru_cache(maxsize=2)  # progress writes the same puzzle again after every move
def puzzle_text(puzzle: Puzzle, *other_variants: Puzzle) -> str:
    words = {
        "id": puzzle.id,
        "title": puzzle.title,
        "marks": None if puzzle.marks == 1 else puzzle.marks,
        "brief": puzzle.brief,
        "hints": puzzle.hints,
        "lesson": puzzle.lesson,
        "tour": tuple(stop._asdict() for stop in puzzle.tour),
    }
    whole_table = isinstance(puzzle.panel, Table) and puzzle.rounds == len(puzzle.panel.rows)
    rules = {
        "rounds": None if whole_table else puzzle.rounds,
        "budget": puzzle.budget,
        "score": None if puzzle.score == "mistakes" else puzzle.score,
        "peek": puzzle.peek or None,
        "par": puzzle.par,
        "target": puzzle.target,
        "solution": puzzle.solution,
    }
    if other_variants:
        tables = "".join(f"    {_inline(_advice(p.panel))},\n" for p in (puzzle, *other_variants))
        advice = f"variants = [\n{tables}]\n"
    else:
        advice = _list("advice", rows) if (rows := _advice(puzzle.panel)) else ""
    sections = [
        tomli_w.dumps({"format": FORMAT, **_given(words)}),
        tomli_w.dumps({"learner": {"name": puzzle.player.name, **puzzle.player.settings()}}),
        tomli_w.dumps({"panel": _panel(puzzle.panel)}) + advice,
        tomli_w.dumps({"rules": _given(rules)}),
    ]
    return "\n".join(sections)


def scenario_text(game: Game, expect: bool = True) -> str:
    text = f"{puzzle_text(game.puzzle)}\n[play]\n{_list('moves', game.moves)}"
    if expect and game.puzzle.player.proven:
        totals = {"mistakes": game.mistakes, "best_expert_mistakes": game.best_expert_mistakes}
        text += "\n" + tomli_w.dumps({"expect": totals})
    return text


def same_game(one: Puzzle, other: Puzzle) -> bool:
    """Do the same moves score the same in both, whatever their words?"""

    def essence(puzzle: Puzzle) -> tuple[object, ...]:
        panel, player = puzzle.panel, puzzle.player
        rules = puzzle.rounds, puzzle.budget, puzzle.score, puzzle.peek
        rows = getattr(panel, "rows", panel.size)
        return player.name, player.settings(), panel.kind, rows, rules

    return essence(one) == essence(other)


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", ())}


def _panel(panel: Panel) -> dict[str, Any]:
    keys: dict[str, Any] = {"kind": panel.kind}
    if isinstance(panel, HypothesisClass):
        keys |= {"class": panel.name, "size": panel.class_size, "points": panel.points}
    else:
        keys["experts"] = panel.experts if panel.named else panel.size
        if isinstance(panel, Pool) and any(n != str(i) for i, n in enumerate(panel.instances, 1)):
            keys["instances"] = panel.instances
    return _given(keys | {"labels": None if panel.labels == ("0", "1") else panel.labels})


def _advice(panel: Panel) -> list[str]:
    if not isinstance(panel, Table | Pool) or isinstance(panel, HypothesisClass):
        return []
    rows = [write_advice(row) for row in panel.rows]
    if any("-" in row for row in rows):
        raise OlgameError("a puzzle file cannot hold blank advice")
    return rows


def _inline(items: Sequence[str]) -> str:
    """Advice and moves need no escaping, and tomli-w would take a line and far longer for each."""
    return "[" + ", ".join([f'"{item}"' for item in items]) + "]"


def _list(key: str, items: Sequence[str]) -> str:
    if sum(len(item) + 4 for item in items) < 88:
        return f"{key} = {_inline(items)}\n"
    quote = "'" if len(items[0]) > 80 else '"'  # tomllib reads literal strings far faster
    return f"{key} = [\n" + "".join([f"    {quote}{item}{quote},\n" for item in items]) + "]\n"
