"""Exercises and attempts, written as self-contained files."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import tomli_w

from olgame.core.errors import OlgameError
from olgame.exercises.base import AnyExercise, Attempt


@lru_cache(maxsize=2)  # progress writes the same exercise again after every move
def exercise_text(exercise: AnyExercise, *other_variants: AnyExercise) -> str:
    about = exercise.about
    words = {
        "format": exercise.file_format,
        "id": about.id,
        "title": about.title,
        "marks": None if about.marks == 1 else about.marks,
        "brief": about.brief,
        "hints": about.hints,
        "lesson": about.lesson,
        "tour": tuple(stop._asdict() for stop in about.tour),
    }
    parts = [tomli_w.dumps(_given(words))]
    for name, keys in exercise.sections().items():
        advice = keys.pop("advice", None)
        parts.append(tomli_w.dumps({name: _given(keys)}))
        if advice and other_variants:
            tables = [advice, *(other.sections()[name]["advice"] for other in other_variants)]
            rows = "".join(f"    {_inline(table)},\n" for table in tables)
            parts[-1] += f"variants = [\n{rows}]\n"
        elif advice:
            if any("-" in row for row in advice):
                raise OlgameError("a puzzle file cannot hold blank advice")
            parts[-1] += _list("advice", advice)
    return "\n".join(parts)


def scenario_text(exercise: AnyExercise, attempt: Attempt, expect: bool = True) -> str:
    text = f"{exercise_text(exercise)}\n[play]\n{_list('moves', attempt.moves)}"
    if expect and (figures := exercise.expectations(attempt)):
        text += "\n" + tomli_w.dumps({"expect": figures})
    return text


def _given(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value not in (None, "", ())}


def _inline(items: Sequence[str]) -> str:
    """Advice and moves need no escaping, and tomli-w would take a line and far longer for each."""
    return "[" + ", ".join([f'"{item}"' for item in items]) + "]"


def _list(key: str, items: Sequence[str]) -> str:
    if sum(len(item) + 4 for item in items) < 88:
        return f"{key} = {_inline(items)}\n"
    quote = "'" if len(items[0]) > 80 else '"'  # tomllib reads literal strings far faster
    return f"{key} = [\n" + "".join([f"    {quote}{item}{quote},\n" for item in items]) + "]\n"
