"""A pack's puzzles, with the player's stars."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal

from olgame.core.errors import OlgameError
from olgame.core.game import Game
from olgame.core.words import plural
from olgame.files.progress import Progress, Record
from olgame.solver.results import Solution
from olgame.tui.draw import home
from olgame.tui.draw.help import help_page
from olgame.tui.draw.lines import Key
from olgame.tui.screens.base import HELP, QUIT, Page
from olgame.tui.screens.dialog import Dialog, message
from olgame.tui.screens.endless import EndlessDialog
from olgame.tui.screens.play import PlayScreen
from olgame.tui.sitting import Sitting
from olgame.tui.widgets.pane import Pane
from olgame.workshop.handing_in import hand_in_name, write_hand_in


class HomeScreen(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k", "downwards(-1)"),
        Binding("down,j", "downwards(1)"),
        Binding("pageup,left", "chapter(-1)"),
        Binding("pagedown,right", "chapter(1)"),
        Binding("home", "downwards(-100000)"),
        Binding("end", "downwards(100000)"),
        Binding("enter,space", "play"),
        Binding("c", "continue"),
        Binding("e", "endless"),
        Binding("s", "sandbox"),
        Binding("i", "hand_in"),
        Binding("x", "reset"),
        Binding("question_mark", "help"),
    ]

    def __init__(self, progress: Progress, play: int | None = None) -> None:
        """`play` is a puzzle to open at once."""
        super().__init__()
        self.progress, self.play_at_once = progress, play
        self.cursor = self._where_to_continue()
        self._unprovable: set[Record] = set()

    def compose(self) -> ComposeResult:
        yield Pane("goal")
        yield Horizontal(Pane("puzzles", "box"), Pane("details", "box", "play"), id="main")
        yield Pane("keys")

    def opened(self) -> None:
        keys = [Key("enter", "play", "play"), Key("c", "continue", "continue")]
        keys += [Key("i", "hand in", "hand_in")] * bool(self.progress.student)
        keys += [Key("e", "endless", "endless"), Key("s", "sandbox", "sandbox")]
        self.pane("keys").show_keys([*keys, Key("x", "reset", "reset"), HELP, QUIT])
        problems = [problem for record in self.progress.records for problem in record.problems]
        for problem in [*(bad.error for bad in self.progress.pack.bad_files), *problems][:3]:
            self.warn(problem)
        if self.play_at_once is not None:
            self.call_later(self._play, self.play_at_once)
        self.redraw()
        self._find_a_par()

    def redraw(self) -> None:
        progress, record = self.progress, self.progress.records[self.cursor]
        self.pane("goal").show(lambda width, _: home.banner(progress, width))
        self.pane("puzzles").show(partial(home.puzzle_list, progress, self.cursor), "Puzzles · ↑↓")
        graded = bool(progress.student)
        self.pane("details").show(lambda w, _: home.details(record, graded, w), record.puzzle.title)

    def _find_a_par(self) -> None:
        """Stars and marks need a par, so solve played puzzles that store none, one by one."""

        def solved(record: Record, solution: Solution) -> None:
            if solution.exact:
                record.puzzle = record.puzzle.with_par(solution.best)
            else:
                self._unprovable.add(record)
            self.redraw()
            self._find_a_par()

        for record in self.progress.records:
            if record.best and record.puzzle.goal is None and record not in self._unprovable:
                job = "olgame.solver.search:solve"
                self.in_background(partial(solved, record), job, Game(record.puzzle))
                return

    def _where_to_continue(self) -> int:
        """The puzzle last played if it is not won, or else the next one that is not."""
        records = self.progress.records
        last = max(range(len(records)), key=lambda index: records[index].last_played)
        onwards = [*range(last, len(records)), *range(last)]
        return next((i for i in onwards if records[i].unfinished or records[i].stars < 3), last)

    def action_close(self, result: str = "") -> None:
        """There is nowhere further back, and one esc too many should not quit."""

    def action_downwards(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, len(self.progress.pack.entries) - 1))
        self.redraw()

    def action_chapter(self, step: int) -> None:
        chapters = [entry.chapter for entry in self.progress.pack.entries]
        titles = list(dict.fromkeys(chapters))
        wanted = titles.index(chapters[self.cursor]) + step
        if 0 <= wanted < len(titles):
            self.action_downwards(chapters.index(titles[wanted]) - self.cursor)
        else:
            self.action_downwards(10 * step)

    def on_mouse_scroll_down(self) -> None:
        self.action_downwards(1)

    def on_mouse_scroll_up(self) -> None:
        self.action_downwards(-1)

    def action_choose(self, index: int) -> None:
        self._play(index)

    def action_play(self) -> None:
        self._play(self.cursor)

    def action_continue(self) -> None:
        self._play(self._where_to_continue())

    def _play(self, index: int) -> None:
        def left(result: str) -> None:
            self.redraw()
            self._find_a_par()
            if result == "next" and sitting.has_next:
                self._play(index + 1)

        self.action_downwards(index - self.cursor)
        try:
            sitting = Sitting.in_pack(self.progress, index)
            self.open(PlayScreen(sitting), left)
        except OlgameError as error:
            self.warn(error)

    def action_endless(self) -> None:
        self.open(EndlessDialog())

    def action_sandbox(self) -> None:
        from olgame.tui.screens.sandbox import SandboxScreen  # it would slow the first frame

        self.open(SandboxScreen())

    def action_hand_in(self) -> None:
        if not self.progress.student:
            self.open(
                message("Hand in", "To hand in, start olgame play with --student and your id.")
            )
            return
        path = Path(hand_in_name(self.progress)).absolute()
        try:
            games = plural(write_hand_in(self.progress, path), "game")
            text = f"Your best games are in this file ({games}). Upload it as it is.\n\n{path}"
        except OlgameError as error:
            text = f"The hand-in could not be written. {error}"
        self.open(message("Hand in", text))

    def action_reset(self) -> None:
        def answered(action: str) -> None:
            try:
                if action:
                    self.progress.reset()
            except OlgameError as error:
                self.warn(error)
            self.redraw()

        text = f"Erase all your stars and games in {self.progress.pack.title}? There is no undo."
        self.open(message("Reset progress", text, [Key("Y", "(capital) erase", "erase")]), answered)

    def action_help(self) -> None:
        self.open(Dialog("Help", lambda width, _: help_page(width, None)))
