"""Questions on a given game, worked by hand. The file holds no answers: olgame finds them."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any

from olgame.common.errors import OlgameError, located
from olgame.common.words import plural
from olgame.exercises import game_words as words
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.game_paper import (
    MOST_EXPERTS_SHOWN,
    given_game,
    whole_panel,
    with_room_to_trace,
)
from olgame.exercises.questions import reasoning, tracing, tuning
from olgame.exercises.questions.own import OwnQuestion
from olgame.exercises.questions.question import PASS, SLIPS, Asked, Key, Question
from olgame.exercises.schema import Amount
from olgame.exercises.sheet import (
    Sheet,
    SheetExercise,
    no_value,
)
from olgame.formulas import Formula
from olgame.formulas.as_meant import as_meant
from olgame.learners.rule import Rule
from olgame.play.exercise import AnyExercise, Findings, Sections
from olgame.play.paper import Part, parts_of
from olgame.play.replies import Block, Text
from olgame.rules.game import Game
from olgame.rules.learner_seat import NoLearner
from olgame.rules.panels import Free, Panel
from olgame.rules.puzzle import About

QUESTIONS: dict[str, type[Question]] = {
    kind.what: kind
    for kind in (
        tracing.Prediction,
        tracing.Loss,
        tracing.Weight,
        tracing.TotalWeight,
        tracing.VersionSpace,
        tracing.LearnersMistakes,
        tracing.BestExpertsMistakes,
        tracing.Regret,
        tracing.RunningBound,
        reasoning.Par,
        reasoning.GameValue,
        reasoning.LittlestoneDimension,
        reasoning.VcDimension,
        tuning.BestBeta,
        reasoning.BrokenStep,
    )
}
_NOT_FOR_STUDENTS = ("answer", "tolerance", "working", "hint")


class Questions(SheetExercise):
    kind = "questions"
    turn_word = "question"

    def __init__(
        self,
        about: About,
        given: Game,
        asks: Sequence[Asked | Question],
        varied: Mapping[str, Amount] | None = None,
    ) -> None:
        """`varied` has this variant's values from [vary], as they were typed."""
        super().__init__(about, len(asks))
        self.given, self.varied = given, dict(varied or {})
        self.questions = [
            QUESTIONS[each.what](given, each) if isinstance(each, Asked) else each for each in asks
        ]
        self.learner_name = None if isinstance(given.algorithm, NoLearner) else given.algorithm.name
        for number, question in enumerate(self.questions, 1):
            with located(f"question {number}"):
                self._check(question)

    def _check(self, question: Question) -> None:
        what, number, expert, *_ = question.asked
        if question.needs_learner and self.learner_name is None:
            raise OlgameError(f"{what} needs a [learner]")
        if not (question.first_round or 0) <= number <= self.given.rounds_played:
            given = plural(self.given.rounds_played, "round")
            raise OlgameError(f"there is no round {number} to ask about: [given] has {given}")
        if question.takes_expert != (expert is not None):
            a, word = ("a", "feature") if question.learner.sees_features else ("an", "expert")
            raise OlgameError(f"{what} {f'needs {a}' if expert is None else 'takes no'} {word}")
        question.check()

    def key(self, index: int) -> Key:
        self.about.require_answers()
        with located(f"question {index + 1}"):
            return self.questions[index].key

    def asks(self, index: int) -> str:
        return self.questions[index].text

    def working(self, index: int) -> list[Block]:
        question = self.questions[index]
        lines = question.working()
        return [Text(question.worded(line)) if isinstance(line, str) else line for line in lines]

    def read(self, index: int, text: str, stored: bool = True) -> Formula | None:
        """None is a pass."""
        question = self.questions[index]
        if text == PASS or self.given.puzzle.panel.label_of(text) is not None:
            return None if text == PASS else question.read(text, stored)
        subjects = map(self.about.letters.shown, question.subjects)
        return question.read(as_meant(text, list(subjects)), stored)

    def check(self, index: int, text: str) -> None:
        formula = self.read(index, text, stored=False)
        if formula is not None and not self.questions[index].has_value(formula):
            raise no_value(text)

    def is_right(self, index: int, text: str) -> bool:
        formula = self.read(index, text)
        return bool(formula and self.key(index) and self.questions[index].accepts(formula))

    def diagnosis(self, index: int, text: str) -> str:
        formula, question = self.read(index, text), self.questions[index]
        if formula is None:
            return "You skipped this question."
        if (slip := question.slip_behind(formula)) in SLIPS:
            return question.worded(SLIPS[slip or ""])
        return question.nearness(formula)

    def model_answer(self, index: int) -> str:
        self.key(index)
        return self.questions[index].model_answer()

    def work_out(self) -> None:
        """Raise now if an author's own question has something with no value."""
        for number, question in enumerate(self.questions, 1):
            if isinstance(question, OwnQuestion):
                with located(f"question {number}"):
                    question.work_out()

    def findings(self) -> Findings:
        if not any(isinstance(each, OwnQuestion) for each in self.questions):
            return Findings()
        try:
            self.work_out()
        except OlgameError as error:
            values = ", ".join(f"{name} = {value}" for name, value in self.varied.items())
            return Findings(f"{error}{values and f', with {values}'}")
        pairs = enumerate(self.questions, 1)
        return Findings(
            remarks=[f"{n}. {each.text}  Answer: {each.shown_answer()}" for n, each in pairs]
        )

    def report(self, attempt: Sheet) -> dict[str, Any]:
        marked = zip(attempt.answers, attempt.rights, strict=True)
        answers = [{"move": move, "right": right} for move, right in marked]
        learner = {"learner": self.learner_name, "settings": self.given.algorithm.settings()}
        return {**super().report(attempt), **learner, "answers": answers}

    def sections(self) -> Sections:
        sections = Adversary(self.given.puzzle).sections()
        sections["given"] = {"moves": tuple(self.given.moves)}
        if self.learner_name is None:
            del sections["learner"]
        if isinstance(self.given.puzzle.panel, NoPanel):
            sections = {key: keys for key, keys in sections.items() if key == "learner"}
        varied = {"vary": self.varied} if self.varied else {}
        hidden = _NOT_FOR_STUDENTS if self.about.key_file else ()
        asks = [
            {k: v for k, v in each.keys().items() if k not in hidden} for each in self.questions
        ]
        return {**varied, **sections, "ask": asks}

    @property
    def identity(self) -> Hashable:
        return self._identity_with(tuple(question.identity for question in self.questions))

    def rewords(self, other: AnyExercise) -> bool:
        return isinstance(other, Questions) and self._without_wording == other._without_wording

    @property
    def _without_wording(self) -> Hashable:
        return self._identity_with(tuple(question.without_wording for question in self.questions))

    def _identity_with(self, asked: tuple[Hashable, ...]) -> Hashable:
        own = filter(None, (tuple(self.varied.items()), self.about.letters.written))
        game = Adversary(self.given.puzzle).identity, tuple(self.given.moves)
        return self.kind, *game, asked, *own

    def on_paper(self, key: bool) -> Iterator[Part]:
        blocks = setting(self.questions)
        if not key and any(isinstance(each, tracing.AfterARound) for each in self.questions):
            blocks = [with_room_to_trace(block, self.given) for block in blocks]
        yield from parts_of(blocks)
        for index, question in enumerate(self.questions):
            yield Part("task", question.text, lines=int(not key), lead=f"{index + 1}. ")
            yield from parts_of(question.reference())
            if key:
                self.key(index)
                yield Part("answer", question.shown_answer())
                yield from parts_of(self.working(index))
            elif not isinstance(question, tracing.AfterARound):
                yield Part("space", lines=2)


class NoPanel(Free):
    """It stands in where questions are about no game."""


def _features(panel: Panel) -> str:
    if not panel.boolean:
        return ""
    names = panel.feature_names
    return f"An instance lists which of the {len(names)} features are on."


def setting(questions: Sequence[Question]) -> list[Block]:
    """All that is needed to answer them."""
    given, shows = questions[0].given, {part for each in questions for part in each.shows}
    puzzle, panel, learner = given.puzzle, given.puzzle.panel, given.algorithm
    facts: list[str] = []
    if isinstance(panel, NoPanel) or not any(
        each.shows or each.needs_learner for each in questions
    ):
        return []
    if any(each.needs_learner for each in questions) or "learner" in shows:
        named = str(learner) if "learner" in shows else learner.title  # whose β may be the answer
        facts += [] if isinstance(learner, NoLearner) else [f"{named}."]
    if puzzle.peek:
        facts.append("The adversary sees the random prediction before it picks the label.")
    if "rules" in shows:
        facts += [f"The adversary picks the {panel.choice}, and the label."] if panel.choice else []
        facts.append(f"There are {plural(puzzle.rounds, 'round')}.")
        facts.append(words.rule_of(puzzle))
    if learner.sees_features:
        facts.append(_features(panel) if "panel" not in shows else "")
    elif panel.size > MOST_EXPERTS_SHOWN or not panel.rows or not shows:
        facts.append(f"N = {panel.size:,}.")
    if "learner" in shows and isinstance(learner, Rule):
        start, _, predict, update = learner.pseudocode
        facts.append(f"To start, {start}. In each round, {predict}. Then {update}.")
    blocks: list[Block] = [Text(puzzle.worded(" ".join(filter(None, facts))), "learner")]
    in_the_game = "game" in shows and not panel.instances  # a table's rows are its rounds
    if panel.rows and "panel" in shows and not in_the_game:
        blocks.append(whole_panel(given))
    if "game" in shows and given.rounds_played:
        blocks.append(given_game(given, whole=in_the_game and "panel" in shows))
    return blocks
