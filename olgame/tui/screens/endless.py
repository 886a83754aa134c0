"""Endless mode: choose a learner and a difficulty, and play new tables one after another."""

import random
from typing import ClassVar

from textual.binding import Binding, BindingType

from olgame.core.learners import LEARNERS
from olgame.core.puzzle import Puzzle
from olgame.solver.recipes import DIFFICULTIES, RECIPES
from olgame.tui.draw.lines import Key, Line, Span, paragraph
from olgame.tui.screens.base import BACK, QUIT
from olgame.tui.screens.dialog import Dialog
from olgame.tui.screens.play import PlayScreen
from olgame.tui.sitting import Sitting

_KINDS = [(learner, difficulty) for learner in RECIPES for difficulty in DIFFICULTIES]


class EndlessDialog(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "choose")]

    def __init__(self) -> None:
        super().__init__("Endless", self._menu)
        self.cursor, self.status = 0, ""
        self.unfinished: dict[int, Sitting] = {}

    def key_hints(self) -> list[Key]:
        return [Key("↑↓", "pick", ""), Key("enter", "play", "choose"), BACK, QUIT]

    def _menu(self, width: int, height: int) -> list[Line]:
        lines = [*paragraph("New tables, searched for so that no naive strategy wins.", width), []]
        for index, (learner, difficulty) in enumerate(_KINDS):
            recipe, now = RECIPES[learner][index % len(DIFFICULTIES)], index == self.cursor
            text = f"{'▸' if now else ' '} {LEARNERS[learner].title:<30}{difficulty:<8}"
            text += (
                "in play"
                if index in self.unfinished
                else f"{recipe.experts} experts, {recipe.rounds} rounds"
            )
            lines.append([Span(text.ljust(width), "now bold" * now, f"choose({index})")])
        return [*lines, [Span(self.status, "dim")]]

    def action_downwards(self, step: int) -> None:
        self.cursor = max(0, min(self.cursor + step, len(_KINDS) - 1))
        self.redraw()

    def action_choose(self, index: int | None = None) -> None:
        self.cursor = kind = self.cursor if index is None else index
        if kind in self.unfinished:
            self._play(kind, self.unfinished.pop(kind))
            return

        def found(puzzle: Puzzle) -> None:
            self._play(kind, Sitting(puzzle))

        self.status = "Searching…"
        self.redraw()
        seed = random.randrange(1, 100_000)
        self.in_background(found, "olgame.solver.generate:new_puzzle", *_KINDS[kind], seed)

    def _play(self, kind: int, sitting: Sitting) -> None:
        def left(result: str) -> None:
            if result == "next":
                self.action_choose(kind)
            elif sitting.session.place and not sitting.session.finished:
                self.unfinished[kind] = sitting
                self.redraw()

        self.status = ""
        self.redraw()
        self.open(PlayScreen(sitting, endless=True), left)
