"""Is a puzzle fit to be set? Its par must be proved, above 0, and the same in every variant."""

from dataclasses import dataclass, field, replace

from olgame.core.bounds import TOLERANCE
from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.puzzle import Puzzle
from olgame.files.puzzle_reader import PuzzleFile
from olgame.files.report import unmet_expectations
from olgame.solver.naive import naive_scores, random_play
from olgame.solver.results import TIME_LIMIT
from olgame.solver.search import search

_SECONDS_TO_DISPROVE = 2.0
_LUCKY = 0.5  # the share of random games that may win before it is worth a warning


class Unfit(OlgameError):
    """The file is well formed, but its par or target does not stand."""


@dataclass
class Check:
    failure: str = ""
    par: float | None = None
    naive: dict[str, float] = field(default_factory=dict)  # the worst case over the variants
    random_wins: float = 0
    warnings: list[str] = field(default_factory=list)


def proved(
    source: PuzzleFile, time_limit: float = TIME_LIMIT, trusting: bool = False
) -> PuzzleFile:
    """The same file with its par proved and stored, or its target shown to be reachable.

    A students' pack has no solutions, so `trusting` accepts a target that is not disproved.
    """
    if source.puzzle.goal is not None and source.puzzle.goal <= TOLERANCE:
        raise Unfit("par is 0, so the puzzle is won before it starts")
    if source.puzzle.solution and len(source.variants) == 1:
        _check_solution(source.puzzle)
    elif source.puzzle.target is not None:
        for puzzle in source.variants:
            seconds = min(time_limit, _SECONDS_TO_DISPROVE) if trusting else time_limit
            found = search(Game(puzzle), seconds, source.puzzle.target - TOLERANCE)
            if not puzzle.reaches_goal(found.upper):
                raise Unfit(f"the target is out of reach: no game passes {found.upper:.9g}")
            if not trusting and not puzzle.reaches_goal(found.best):
                raise Unfit(f"the target needs a solution: the best found scores {found.best:.9g}")
    if source.puzzle.target is not None:
        return source
    par = source.puzzle.par
    for number, puzzle in enumerate(source.variants):
        which = f"variant {number}: " if len(source.variants) > 1 else ""
        found = search(Game(puzzle), time_limit)
        if not found.exact:
            raise Unfit(
                f"{which}par cannot be proved in {time_limit:g} s (it is from {found.best:.9g} to "
                f"{found.upper:.9g}); give a target and a solution instead"
            )
        if found.best <= TOLERANCE:
            raise Unfit(f"{which}par is 0, so the puzzle is won before it starts")
        if par is not None and abs(found.best - par) > TOLERANCE:
            raise Unfit(f"{which}par is {found.best:.10g}, not {par:.10g}")
        par = found.best if par is None else par
    assert par is not None
    return replace(source, variants=tuple(puzzle.with_par(par) for puzzle in source.variants))


def check(source: PuzzleFile, time_limit: float = TIME_LIMIT) -> Check:
    # An illegal move in [play] is bad input, not a failed check.
    unmet = unmet_expectations(source.game(), source.expect)
    result = Check()
    try:
        source = proved(source, time_limit)
        result.par = source.puzzle.par
        if unmet:
            raise Unfit(f"[expect] {unmet[0]}")
    except Unfit as error:
        result.failure = str(error)
    goal = source.puzzle.goal
    for puzzle in source.variants:
        luck = random_play(puzzle, goal or 0)
        for strategy, score in (*naive_scores(puzzle), ("random", luck.mean)):
            result.naive[strategy] = max(score, result.naive.get(strategy, 0))
        result.random_wins = max(result.random_wins, luck.wins)
    if goal and not result.failure:
        word = "target" if source.puzzle.target else "par"
        winners = [name for name, score in result.naive.items() if score >= goal - TOLERANCE]
        result.warnings = [f"{name} reaches {word}" for name in winners if name != "random"]
        if result.random_wins >= _LUCKY:
            result.warnings.append(
                f"random play reaches {word} in {result.random_wins:.0%} of games"
            )
    return result


def _check_solution(puzzle: Puzzle) -> None:
    try:
        score = Game(puzzle).play(*puzzle.solution).score
    except OlgameError as error:
        raise Unfit(f"solution: {error}") from None
    if puzzle.goal is not None and not puzzle.reaches_goal(score):
        raise Unfit(f"the solution scores {score:.10g}, short of {puzzle.goal:.10g}")
