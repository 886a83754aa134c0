"""Undo, redo and restart, for every front end."""

from collections.abc import Iterable

from olgame.core.game import Game, after_each, best_prefix
from olgame.core.puzzle import Puzzle


class Session:
    """A line of games, each one move after the last, and the player's place on it."""

    def __init__(self, puzzle: Puzzle, moves: Iterable[str] = ()) -> None:
        self.puzzle = puzzle
        start = Game(puzzle)
        self._line = [start, *after_each(start, moves)]
        self.place = len(self._line) - 1

    @property
    def game(self) -> Game:
        return self._line[self.place]

    @property
    def games(self) -> list[Game]:
        """The game after 0, 1, 2, ... rounds, up to now."""
        return self._line[: self.place + 1]

    @property
    def upcoming(self) -> Game | None:
        """The game that redo would bring back."""
        return self._line[self.place + 1] if self.place + 1 < len(self._line) else None

    @property
    def best(self) -> Game:
        return best_prefix(self.games)

    @property
    def won(self) -> bool:
        return self.place > 0 and self.puzzle.reaches_goal(self.game.score)

    @property
    def finished(self) -> bool:
        return self.game.over or self.won

    def play(self, move: str) -> None:
        self._line[self.place + 1 :] = [self.game.play(move)]
        self.place += 1

    def go_to(self, place: int) -> bool:
        """Move along the line, which keeps what was undone. False if there is nowhere to go."""
        place = max(0, min(place, len(self._line) - 1))
        moved, self.place = place != self.place, place
        return moved

    def undo(self) -> bool:
        return self.go_to(self.place - 1)

    def redo(self) -> bool:
        return self.go_to(self.place + 1)

    def restart(self) -> bool:
        return self.go_to(0)

    def set_par(self, par: float) -> None:
        self.puzzle = self.puzzle.with_par(par)
