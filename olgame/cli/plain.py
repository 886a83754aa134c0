"""Play line by line in ASCII, for screen readers and for pipes."""

import re
import sys
import textwrap
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import click

from olgame.cli.output import aligned, complain, in_ascii, say
from olgame.core.advice import write_advice
from olgame.core.errors import OlgameError, located, quoted
from olgame.core.game import Game
from olgame.core.panels import Pool, Table
from olgame.core.words import plural
from olgame.files.disk import write_whole
from olgame.files.progress import Progress
from olgame.files.puzzle_reader import split_moves
from olgame.files.puzzle_writer import scenario_text
from olgame.tui import narration
from olgame.tui.sitting import Sitting
from olgame.workshop.handing_in import standing

_COMMANDS = "u undo, y redo, r restart, h hint, e end, s FILE save, q quit, ? help"
_ENDINGS = ("q", "quit", "e", "end", "stop")
_MOST_LINES = 40


def tell(*lines: str) -> None:
    for line in lines:
        text = in_ascii(line)
        say(
            *([text] if line.startswith(" ") else textwrap.wrap(" ".join(text.split()), 79) or [""])
        )


class _Words:
    """What the player types, a word at a time, so that one line may hold many moves."""

    def __init__(self) -> None:
        self.from_person = sys.stdin.isatty()
        self._waiting: deque[str] = deque()

    def take(self) -> str | None:
        while not self._waiting:
            if self.from_person:
                click.echo("> ", nl=False)
            if not (line := sys.stdin.readline()):
                return None
            saving = re.fullmatch(r"\s*(s|save)\s+(.+?)\s*", line, re.IGNORECASE)
            self._waiting += saving.groups() if saving else split_moves(line.partition("#")[0])
        return self._waiting.popleft()

    def rest_of_line(self) -> str:
        return self._waiting.popleft() if self._waiting else ""

    def forget_line(self) -> None:
        self._waiting.clear()


def play_pack(progress: Progress) -> None:
    words, entries = _Words(), progress.pack.entries
    for bad in progress.pack.bad_files:
        complain(bad.error)
    names = {e.number: i for i, e in enumerate(entries)}
    names |= {entry.source.puzzle.id.lower(): i for i, entry in enumerate(entries)}
    while True:
        tell(progress.pack.title)
        if progress.student or not progress.built_in:
            tell(standing(progress))
        for entry, record in zip(entries, progress.records, strict=True):
            tell(f"  {entry.number} {record.puzzle.title}: {plural(record.stars, 'star')}")
        tell("Type a puzzle's number, or q to quit.")
        word = (words.take() or "q").lower()
        if word in ("q", "quit"):
            return
        if word in names:
            if not play_puzzle(Sitting.in_pack(progress, names[word], words.from_person), words):
                return
        elif words.from_person:
            tell(f"There is no puzzle {quoted(word)}.")
        else:
            raise OlgameError(f"{progress.pack.path}: there is no puzzle {quoted(word)}")


def play_puzzle(sitting: Sitting, words: _Words | None = None) -> bool:
    """False if the player quit."""
    in_pack, words = words is not None, words or _Words()
    if not words.from_person:
        sitting.spare_unfinished_game()
    try:
        with located(sitting.session.puzzle.id):
            return _Dialogue(sitting, words).run(stop_at_par=in_pack or words.from_person)
    finally:
        if farewell := sitting.leave():
            say(farewell)


class _Dialogue:
    def __init__(self, sitting: Sitting, words: _Words) -> None:
        self.sitting, self.session, self.words = sitting, sitting.session, words
        self.hints: Iterator[str] = iter(self.session.puzzle.hints)
        self.solver_hints: Iterator[str] = iter(())

    def run(self, stop_at_par: bool) -> bool:
        session, puzzle = self.session, self.session.puzzle
        tell(f"{puzzle.title}. The learner: {puzzle.player}.", puzzle.brief, narration.goal(puzzle))
        for problem in self.sitting.record.problems if self.sitting.record else ():
            complain(problem)
        self._show_panel()
        self._show_round()
        word: str | None = ""
        while not session.game.over and not (session.won and stop_at_par):
            word = self.words.take()
            if word is None or word.lower() in _ENDINGS:
                break
            try:
                self._obey(word)
            except OlgameError as error:
                if not self.words.from_person:
                    raise
                self.words.forget_line()
                tell(f"{error}.")
        # The rest of a script's line must not go on playing a finished game unnoticed.
        while session.game.over and not stop_at_par and (extra := self.words.rest_of_line()):
            if extra.lower() not in _ENDINGS:
                self._obey(extra)
        self._show_ending()
        return word is not None and word.lower() not in ("q", "quit")

    def _obey(self, word: str) -> None:
        session, before = self.session, self.session.game
        travel = {"undo": session.undo, "redo": session.redo, "restart": session.restart}
        travel |= {"u": session.undo, "y": session.redo, "r": session.restart}
        command = word.lower()
        if command in (label.lower() for label in session.puzzle.panel.labels):
            command = ""  # a label's own word wins over a command's
        if command in travel:
            travel[command]()
        elif command in ("h", "hint"):
            tell(self._hint())
        elif command in ("?", "help"):
            self._show_panel()
        elif command in ("s", "save"):
            path = Path(self.words.rest_of_line())
            if path.exists():
                raise OlgameError("give s and the name of a new file")
            write_whole(path, scenario_text(before))
            tell(f"Saved as {path}")
        else:
            session.play(word)
            tell(narration.last_round(before, session.game))
        if session.game is not before:
            self.solver_hints = iter(())
            if not self.sitting.keep():
                complain(self.sitting.trouble)
            self._show_round()

    def _hint(self) -> str:
        if not self.sitting.hints:
            return "This pack has hints turned off."
        if hint := next(self.hints, None) or next(self.solver_hints, None):
            return hint
        from olgame.solver.review import outlook

        puzzle = self.session.puzzle
        self.solver_hints = narration.solver_hints(puzzle, outlook(puzzle, self.session.game.moves))
        return next(self.solver_hints)

    def _show_panel(self) -> None:
        panel = self.session.puzzle.panel
        if panel.size <= _MOST_LINES:
            tell(f"Experts, in order: {', '.join(panel.experts)}.")
            if isinstance(panel, Table) and len(panel.rows) <= _MOST_LINES:
                rows = panel.rows[: self.session.puzzle.rounds]
                tell(*(f"  round {n}: {write_advice(row)}" for n, row in enumerate(rows, 1)))
        tell(f"A move is {panel.move_form.format(panel=panel)}.", f"Also: {_COMMANDS}.")
        tell("Any other keys that a puzzle mentions belong to the full-screen app.")

    def _show_round(self) -> None:
        game, puzzle = self.session.game, self.session.puzzle
        panel, mistakes = puzzle.panel, game.expert_mistakes
        if game.over:
            return
        tell(
            "",
            f"Round {game.rounds_played + 1} of {puzzle.rounds}. "
            f"Score {narration.points(game.score)}. "
            f"Version space {mistakes.count(0)} of {panel.size}. "
            + narration.bound_status("", game.bound, game.mistakes),
        )
        if panel.size <= _MOST_LINES:
            standings = zip(panel.experts, mistakes, game.weights, strict=True)
            rows = [(f"  {name}", f"wrong {m}", f"weight {w:.1%}") for name, m, w in standings]
            tell(*aligned(rows, left=(0, 1, 2)))
        if isinstance(panel, Table):
            advice = panel.rows[game.rounds_played]
            vote = narration.vote(game, game.p_one(advice))
            tell(f"Advice {write_advice(advice)}. The learner {vote}.")
            for label in (0, 1):
                effect = narration.effect(game, str(label))
                name = narration.label_name(puzzle, label)
                tell(f"  {name}: {effect.verdict}. {effect.experts} {effect.totals}".rstrip())
        elif isinstance(panel, Pool) and max(panel.instance_count, panel.size // 4) <= _MOST_LINES:
            for n, (name, advice) in enumerate(zip(panel.instances, panel.rows, strict=True), 1):
                named, vote = (
                    f" ({name})" * (name != str(n)),
                    narration.vote(game, game.p_one(advice)),
                )
                tell(f"  instance {n}{named}: advice {write_advice(advice)}, learner {vote}")

    def _show_ending(self) -> None:
        session, best = self.session, self.session.best
        if session.puzzle.goal is None:
            from olgame.solver.search import search

            if (par := search(Game(session.puzzle), time_limit=3).par) is not None:
                session.set_par(par)
        puzzle, game = session.puzzle, session.game
        earned = "" if puzzle.goal is None else f"{puzzle.stars(best.score)} of 3 stars."
        earned += f" {self.sitting.standing()}"
        tell("", f"{narration.result(puzzle, best)} {earned}", narration.tally(game))
        tell(*(narration.bound_status(key, b, game.mistakes) for key, b in game.bounds.items()))
        if session.finished and puzzle.lesson:
            tell("", *puzzle.lesson.split("\n\n"))
