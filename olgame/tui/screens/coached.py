"""What the solver adds to a game: par, hints, a perfect game, review and rematch."""

from collections.abc import Callable

from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.panels import Free, Pool
from olgame.core.session import Session
from olgame.solver.results import Outlook, Solution
from olgame.tui import narration
from olgame.tui.screens.after import RematchDialog, ReviewDialog
from olgame.tui.screens.game import GameScreen
from olgame.tui.screens.watch import WatchScreen

_SOLVE = "olgame.solver.search:solve"
_SECONDS_FOR_PAR = 30


class CoachedScreen(GameScreen):
    def __init__(self, session: Session, number: str, hints_allowed: bool) -> None:
        super().__init__(session, number)
        self.hints_allowed, self.hints_read = hints_allowed, 0
        self.solver_hints: list[str] = []  # those not yet shown, for the present game
        self.perfect: Solution | None = None
        self.solving = self.back_to_ending = False

    def opened(self) -> None:
        if self.session.puzzle.goal is None:
            # After the first frame, which would otherwise share the processor with it.
            self.set_timer(0.2, self._find_par)

    def _find_par(self) -> None:
        if not self.solving:
            self._solve(lambda: None)

    def changed(self) -> None:
        self.solver_hints = []
        super().changed()

    def _may_see_answers(self) -> bool:
        if not self.hints_allowed:
            self.remark_that("This pack has hints, review and solutions turned off.", "dim")
        return self.hints_allowed

    def action_hint(self) -> None:
        puzzle, game = self.session.puzzle, self.session.game
        if not self._may_see_answers():
            return
        if self.hints_read < len(puzzle.hints):
            self.hints_read += 1
            self.remark_that(f"Hint {self.hints_read}: {puzzle.hints[self.hints_read - 1]}")
        elif self.solver_hints:
            self._next_solver_hint()
        else:
            self.remark_that("Thinking…", "dim")
            job = "olgame.solver.review:outlook"
            self.in_background(lambda found: self._hint_ready(game, found), job, puzzle, game.moves)

    def _hint_ready(self, game: Game, outlook: Outlook) -> None:
        if game is self.session.game:
            self.outlook = outlook
            self.solver_hints = list(narration.solver_hints(self.session.puzzle, outlook))
            self._next_solver_hint()

    def _next_solver_hint(self) -> None:
        if len(self.solver_hints) > 1:
            self.remark_that(f"{self.solver_hints.pop(0)} Press h again for the move.")
            return
        text, move = self.solver_hints[0], self.outlook.move
        if self.outlook.slip is None and ":" in move and isinstance(self.desk.panel, Free | Pool):
            self.desk.take_up(move)
            self.redraw()
            text += f" It is set up: press {move[-1]}."
        self.remark_that(text)

    def _solve(self, then: Callable[[], None]) -> None:
        def solved(solution: Solution) -> None:
            self.perfect = solution
            if solution.exact and self.session.puzzle.goal is None:
                self.session.set_par(solution.best)
                self.redraw()
            then()

        puzzle, self.solving = self.session.puzzle, True
        enough = puzzle.target or float("inf")
        self.in_background(solved, _SOLVE, Game(puzzle), _SECONDS_FOR_PAR, enough)

    def action_perfect(self) -> None:
        puzzle = self.session.puzzle
        if not self._may_see_answers():
            return
        if not puzzle.solution and self.perfect is None:
            self.remark_that("Finding a perfect game…", "dim")
            self._solve(self.action_perfect)
            return
        try:
            session = Session(
                puzzle, puzzle.solution or (self.perfect.moves if self.perfect else ())
            )
        except OlgameError as error:
            self.remark_that(f"The file's solution is not legal: {error}", "bad")
        else:
            self.remark_that("")
            self.open(WatchScreen(session, self.number), self._returned)

    def action_review(self) -> None:
        if self._may_see_answers():
            self.open(ReviewDialog(self.session), self._returned)

    def action_rematch(self) -> None:
        self.open(RematchDialog(self.session), self._returned)

    def _returned(self, action: str) -> None:
        """A page that was opened from the ending goes back to it."""
        self.follow(action or "end" * self.back_to_ending)
        self.back_to_ending = False
