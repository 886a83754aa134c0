"""What the player has picked but not yet played: an instance, some advice, a view."""

from fractions import Fraction

from olgame.rules.advice import as_mask
from olgame.rules.game import Game
from olgame.rules.panels import Offer

Group = tuple[int, ...]  # experts, counted from 0


class Draft:
    """On a table there is nothing to pick, and going sideways looks at other rounds."""

    def __init__(self, game: Game) -> None:
        self.panel = game.puzzle.panel
        self.grouped = False
        self.row = self.column = 0
        self.picking = True  # or is the advice the other side's choice?
        self.said: Fraction | None = None  # a person's prediction, while it waits for its label
        self.withheld: set[str] = set()  # the parts of the screen that a tour explains later
        self._imposed: Offer | None = None
        self.settle(game)

    def settle(self, game: Game) -> None:
        """Follow this game from now on."""
        self.game, self.weights = game, game.shares
        self.look_ahead = 0
        self._make_rows()

    def start_afresh(self) -> None:
        """The game is back at its first round."""

    def group(self, grouped: bool) -> None:
        if grouped != self.grouped:
            self.grouped, self.row = grouped, 0
            self._make_rows()

    def _make_rows(self) -> None:
        self.rows: list[Group]
        if self.grouped:
            groups: dict[tuple[int, float], list[int]] = {}
            weights = self.weights or [0.0] * self.panel.size
            for expert, key in enumerate(zip(self.game.expert_mistakes, weights, strict=True)):
                groups.setdefault(key, []).append(expert)
            order = sorted(groups, key=lambda key: (key[0], -key[1]))
            self.rows = [tuple(groups[key]) for key in order]
        else:
            self.rows = [(expert,) for expert in range(self.panel.size)]
        self.row = min(self.row, len(self.rows) - 1)

    @property
    def offer(self) -> Offer | None:
        """For the round about to be played, if there is one."""
        if self.game.over:
            return None
        return self._offer() if self.picking else self._imposed

    def impose(self, offer: Offer | None, said: Fraction | None = None) -> None:
        """None stands for advice that has not come yet."""
        self.picking, self._imposed, self.said = False, offer, said
        if offer:
            self.take_up(offer)

    def release(self) -> None:
        self.picking, self.said = True, None

    def _offer(self) -> Offer:
        return self.panel.offer(self.game.rounds_played)

    def take_up(self, offer: Offer) -> None:
        """Pick what this offer has."""

    def sideways(self, step: int) -> None:
        if self.picking:
            self._pick_sideways(step)
        else:
            self._look(step)

    def _pick_sideways(self, step: int) -> None:
        self._look(step)

    def _look(self, step: int) -> None:
        now = self.game.rounds_played
        self.look_ahead = clamp(self.look_ahead + step, -now, self.game.puzzle.rounds - now)

    def leap(self) -> int:
        """A large step sideways."""
        return 10

    def point_at(self, row: int | None, column: int | None) -> None:
        """Answer a click."""

    def cycle(self) -> None:
        """Answer the space bar."""


class PoolDraft(Draft):
    def settle(self, game: Game) -> None:
        super().settle(game)
        alive = game.position.contenders
        if game.puzzle.budget is None and game.algorithm.drops_experts and self.weights:
            alive = [expert for expert in alive if self.weights[expert]] or alive
        self.alive = alive
        flags = [0] * self.panel.size
        for expert in alive:
            flags[expert] = 1
        self._alive_mask = as_mask(tuple(flags))
        if self.agreed(self.column) is not None:
            disputed = (row for row in range(len(self.panel.rows)) if self.agreed(row) is None)
            self.column = min(
                disputed, key=lambda row: abs(row - self.column - 0.1), default=self.column
            )

    def agreed(self, instance: int) -> int | None:
        """What all who are still in the running say on it, or None if it is disputed."""
        ones = self.panel.masks[instance] & self._alive_mask
        return 1 if ones == self._alive_mask else None if ones else 0

    def _offer(self) -> Offer:
        return self.panel.offer(self.column)

    def take_up(self, offer: Offer) -> None:
        self.column = offer.row or 0

    def _pick_sideways(self, step: int) -> None:
        self.column = clamp(self.column + step, 0, len(self.panel.rows) - 1)

    def _look(self, step: int) -> None:
        last = len(self.panel.rows) - 1
        self.look_ahead = clamp(self.look_ahead + step, -self.column, last - self.column)

    def leap(self) -> int:
        return max(10, len(self.panel.rows) // 20)

    def point_at(self, row: int | None, column: int | None) -> None:
        self.column = self.column if column is None else column


class FeatureDraft(Draft):
    """An instance that is built by switching features. The column is the feature in hand."""

    instance = 0  # its bit i is set when feature i is on

    def start_afresh(self) -> None:
        self.instance = self.column = 0

    def _offer(self) -> Offer:
        return self.panel.offer(self.instance)

    def take_up(self, offer: Offer) -> None:
        self.instance = offer.row or 0

    def _pick_sideways(self, step: int) -> None:
        self.column = clamp(self.column + step, 0, len(self.panel.feature_names) - 1)

    def point_at(self, row: int | None, column: int | None) -> None:
        self.column = self.column if column is None else column

    def cycle(self) -> None:
        self.instance ^= 1 << self.column


class FreeDraft(Draft):
    def __init__(self, game: Game) -> None:
        self.says = [0] * game.puzzle.panel.size
        super().__init__(game)

    def settle(self, game: Game) -> None:
        super().settle(game)
        if self.grouped:  # the groups have changed
            self.row, self.says = 0, [0] * self.panel.size

    def start_afresh(self) -> None:
        self.says = [0] * self.panel.size

    def _offer(self) -> Offer:
        return self.panel.offer(tuple(self.says))

    def take_up(self, offer: Offer) -> None:
        self.says = [said or 0 for said in offer.advice]

    def ones(self, group: Group) -> int:
        return sum(map(self.says.__getitem__, group))

    def _pick_sideways(self, step: int) -> None:
        self._set_ones(self.ones(self.rows[self.row]) + step)

    def point_at(self, row: int | None, column: int | None) -> None:
        self.row = self.row if row is None else row

    def cycle(self) -> None:
        """None of the group, half, a bare majority, all. For one expert that is a flip."""
        group = self.rows[self.row]
        stops = sorted({len(group) // 2, len(group) // 2 + 1, len(group)})
        self._set_ones(next((stop for stop in stops if stop > self.ones(group)), 0))

    def _set_ones(self, count: int) -> None:
        for rank, expert in enumerate(self.rows[self.row]):
            self.says[expert] = int(rank < count)


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
