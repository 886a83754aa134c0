"""What a learner can count: who says what, how much each has to spare, and the volume."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from olgame.common import limits
from olgame.common.words import large_number, listed, plural
from olgame.play.replies import Table
from olgame.rules.advice import Advice
from olgame.rules.position import Position
from olgame.rules.value.volume import Spares, binomials, spares_of, volume, volume_bound

_MOST_TERMS = 3


class Rung(NamedTuple):
    """The contenders who have made the same number of mistakes."""

    mistakes: int
    say: tuple[int, int]  # how many say 0, and how many say 1


def rungs(position: Position, advice: Advice) -> list[Rung]:
    counts = Counter(zip(position.mistakes, advice, strict=True))
    levels = sorted(filter(position.rules.allows, set(position.mistakes)))
    return [Rung(m, (counts[m, 0], counts[m, 1])) for m in levels]


def has_volume(position: Position) -> bool:
    return position.rules.budget is not None and position.rules.budget <= limits.BINOMIAL_BUDGET


def sides_table(position: Position, advice: Advice, counted: bool) -> Table:
    budget, rows = position.rules.budget, []
    row = binomials(volume_bound(_spares(position)), budget or 0) if counted else []
    ways = list(accumulate(row))
    for mistakes, say in rungs(position, advice):
        level = mistakes - position.best if budget is None else budget - mistakes
        rows.append([str(level), *map(str, say), *map(large_number, ways[level : level + 1])])
    headings = ["behind" if budget is None else "spare"]
    headings += [f"say {mark}" for mark in position.rules.panel.marks]
    if budget == 0:  # then nobody has anything to spare
        headings[0], rows = "", [["perfect", *row[1:]] for row in rows]
    return Table([*headings, "ways"] if counted else headings, rows, left=())


def who_is_left(position: Position) -> str:
    """
    >>> from olgame.rules.panels import Free
    >>> from olgame.rules.position import Rules
    >>> who_is_left(Rules(Free(4), rounds=5, budget=1).start().after((0, 0, 0, 1), label=1))
    '1 with 1 to spare and 3 with none'
    """
    budget = position.rules.budget
    if budget == 0:
        return plural(position.mistakes.count(0), "perfect expert")
    if budget is None:
        levels = sorted(Counter(m - position.best for m in position.mistakes).items())
        parts = [
            f"{count} behind by {gap}" if gap else plural(count, "leader") for gap, count in levels
        ]
    else:
        parts = [f"{count} with {spare or 'none'}" for spare, count in _spares(position).items()]
        parts[0] += " to spare"
    return listed(parts if len(parts) <= _MOST_TERMS else [*parts[:2], "others"])


def volume_checks(position: Position) -> tuple[int, list[str]]:
    """q, and the two comparisons that fix it."""
    spares = _spares(position)
    q = volume_bound(spares)
    return q, [
        f"V({each}) = {large_number(volume(spares, each))} {sign} {large_number(2**each)}"
        for each, sign in ((q, "≥"), (q + 1, "<"))
    ]


def volume_working(position: Position) -> str:
    spares = _spares(position)
    q, (fits, falls_short) = volume_checks(position)
    row = binomials(q, max(spares))
    if max(spares) <= _MOST_TERMS:
        terms = [f"{count}×({'+'.join(map(str, row[: k + 1]))})" for k, count in spares.items()]
        fits = fits.replace(" = ", f" = {' + '.join(terms)} = ")
    return (
        "The volume V(q) counts the ways to survive q more mistakes. With good play, a mistake "
        "lowers q by 1, and V by half or more. So q mistakes need V(q) ≥ 2^q. "
        f"Here {fits}, but {falls_short}."
    )


def volume_after(position: Position, after: Position) -> str:
    q = volume_bound(_spares(position))
    return f"V({q}) = {large_number(volume(_spares(after), q))}"


def _spares(position: Position) -> Spares:
    return spares_of(position.mistakes, position.rules.budget or 0)
