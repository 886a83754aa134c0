"""A session at questions: each answer is followed by the working, and any known slip is named."""

from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from olgame.common.errors import OlgameError
from olgame.common.words import is_drawing, plural
from olgame.exercises.questions.exercise import Questions, setting
from olgame.exercises.questions.own import OwnQuestion
from olgame.exercises.questions.question import PASS, SLIPS, Key, Question
from olgame.exercises.questions.tuning import NOTCHES, BestBeta, Slider, pars_by_beta
from olgame.exercises.sheet_session import SheetSession
from olgame.formulas import read_formula
from olgame.formulas.arithmetic import in_digits
from olgame.play.record import Ledger
from olgame.play.replies import Block, Note, Page, Text, Wait
from olgame.play.session import Summary

_MOST_EXPERTS_FOR_PARS = 8
_LONGEST_PROMPT = 150  # characters


class QuestionsSession(SheetSession):
    _sought_pars = False

    @staticmethod
    def prepare(exercise: Questions) -> None:
        if not exercise.about.key_file:
            exercise.work_out()

    @property
    def questions(self) -> Questions:
        assert isinstance(self.attempt.exercise, Questions)
        return self.attempt.exercise

    @property
    def question(self) -> Question | None:
        return None if self.attempt.over else self.questions.questions[self.history.place]

    @cached_property
    def _slider(self) -> Slider:
        return Slider(self.questions.given.puzzle, draws=self.helps)

    @property
    def slider(self) -> Slider | None:
        return self._slider if isinstance(self.question, BestBeta) else None

    def thinking(self) -> Wait | None:
        """While the player works on a question, so does the solver."""
        exercise, index, puzzle = self.questions, self.history.place, self.questions.given.puzzle

        def found(key: Key) -> Note:
            exercise.questions[index].key = key
            return Note()

        def solved(pars: Any) -> Note:
            self._slider.pars, self._sought_pars = pars, True
            return Note()

        if self.question is None or exercise.hides_score:
            return None
        if self.question.is_slow and "key" not in vars(self.question):
            return Wait("", partial(exercise.key, index), found)
        playable = puzzle.panel.size <= _MOST_EXPERTS_FOR_PARS and puzzle.rounds > (
            puzzle.budget or 0
        )
        if self.slider and self.slider.draws and playable and not self._sought_pars:
            return Wait("", partial(pars_by_beta, puzzle, NOTCHES), solved)
        return None

    def reads_as_move(self, text: str) -> bool:
        if self.question is None:
            return False
        is_label = self.questions.given.puzzle.panel.label_of(text) is not None
        return text == PASS or is_label or text in getattr(self.question, "symbols", ())

    def play(self, move: str) -> Note:
        formula = self.question and self.questions.read(self.history.place, move.strip())
        if self.question and formula and not formula.names:
            self.question.refuse_impossible(formula.value({}) or 0)
        return super().play(move)

    def marked(self, index: int) -> None:
        if not self.attempt.rights[index]:
            self.record.note_help()  # the working gives the answer
            if (slip := self._slip(index)) in SLIPS:
                Ledger(self.host.home).note_slip(slip)

    def _slip(self, index: int) -> str | None:
        exercise = self.questions
        formula = exercise.read(index, self.attempt.answers[index])
        if formula is None or self.attempt.rights[index]:
            return None
        return exercise.questions[index].slip_behind(formula)

    def read_as(self, meaning: Any) -> str:
        if meaning is None:
            return "This skips the question."
        if meaning.names:
            return super().read_as(meaning)
        value = in_digits(meaning.value({}))
        return f"Read as {meaning}" + ("" if str(meaning) in (value, "tie") else f" = {value}")

    def sheet(self, typed: str = "") -> list[Block]:
        question = self.question or self.questions.questions[-1]
        blocks = setting([question])
        if on_the_sheet := _parts(question)[0]:
            blocks += [Text(on_the_sheet, "bold"), *question.reference()]
        if slider := self.slider:
            with suppress(OlgameError):  # half typed, so the slider stays where it is
                slider.move_to(read_formula(typed, names=()).as_float({}))
            blocks.append(slider.figure())
        return blocks

    def reference(self) -> list[Block]:
        question = self.question
        return question.reference() if question and not _parts(question)[0] else []

    def illustration(self, room: int) -> list[Block]:
        """No working takes its place, so the brief stays in view."""
        under_way = self.history.place and not self.attempt.over
        brief = self.exercise.about.brief
        return [Text(brief)] if brief and under_way and self.holds_verdicts_back else []

    def prompt(self) -> str:
        number = f"Question {self.history.place + 1}. " if self.questions.blanks > 1 else ""
        question = self.questions.questions[self.history.place]
        return number + _parts(question)[1]

    def nudge(self, index: int) -> str:
        return self.questions.questions[index].nudge

    def account(self, indices: list[int]) -> Page:
        blocks: list[Block] = []
        for index in indices:
            self.questions.key(index)
            answer, question = self.attempt.answers[index], self.questions.questions[index]
            number = f"Question {index + 1}: " if self.questions.blanks > 1 else ""
            if self.attempt.rights[index]:
                blocks.append(Text(f"✓ {number}{answer} is right.", "good bold"))
                formula = self.questions.read(index, answer)
                remark = question.worded(question.remark_on(formula)) if formula else ""
                blocks += [Text(remark)] if remark else []
            else:
                yours = "" if answer == PASS else f", not {answer}"
                blocks.append(
                    Text(f"✗ {number}it is {question.shown_answer()}{yours}.", "bad bold")
                )
            if slip := self._slip(index):
                blocks.append(
                    Text(question.worded(SLIPS[slip]) if slip in SLIPS else slip, "accent")
                )
            asked = self.questions.asks(index)  # a picture would push the working out of view
            blocks += [] if is_drawing(asked) else [Text(f"It asked: {asked}", "dim")]
            blocks += self.questions.working(index)
        return Page("", blocks)

    @staticmethod
    def summary_of(exercise: Questions) -> Summary:
        goal = "Decimals need two significant figures. Type ? to skip a question."
        setting = "An exam paper" if exercise.about.exam else "Questions"
        return Summary(goal, setting, plural(exercise.blanks, "question"))


def _parts(question: Question) -> tuple[str, str]:
    """What goes on the sheet, and what goes in the prompt, which has room for only a few lines."""
    if isinstance(question, OwnQuestion):
        return question.text, question.wording()
    if len(question.text) <= _LONGEST_PROMPT:
        return "", question.text
    start, _, last = question.text.rpartition("\n\n")
    if len(last) <= _LONGEST_PROMPT and not is_drawing(last):
        return start, last
    return question.text, "The question is in the first box. Answer it here."
