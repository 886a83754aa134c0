"""A game's numbers as plain data, for `--json` and for a scenario's [expect]."""

from collections.abc import Iterator
from typing import Any

from olgame.core.bounds import TOLERANCE
from olgame.core.game import Game, Standing, after_each

EXPECTABLE = (
    *("mistakes", "score", "regret", "best_expert_mistakes", "expert_mistakes"),
    *("version_space_size", "weights", "bounds", "rounds_played"),
    *("par", "target", "stars", "moves", "rounds"),
)


def _position(standing: Standing) -> dict[str, Any]:
    bounds = {
        key: {"value": bound.value, "applies": bound.applies, "reason": bound.reason or None}
        for key, bound in standing.bounds.items()
    }
    size = standing.expert_mistakes.count(0)
    return {"weights": standing.weights, "version_space_size": size, "bounds": bounds}


def totals(standing: Standing) -> dict[str, Any]:
    return {
        "rounds_played": standing.rounds_played,
        "mistakes": standing.mistakes,
        "score": standing.mistakes,
        "regret": standing.regret,
        "best_expert_mistakes": standing.best_expert_mistakes,
        "expert_mistakes": list(standing.expert_mistakes),
        **_position(standing),
    }


def game_report(game: Game) -> dict[str, Any]:
    puzzle = game.puzzle
    return {
        "id": puzzle.id,
        "learner": puzzle.player.name,
        "settings": puzzle.player.settings(),
        **totals(game),
        "score": game.score,
        "par": puzzle.par,
        "target": puzzle.target,
        "stars": None if puzzle.goal is None else puzzle.stars(game.score),
        "moves": game.moves,
    }


def round_report(game: Game) -> dict[str, Any]:
    """The round that was played last."""
    assert game.last_round
    move, _, p_one, prediction, label, loss = game.last_round
    played = {"move": move, "p_one": p_one, "prediction": prediction, "label": label, "loss": loss}
    return {**played, "score": game.score, **_position(game)}


def unmet_expectations(game: Game, expect: dict[str, Any]) -> list[str]:
    games = after_each(Game(game.puzzle), game.moves) if "rounds" in expect else ()
    return list(_unmet(expect, {**game_report(game), "rounds": list(map(round_report, games))}))


def _unmet(expected: Any, actual: Any, place: str = "") -> Iterator[str]:
    """Each way in which a report differs from what was expected of it."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            yield from _unmet(value, actual.get(key), f"{place}.{key}".lstrip("."))
    elif isinstance(expected, list) and isinstance(actual, list) and len(expected) == len(actual):
        for number, pair in enumerate(zip(expected, actual, strict=True), 1):
            yield from _unmet(*pair, place=f"{place} item {number}")
    elif not _same(expected, actual):
        yield f"{place}: expected {str(expected)[:60]}, got {str(actual)[:60]}"


def _same(expected: Any, actual: Any) -> bool:
    if isinstance(expected, int | float) and isinstance(actual, int | float):
        return actual - TOLERANCE <= expected <= actual + TOLERANCE
    return str(expected) == str(actual)
