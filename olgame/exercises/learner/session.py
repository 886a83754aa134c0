"""A session in the learner's seat: waiting for the adversary, and the words for a prediction."""

import time
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from olgame.common.errors import IllegalMove
from olgame.common.words import exactly, plural, points
from olgame.exercises import game_words as words
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.learner import counting
from olgame.exercises.learner import session as costs
from olgame.exercises.learner.exercise import LearnerSeat
from olgame.play.lines import Line, Span, window
from olgame.play.replies import Block, Figure, Note, Page, Table, Text, Wait
from olgame.play.session import Session, Summary
from olgame.rules.learner_seat import LearnerGame, LearnerPuzzle, Turn
from olgame.rules.panels import Offer, Panel
from olgame.rules.value import TooHard
from olgame.search.habits import fitting_habits
from olgame.search.perfect import Audit, audit
from olgame.search.results import Solution

R = TypeVar("R", Note, Page)
_SECONDS_IN_LINE = 0.1  # a search that takes longer becomes a job
_FINEST_FRACTION = 16
_SECONDS_FOR_COSTS, _SECONDS_FOR_RIVAL = 20, 3

_PRIMER = [
    Text("The learner's seat", "accent bold"),
    Text(
        "You see the advice and predict. Then the adversary, who has heard you, picks "
        "the label. It never gives anything away, so luck will not help."
    ),
    Text("Par is the game's value: the least that any learner can be sure of.", "bound"),
]


class LearnerSession(Session[LearnerGame]):
    counting = 0  # 1 shows the volume, and 2 also what each label would leave of it

    @property
    def puzzle(self) -> LearnerPuzzle:
        assert isinstance(self.exercise, LearnerSeat)
        return self.exercise.puzzle

    @property
    def offer(self) -> Offer | None:
        """The advice that the learner has to answer, once the adversary has given it."""
        planned = self.attempt.planned
        return planned.offer if planned else None

    @property
    def stage(self) -> Hashable:
        return self.counting

    def thinking(self) -> Wait | None:
        game = self.attempt

        def planned(turn: Turn) -> Note:
            game.planned = turn
            return Note()

        if game.over or game.planned:
            return None
        reply = self._soon("The adversary is thinking…", partial(attrgetter("turn"), game), planned)
        return reply if isinstance(reply, Wait) else None

    def _soon(self, doing: str, job: Callable[[], Any], then: Callable[[Any], R]) -> R | Wait:
        """Most searches take less time than starting a job would."""
        try:
            with self.puzzle.value.effort.allowing(deadline=time.monotonic() + _SECONDS_IN_LINE):
                answer = job()
        except TooHard:
            return Wait(doing, job, then)
        return then(answer)

    def reads_as_move(self, text: str) -> bool:
        return self.puzzle.panel.label_of(text) is not None

    @property
    def has_volume(self) -> bool:
        return self.puzzle.steps == 1 and counting.has_volume(self.attempt.position)

    def toggle_counting(self) -> Note:
        if not self.helps:
            return Note("Here the counting is left to you.", "dim")
        self.counting = (self.counting + 1) % 3
        if self.counting == 2:
            self.record.note_help()
            return Note(
                "Each box now shows the volume that a mistake would leave. This counts as a hint."
            )
        return Note(counting.volume_working(self.attempt.position) if self.counting else "")

    def volume_left(self, offer: Offer, label: int) -> str:
        position = self.attempt.position
        if self.counting < 2 or label not in position.legal_labels(offer.advice):
            return ""
        return counting.volume_after(position, position.after(offer.advice, label))

    # Words.

    @staticmethod
    def summary_of(exercise: LearnerSeat) -> Summary:
        puzzle, par = exercise.puzzle, exercise.puzzle.par
        most = _in_steps(par or 0, puzzle.steps)
        if puzzle.score == "regret":
            aim = "Keep regret low" if par is None else f"Keep regret to {most}"
            aim += ": your loss minus the best expert's." if puzzle.budget is None else "."
        elif puzzle.steps > 1:
            aim = "Lose as little as you can." if par is None else f"Lose at most {most}."
        else:
            aim = "Make few mistakes." if par is None else f"Make at most {plural(par, 'mistake')}."
        goal = f"{aim} {words.promise(puzzle.budget, 'will')}".strip()
        return Summary(goal, "You are the learner", words.size(puzzle), _PRIMER)

    def figure(self, score: float) -> str:
        return _in_steps(score, self.puzzle.steps)

    def story(self, place: int) -> str:
        game = self.history.at(place)
        step, name = game.step(place - 1), self.puzzle.panel.label_name
        p_one = self.fraction(step.p_one)
        if p_one.denominator == 1:
            end = "a mistake" if step.loss else "no mistake"
        else:
            end = f"a loss of {self.fraction(step.loss)}"
        return (
            f"Round {place}: the prediction was {self.prediction_name(p_one)} and the label "
            f"{name(step.label)}: {end}. That leaves {counting.who_is_left(game.position)}."
        )

    def describe(self, move: str, place: int) -> str:
        p_one = self.puzzle.read_prediction(move.rpartition("@")[2])
        return f"predict {self.prediction_name(p_one)}"

    def prediction_name(self, p_one: Fraction) -> str:
        if p_one.denominator == 1:
            return self.puzzle.panel.label_name(int(p_one))
        return f"{self.puzzle.panel.words[1]} with chance {p_one}"

    def fraction(self, amount: float) -> Fraction:
        return Fraction(amount).limit_denominator(self.puzzle.steps)

    def leaves(self, offer: Offer, label: int) -> str | None:
        """Who would be left after this label, or None if it is not allowed."""
        try:
            return counting.who_is_left(self.attempt.position.after(offer.advice, label))
        except IllegalMove:
            return None

    # The ending.

    def your_score(self) -> str:
        return f"Your {self._score_name(randomized=self.puzzle.steps > 1)} is"

    def _score_name(self, randomized: bool) -> str:
        if self.puzzle.score == "regret":
            return "regret"
        return "loss" if randomized else "number of mistakes"

    def result(self, attempt: LearnerGame) -> str:
        if why := self.exercise.why_uncounted(attempt):
            return f"A game counts once it is finished, and {why}."
        if self.exercise.won(attempt):
            yours, par = self.figure(attempt.score), self.figure(self.puzzle.par or 0)
            return f"{self.your_score()} {yours}, and par is {par}."
        return super().result(attempt)

    def outcome(self, attempt: LearnerGame) -> list[Block]:
        return []

    def closing_page(self) -> Page:
        game = self.attempt
        if not game.rounds_played or not self.helps:
            return Page("", [])

        def audited(found: Audit) -> Page:
            return self._with_rival(self.costs(game, found))

        job = partial(audit, game, _SECONDS_FOR_COSTS)
        reply = self._soon("Working out what each move cost…", job, audited)
        return reply if isinstance(reply, Page) else Page("", [], pending=reply)

    def _with_rival(self, blocks: list[Block]) -> Page:
        """At its worst. The player's labels were aimed at the player, and would flatter it."""
        if self.puzzle.rival is None:
            return Page("", blocks)
        rival = Adversary(self.puzzle.against(self.puzzle.rival))

        def solved(found: Solution) -> Page:
            score = points(found.best) if found.exact else f"at least {points(found.best)}"
            what = self._score_name(rival.puzzle.algorithm.randomized)
            text = f"Compare {rival.puzzle.algorithm}: its {what} can reach {score}."
            return Page("", [*blocks, Text(text, "learner")])

        job = partial(rival.solver.solve, _SECONDS_FOR_RIVAL)
        return Page("", blocks, pending=Wait("Comparing you with another learner…", job, solved))

    def costs(self, game: LearnerGame, found: Audit) -> list[Block]:
        return costs.of_predictions(game, found)


def _in_steps(score: float, steps: int) -> str:
    """As a fraction, like the predictions that add up to it."""
    exact = Fraction(round(score * steps), steps)
    return str(exact) if steps <= _FINEST_FRACTION and abs(exact - score) < 1e-6 else points(score)


_HABITS = {
    "majority": "followed the majority of the experts still in",
    "halving": "followed the experts with no mistake",
    "wm": "predicted as Weighted Majority would",
    "leader": "followed the leader",
    "constant": "gave the same prediction",
}
_STYLES = {"you said": "learner", "learner said": "learner", "label": "bold"}
Rows = dict[str, list[str]]  # a cell for each round, by the row's name


def of_predictions(game: LearnerGame, found: Audit) -> list[Block]:
    lost = [account.by_prediction for account in found.accounts]
    rows = _moves(found, "you said", game.puzzle.panel)
    slips = [number for number, amount in enumerate(lost, 1) if amount]
    if not slips:
        return [_strip(rows, lost)]
    rows["extra loss"] = _amounts(lost)
    first = found.accounts[slips[0] - 1]
    text = (
        f"From round {slips[0]} on, the best play has a loss of {exactly(first.stakes.worth)}. "
        f"Your prediction in that round raised this to {exactly(first.stakes.cost(first.p_one))}. "
        "The difference is that round's extra loss."
    )
    rules = [habit.rule for habit in fitting_habits(game)] if game.over else []
    if game.tally_after(game.rounds_played - 1).m:
        rules = [rule for rule in rules if rule != "halving"]  # there was nobody to follow
    if rules:
        text += f" You always {_HABITS[rules[0]]}, which does not win here."
    return [_strip(rows, lost), Text(text, "accent")]


def of_a_duel(game: LearnerGame, found: Audit) -> list[Block]:
    learner = [account.by_prediction for account in found.accounts]
    by_advice = [account.by_advice for account in found.accounts]
    by_label = [account.by_label for account in found.accounts]
    rows = {
        **_moves(found, "learner said", game.puzzle.panel),
        "prediction gave away": _amounts(learner),
    }
    if game.puzzle.panel.forced(0) is None:
        rows["advice gave away"] = _amounts(by_advice)
    rows["label gave away"] = _amounts(by_label)
    given, taken = sum(learner, Fraction(0)), sum(by_advice + by_label, Fraction(0))
    ahead = "The learner" if given < taken else "The adversary"
    verdict = f"{ahead} {'wins' if game.over else 'leads'}." if given != taken else "It is a draw."
    text = (
        f"With perfect play the score is {exactly(found.value)}. The learner gave away "
        f"{exactly(given)}, and the adversary {exactly(taken)}."
    )
    slips = [sum(each) for each in zip(learner, by_advice, by_label, strict=True)]
    return [_strip(rows, slips), Text(text), Text(verdict, "accent bold")]


def _moves(found: Audit, who: str, panel: Panel) -> Rows:
    return {
        "round": [str(number) for number in range(1, len(found.accounts) + 1)],
        who: [panel.in_full(str(account.p_one)) for account in found.accounts],
        "label": [panel.words[account.move.label] for account in found.accounts],
    }


def _amounts(amounts: Sequence[Fraction]) -> list[str]:
    return [str(amount) if amount else "·" for amount in amounts]


def _strip(rows: Rows, slips: Sequence[Fraction | int]) -> Figure:
    first_slip = next((index for index, amount in enumerate(slips) if amount), 0)
    table = Table(list(rows), list(zip(*rows.values(), strict=True)), left=())
    return Figure(partial(_strip_lines, rows, first_slip), len(rows), table)


def _strip_lines(rows: Rows, focus: int, width: int, height: int) -> list[Line]:
    """A column for each round, or for as many as fit around `focus`."""
    names = max(map(len, rows))
    cell = 2 + max(len(text) for cells in rows.values() for text in cells)
    shown = window(len(rows["round"]), focus, (width - names) // cell)
    lines = []
    for name, cells in rows.items():
        line = [Span(name.ljust(names), "dim")]
        for text in (cells[index] for index in shown):
            costly = name.endswith(("gave away", "extra loss")) and text != "·"
            line.append(Span(text.rjust(cell), "bad bold" if costly else _STYLES.get(name, "dim")))
        lines.append(line)
    return lines
