"""The sandbox: a form that writes a puzzle, to play or to save."""

import random
from typing import Any, ClassVar

import tomli_w
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, TextArea

from olgame.core import limits
from olgame.core.classes import CLASSES
from olgame.core.errors import OlgameError
from olgame.core.learners import LEARNERS
from olgame.core.puzzle import SCORES, Puzzle
from olgame.files.disk import safe_name
from olgame.files.puzzle_reader import read_puzzle
from olgame.files.puzzle_writer import puzzle_text
from olgame.tui import narration
from olgame.tui.draw.lines import Key, Span, paragraph
from olgame.tui.screens.base import BACK, Page
from olgame.tui.screens.play import PlayScreen
from olgame.tui.screens.question import save_as
from olgame.tui.sitting import Sitting
from olgame.tui.widgets.pane import Pane

_MOST_RANDOM_CELLS = 20_000  # more than anyone edits by hand


def _choice(name: str, options: list[tuple[str, str]], value: str) -> Select[str]:
    return Select(options, value=value, allow_blank=False, compact=True, id=name)


def _entry(name: str, value: str, placeholder: str = "") -> Input:
    return Input(value, placeholder, compact=True, max_length=60, id=name)


class SandboxScreen(Page):
    AUTO_FOCUS = "#title"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f2", "play", priority=True),
        Binding("f3", "save", priority=True),
        Binding("f4", "shuffle", priority=True),
    ]

    def compose(self) -> ComposeResult:
        kinds = [(kind, kind) for kind in ("table", "pool", "free")]
        kinds += [(f"pool of {name}", name) for name in CLASSES]
        scores = [(score, score) for score in SCORES]
        scores += [(f"{score}, peeking at the coin", f"{score} peek") for score in SCORES]
        fields: dict[str, Widget] = {
            "Title": _entry("title", "My puzzle"),
            "Learner": _choice("learner", [(k.title, name) for name, k in LEARNERS.items()], "wm"),
            "β or η": _entry("rate", "1/2", "the default"),
            "Panel": _choice("kind", kinds, "table"),
            "Size": _entry("size", "4", "experts, or the size of the class"),
            "Rounds": _entry("rounds", "6"),
            "Budget": _entry("budget", "1", "no limit"),
            "Score": _choice("score", scores, "mistakes"),
        }
        rows = [Horizontal(Label(name), field, classes="field") for name, field in fields.items()]
        advice = TextArea("0011\n0101\n0001\n0110\n1000\n1100", id="advice", classes="box")
        yield Pane("goal")
        yield Horizontal(Vertical(*rows, id="fields"), advice, id="form")
        yield Pane("verdict")
        buttons = {"play": "Play", "save": "Save", "shuffle": "Random advice"}
        yield Horizontal(
            *(Button(text, id=name, compact=True) for name, text in buttons.items()), id="buttons"
        )
        yield Pane("keys")

    def opened(self) -> None:
        self.pane("goal").show(
            lambda *_: [[Span("Sandbox", "accent bold"), Span(" · build a puzzle")]]
        )
        keys = [Key("tab", "next field", "app.focus_next"), Key("F2", "play", "play")]
        keys += [Key("F3", "save", "save"), Key("F4", "random advice", "shuffle"), BACK]
        self.pane("keys").show_keys(keys)
        self.puzzle()

    def field(self, name: str) -> str:
        return str(getattr(self.get_widget_by_id(name), "value", "")).strip()

    def count(self, name: str) -> int:
        if not self.field(name).isdecimal():
            raise OlgameError(f"{name.capitalize()} must be a whole number")
        return int(self.field(name))

    @on(Input.Changed)
    @on(Select.Changed)
    @on(TextArea.Changed)
    def puzzle(self) -> Puzzle | None:
        """The puzzle that the form describes. The line below it says what is wrong, if anything."""
        kind, advice = self.field("kind"), self.query_one(TextArea)
        advice.disabled = kind not in ("table", "pool", "halfplanes")
        titles = {"table": "Advice: a line a round", "pool": "Advice: a line an instance"}
        advice.border_title = {**titles, "halfplanes": "Points: x y on each line"}.get(
            kind, "Not needed"
        )
        puzzle: Puzzle | None = None
        try:
            # Going through the file format gives the form the same checks and messages.
            puzzle = read_puzzle(tomli_w.dumps(self._document()).encode(), "", "sandbox").puzzle
            text, style = f"Ready. {narration.goal(puzzle)}", "good"
        except OlgameError as error:
            text, style = f"{str(error).rpartition(']: ')[2]}.", "bad"
            if "advice" in text or "rows" in text:
                text += " F4 fills in advice of this size."
        self.pane("verdict").show(lambda width, _: paragraph(text, width, style))
        return puzzle

    def _document(self) -> dict[str, Any]:
        name, kind, lines = self.field("learner"), self.field("kind"), self.query_one(TextArea).text
        rates = [
            key for key in ("beta", "eta") if key in LEARNERS[name].takes and self.field("rate")
        ]
        rows = [line.strip() for line in lines.splitlines() if line.strip()]
        panel: dict[str, Any] = {"kind": "pool", "class": kind}
        if kind == "halfplanes":
            try:
                panel["points"] = [[int(n) for n in row.replace(",", " ").split()] for row in rows]
                if any(len(point) != 2 for point in panel["points"]):
                    raise ValueError
            except ValueError:
                raise OlgameError("Give two whole numbers on each line, or press F4") from None
        elif kind in CLASSES:
            panel["size"] = self.count("size")
        else:
            panel = {"kind": kind, "experts": self.count("size")}
            panel |= {} if kind == "free" else {"advice": rows}
        score, _, peek = self.field("score").partition(" ")
        rules = {"rounds": self.count("rounds"), "score": score, "peek": bool(peek)}
        rules |= {"budget": self.count("budget")} if self.field("budget") else {}
        title = self.field("title") or "My puzzle"
        return {
            "id": safe_name("-".join(title.lower().split())),
            "title": title,
            "learner": {"name": name, **{key: self.field("rate") for key in rates}},
            "panel": panel,
            "rules": rules,
        }

    async def on_button_pressed(self, event: Button.Pressed) -> None:
        await self.run_action(event.button.id or "")

    def on_input_submitted(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        if puzzle := self.puzzle():
            self.open(PlayScreen(Sitting(puzzle)))

    def action_save(self) -> None:
        def saved(where: str) -> None:
            self.pane("verdict").show(lambda width, _: paragraph(where, width, "good"))

        if puzzle := self.puzzle():
            self.open(save_as("this puzzle", puzzle.id, puzzle_text(puzzle)), saved)

    def action_shuffle(self) -> None:
        try:
            size, rounds = self.count("size"), self.count("rounds")
            limits.check_count(max(size, 1) * max(rounds, 1), _MOST_RANDOM_CELLS, "cells to edit")
        except OlgameError as error:
            self.warn(error)
            return
        if self.field("kind") == "halfplanes":
            rows = [f"{n // 10} {n % 10}" for n in sorted(random.sample(range(100), min(size, 30)))]
        else:
            rows = ["".join(random.choices("01", k=size)) for _ in range(rounds)]
        self.query_one(TextArea).text = "\n".join(rows)
