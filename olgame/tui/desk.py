"""What the player has picked but not yet played: an instance, a draft of advice, a view."""

from olgame.core.advice import Advice
from olgame.core.game import Game
from olgame.core.panels import Free, Pool, Table
from olgame.core.session import Session

Group = tuple[int, ...]  # experts, counted from 0


class Desk:
    def __init__(self, session: Session) -> None:
        self.session, self.panel = session, session.puzzle.panel
        self.instance = 0
        self.folded = isinstance(self.panel, Free) and self.panel.size > 6
        self.chose_view = False
        self.quiz = False
        self.row = 0  # the cursor on a free panel; elsewhere, how far the experts are scrolled
        self.draft = [0] * self.panel.size
        self.settle()

    def settle(self) -> None:
        """Start afresh on the session's present game."""
        self.game: Game = self.session.game
        self.look_ahead = 0  # how far the table is scrolled from this round
        self.weights = self.game.weights
        self._answered: Advice | None = None
        self._group()
        if isinstance(self.panel, Free) and self.folded:
            self.row, self.draft = 0, [0] * self.panel.size  # the groups have changed

    def _group(self) -> None:
        if self.folded:
            groups: dict[tuple[int, float], list[int]] = {}
            for expert, key in enumerate(zip(self.game.expert_mistakes, self.weights, strict=True)):
                groups.setdefault(key, []).append(expert)
            order = sorted(groups, key=lambda key: (key[0], -key[1]))
            self.rows: list[Group] = [tuple(groups[key]) for key in order]
        else:
            self.rows = [(expert,) for expert in range(self.panel.size)]
        self.row = min(self.row, len(self.rows) - 1)

    def fold(self, folded: bool) -> None:
        if folded != self.folded:
            self.folded, self.row = folded, 0
            self._group()

    @property
    def advice(self) -> Advice | None:
        """The advice of the round about to be played, if there is one."""
        if self.game.over:
            return None
        if isinstance(self.panel, Table):
            return self.panel.rows[self.game.rounds_played]
        return self.panel.rows[self.instance] if isinstance(self.panel, Pool) else (*self.draft,)

    def move(self, label: int) -> str:
        if isinstance(self.panel, Pool):
            return Pool.move(self.instance, label)
        return Free.move((*self.draft,), label) if isinstance(self.panel, Free) else str(label)

    def take_up(self, move: str) -> None:
        """Set the desk as it must be for this move."""
        chosen = self.panel.read_move(move, self.game.rounds_played)
        self.instance, self.draft = chosen.instance or 0, [bit or 0 for bit in chosen.advice]

    @property
    def vote_hidden(self) -> bool:
        return self.quiz and self.advice is not None and self._answered != self.advice

    def reveal_vote(self) -> None:
        self._answered = self.advice

    def sideways(self, step: int) -> None:
        if isinstance(self.panel, Pool):
            self.instance = _clamp(self.instance + step, 0, self.panel.instance_count - 1)
        elif isinstance(self.panel, Free):
            self.set_ones(self.ones(self.rows[self.row]) + step)
        else:
            now = self.game.rounds_played
            self.look_ahead = _clamp(self.look_ahead + step, -now, self.game.puzzle.rounds - now)

    def downwards(self, step: int) -> None:
        self.row = _clamp(self.row + step, 0, len(self.rows) - 1)

    def ones(self, group: Group) -> int:
        return sum(map(self.draft.__getitem__, group))

    def set_ones(self, count: int) -> None:
        for rank, expert in enumerate(self.rows[self.row]):
            self.draft[expert] = int(rank < count)

    def cycle(self) -> None:
        """None of the group, half, a bare majority, all. For one expert that is a flip."""
        group = self.rows[self.row]
        stops = sorted({len(group) // 2, len(group) // 2 + 1, len(group)})
        self.set_ones(next((stop for stop in stops if stop > self.ones(group)), 0))


def _clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(value, highest))
