"""Hypothesis classes: pools whose experts are all the rules of one shape.

The order of the instances and of the hypotheses is part of the file format.
"""

from collections.abc import Callable, Sequence
from itertools import combinations
from string import ascii_lowercase
from typing import Any

from olgame.common import limits
from olgame.common.errors import OlgameError, unknown
from olgame.common.words import listed, plural
from olgame.rules.advice import Instance
from olgame.rules.geometry import Point, cuts
from olgame.rules.panels import Offer
from olgame.rules.panels.listed import Pool

Parts = tuple[list[str], list[str], list[str]]  # advice rows, hypotheses, instances


def _on_a_line(size: int, spans: Sequence[tuple[int, int]], names: list[str]) -> Parts:
    line = range(1, size + 1)
    rows = ["".join(["1" if a <= x <= b else "0" for a, b in spans]) for x in line]
    return rows, names, [str(x) for x in line]


def _thresholds(size: int) -> Parts:
    limits.check_panel(size + 1, size, Pool.row_name)
    line = range(1, size + 1)
    rows = ["1" * x + "0" * (size + 1 - x) for x in line]
    return rows, [f"x>{j}" for j in range(size + 1)], [str(x) for x in line]


def interval_spans(size: int) -> list[tuple[int, int]]:
    """Each interval's first and last point. The empty one comes first."""
    return [(1, 0)] + [(a, b) for a in range(1, size + 1) for b in range(a, size + 1)]


def _intervals(size: int) -> Parts:
    limits.check_panel(size * (size + 1) // 2 + 1, size, Pool.row_name)
    spans = interval_spans(size)
    return _on_a_line(size, spans, [f"{a}..{b}" if a <= b else "empty" for a, b in spans])


def _singletons(size: int) -> Parts:
    limits.check_panel(size, size, Pool.row_name)
    line = range(1, size + 1)
    return _on_a_line(size, [(j, j) for j in line], [f"x={j}" for j in line])


def _letters(size: int, bits: int) -> list[str]:
    return [ascii_lowercase[i] for i in range(size) if bits >> i & 1]


def _check_features(size: int) -> None:
    if size >= limits.INSTANCES.bit_length():
        raise OlgameError(f"2^{size} instances is past the limit of {limits.INSTANCES:,}")


def _on_features(size: int, says: Callable[[int], list[object]], names: list[str]) -> Parts:
    """Instance x has feature i on when its bit i is set."""
    limits.check_panel(len(names), 2**size, Pool.row_name)
    rows = ["".join(["1" if each else "0" for each in says(x)]) for x in range(2**size)]
    return rows, names, ["".join(_letters(size, x)) or "none" for x in range(2**size)]


def _subsets(size: int, most: int | None) -> list[int]:
    _check_features(size)
    return [j for j in range(2**size) if most is None or j.bit_count() <= most]


def _disjunctions(size: int, most: int | None = None) -> Parts:
    sets = _subsets(size, most)
    names = ["|".join(_letters(size, j)) or "never" for j in sets]
    return _on_features(size, lambda x: [x & j for j in sets], names)


def _parities(size: int, most: int | None = None) -> Parts:
    sets = _subsets(size, most)
    names = ["+".join(_letters(size, j)) or "never" for j in sets]
    return _on_features(size, lambda x: [(x & j).bit_count() % 2 for j in sets], names)


def _conjunctions(size: int) -> Parts:
    """Digit i of j, in base 3, leaves feature i out, needs it on, or needs it off."""
    _check_features(size)
    limits.check_panel(3**size + 1, 2**size, Pool.row_name)
    needs, names = [], []
    for j in range(3**size):
        digits = [j // 3**i % 3 for i in range(size)]
        needs.append([sum(1 << i for i in range(size) if digits[i] == d) for d in (1, 2)])
        literals = ["¬" * (d - 1) + ascii_lowercase[i] for i, d in enumerate(digits) if d]
        names.append("&".join(literals) or "always")

    def says(x: int) -> list[object]:
        return [*(x & on == on and not x & off for on, off in needs), False]

    return _on_features(size, says, [*names, "never"])


def _halfspaces(points: Sequence[Point]) -> Parts:
    limits.check_count(len(points), limits.POINTS, "points")
    if len(set(points)) != len(points) or not all(map(any, points)):
        raise OlgameError("points: each must be different, and none may be the origin")
    if len(set(map(len, points))) > 1 or len(points[0]) > limits.COORDINATES:
        raise OlgameError(
            f"points: give every point the same number of coordinates, at most {limits.COORDINATES}"
        )
    limits.check_count(max(abs(c) for point in points for c in point), 10**6, "as a coordinate")
    return _by_labelling(sorted(cuts(points)), points)


def _by_labelling(labellings: list[str], points: Sequence[Point]) -> Parts:
    rows = ["".join(column) for column in zip(*labellings, strict=True)]
    return rows, labellings, [f"({','.join(map(str, point))})" for point in points]


def _halfplanes(points: Sequence[Point]) -> Parts:
    """Any cut can be slid and turned until it passes through two points, so try every pair."""
    count = len(points)
    if set(map(len, points)) != {2}:
        raise OlgameError("points: give x and y for each, or else use the class halfspaces")
    if len(set(points)) != count:
        raise OlgameError("points: each point must be different")
    limits.check_panel(2 * count, count, Pool.row_name)  # the fewest cuts that they can have
    bit: dict[Point, int] = {point: 1 << (count - 1 - i) for i, point in enumerate(points)}
    everything = 2**count - 1
    found = {0, everything}
    in_line_with = dict.fromkeys(points, 0)
    for (px, py), (qx, qy) in combinations(points, 2):
        if in_line_with[px, py] & bit[qx, qy]:
            continue
        side: dict[Point, int] = {
            (x, y): (qx - px) * (y - py) - (qy - py) * (x - px) for x, y in points
        }
        left = sum(bit[point] for point in points if side[point] > 0)
        on_line = sorted(point for point in points if side[point] == 0)
        whole_line, before = sum(map(bit.__getitem__, on_line)), 0
        for point in on_line:  # a slight turn parts the points on the line at any one place
            in_line_with[point] |= whole_line
            before |= bit[point]
            for cut in (left | before, left | (whole_line ^ before)):
                found.update((cut, everything ^ cut))
        limits.check_panel(len(found), count, Pool.row_name)
    return _by_labelling([f"{cut:0{count}b}" for cut in sorted(found)], points)


_BY_SIZE: dict[str, Callable[..., Parts]] = {
    "thresholds": _thresholds,
    "intervals": _intervals,
    "singletons": _singletons,
    "disjunctions": _disjunctions,
    "conjunctions": _conjunctions,
    "parities": _parities,
}
BY_POINTS = {"halfplanes": _halfplanes, "halfspaces": _halfspaces}
BOOLEAN = ("disjunctions", "conjunctions", "parities")
CLASSES = (*_BY_SIZE, *BY_POINTS)
_MEMBERS = {
    "disjunctions": "disjunction",
    "conjunctions": "conjunction",
    "parities": "parity",
    "halfplanes": "line",
    "halfspaces": "{} through the origin",
}
_COUNTED_AS = {"intervals": "interval", "halfplanes": "border", "halfspaces": "border"}


class HypothesisClass(Pool):
    """A pool of all the hypotheses of one class: `points` for hyperplanes, else `size`.

    >>> HypothesisClass("thresholds", size=2).rows
    ((1, 0, 0), (1, 1, 0))
    """

    def __init__(
        self,
        name: str,
        size: int | None = None,
        points: Sequence[Point] = (),
        labels: Sequence[str] = ("0", "1"),
        most: int | None = None,
    ) -> None:
        self.name, self.class_size, self.most = name, size, most
        self.points, self.boolean = tuple(map(tuple, points)), name in BOOLEAN
        if name not in CLASSES:
            raise unknown("class", name, CLASSES)
        if most is not None and (name not in ("disjunctions", "parities") or most < 0):
            raise OlgameError("most is only for disjunctions and parities, and must be 0 or more")
        if name in BY_POINTS:
            if not points or size is not None:
                raise OlgameError(f"{name} takes points = [[x, y], ...], and no size")
            rows, hypotheses, instances = BY_POINTS[name](self.points)
        else:
            if size is None or size < 1 or points:
                raise OlgameError(f"{name} takes a size of 1 or more, and no points")
            sizes = (size,) if most is None else (size, most)
            rows, hypotheses, instances = _BY_SIZE[name](*sizes)
        super().__init__(rows, hypotheses, labels, instances)
        if name in BY_POINTS:
            self._give_features(self.points, [f"x{i + 1}" for i in range(len(self.points[0]))])
        elif name in BOOLEAN and size:
            bits = [tuple([x >> i & 1 for i in range(size)]) for x in range(2**size)]
            self._give_features(bits, ascii_lowercase[:size])

    def _give_features(self, features: Sequence[Point], names: Sequence[str]) -> None:
        rows = tuple(map(Instance, self.rows))
        for row, each in zip(rows, features, strict=True):
            row.features = each
        self.rows, self.feature_names = rows, tuple(names)
        flat = "line" if len(names) == 2 else "plane" if len(names) == 3 else "hyperplane"
        self.member = _MEMBERS[self.name].format(flat)
        if self.most is not None and self.most < len(names):
            several = f"{self.member} of up to {self.most} features"
            self.member = "one-feature rule" if self.most == 1 else several

    @property
    def in_brief(self) -> str:
        if self.boolean:
            features = plural(self.class_size or 0, "feature")
            if self.most in (None, self.class_size):
                return f"all {self.name} on {features}"
            return f"{self.name} of at most {self.most} of {features}"
        if self.points:
            few = len(self.points) <= 4
            return (
                f"the point{'s' * (len(self.points) > 1)} {listed(self.instances, 4)}"
                if few
                else f"{len(self.points)} points"
            )
        return super().in_brief

    @property
    def move_form(self) -> str:
        if not self.boolean:
            return super().move_form
        return "the features that are on, a colon and the label, such as a:1 or none:0"

    def read_offer(self, name: str, played: int) -> Offer | None:
        """Features may be named in any order."""
        in_order = "".join(sorted(name.lower())) if self.boolean else name.replace("−", "-")
        return super().read_offer(name, played) or (
            super().read_offer(in_order, played) if not in_order.isdigit() else None
        )

    def in_full(self, move: str) -> str:
        number, colon, label = super().in_full(move).partition(":")
        named = self.boolean and colon and number.isdecimal()
        return (self.instances[int(number) - 1] if named else number) + colon + label

    def offer_name(self, offer: Offer) -> str:
        named = self.boolean
        return f"instance {self.instances[offer.row or 0]}" if named else super().offer_name(offer)

    @property
    def shape(self) -> str:
        return self.name

    def name_experts(self, experts: Sequence[int]) -> str:
        """Where their names are not on the board, a count says more."""
        noun = _COUNTED_AS.get(self.name)
        return plural(len(experts), noun) if noun else super().name_experts(experts)

    def _in_a_sentence(self, name: str) -> str:
        return '"never"' if name == "never" else name  # or "never drops out" would say the opposite

    def own_keys(self) -> dict[str, Any]:
        sizes = {"size": self.class_size, "most": self.most}
        return {"class": self.name, **sizes, "points": self.points or None}
