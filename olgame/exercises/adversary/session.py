"""A session in the adversary's seat: its words, and the quiz on the learner's vote."""

from collections.abc import Hashable
from functools import partial

from olgame.common.words import points
from olgame.exercises import game_words as words
from olgame.exercises.adversary.exercise import Adversary
from olgame.play.glossary import primer
from olgame.play.lines import Line, Span, bar
from olgame.play.replies import Block, Figure, Note, Text
from olgame.play.session import Session, Summary
from olgame.rules.advice import UNDECIDED, Advice
from olgame.rules.game import Game
from olgame.rules.panels import Offer
from olgame.rules.puzzle import Puzzle
from olgame.search.repeatable import require_repeatable
from olgame.search.results import STOP
from olgame.search.weight_bounds import mistakes_left

EVEN = "="  # the quiz's answer when 0 and 1 are equally likely
_SECONDS_TO_TRY = 5  # a user's learner


class AdversarySession(Session[Game]):
    quiz = False
    _answered: tuple[Game, Offer] | None = None

    @staticmethod
    def prepare(exercise: Adversary) -> None:
        require_repeatable(exercise.puzzle, _SECONDS_TO_TRY)  # previews and undo both go back

    @property
    def puzzle(self) -> Puzzle:
        assert isinstance(self.exercise, Adversary)
        return self.exercise.puzzle

    def check(self, attempt: Game) -> None:
        _ = attempt.shares, attempt.bounds

    def play(self, move: str) -> Note:
        """While the quiz hides the vote, the move's label is the player's guess at it."""
        if self.quiz and not self.attempt.over:
            name, colon, guess = move.rpartition(":")
            even = guess.strip() == EVEN
            offer, label = self.attempt.position.read(f"{name}{colon}0" if even else move)
            if self.hides_vote(offer.advice):
                return self._mark(offer, 0.5 if even else label)
        return super().play(move)

    def reads_as_move(self, text: str) -> bool:
        return self.puzzle.panel.label_of(text) is not None

    # The quiz.

    @property
    def revealed(self) -> Offer | None:
        """The advice whose vote the player has just guessed at."""
        return self._answered[1] if self._answered and self._answered[0] is self.attempt else None

    @property
    def stage(self) -> Hashable:
        return self.quiz, self.revealed

    def toggle_quiz(self) -> Note:
        self.quiz = not self.quiz
        return Note(f"Quiz on. {self.quiz_question()}" if self.quiz else "Quiz off.")

    @property
    def can_be_even(self) -> bool:
        learner = self.puzzle.algorithm
        return learner.randomized or learner.tie is UNDECIDED

    def quiz_question(self) -> str:
        if self.puzzle.algorithm.tie is UNDECIDED:
            return self.puzzle.worded(f"Will the learner say 0 or 1, or is it a tie ({EVEN})?")
        if self.puzzle.algorithm.randomized:
            # Nobody can work out a coin, so even a peeking player is asked about its chance.
            return self.puzzle.worded(
                f"Is the learner likelier to say 0 or 1, or is it even ({EVEN})?"
            )
        return self.puzzle.worded("Work out the vote: will the learner say 0 or 1?")

    def hides_vote(self, advice: Advice) -> bool:
        return self.quiz and (self.revealed is None or self.revealed.advice != advice)

    def _mark(self, offer: Offer, guess: float) -> Note:
        game, advice = self.attempt, offer.advice
        if guess == 0.5 and not self.can_be_even:
            always = self.puzzle.worded("This learner always says 0 or 1, even at a tie.")
            return Note(f"{always} Which?", "bad")
        p_one = game.p_one(advice)
        answer = 0.5 if abs(p_one - 0.5) < 1e-9 else round(p_one)
        if p_one is UNDECIDED:
            fact = "it is a tie, which is a mistake whichever label you choose"
        elif answer == 0.5:
            fact = f"it is even, so the learner says {self.puzzle.panel.words[1]} with chance 50%"
        elif game.algorithm.randomized:
            fact = f"the learner {words.chance(game, p_one)}"
        else:
            tie = ", as it does at a tie" if game.algorithm.ties(game.state, advice) else ""
            fact = f"the learner says {self.puzzle.panel.words[int(answer)]}{tie}"
        self._answered = game, offer
        verdict, tone = ("Yes", "good") if guess == answer else ("No", "bad")
        return Note(f"{verdict}: {fact}. Now choose the label.", tone)

    # Words.

    @staticmethod
    def summary_of(exercise: Adversary) -> Summary:
        puzzle, learner = exercise.puzzle, exercise.puzzle.algorithm
        about = [text._replace(text=puzzle.worded(text.text)) for text in primer(learner)]
        return Summary(words.goal(puzzle), puzzle.learner_words, words.size(puzzle), about)

    def story(self, place: int) -> str:
        return words.last_round(self.history.at(place - 1), self.history.at(place))

    def describe(self, move: str, place: int) -> str:
        panel = self.puzzle.panel
        if move == STOP:
            return "stop playing"
        return panel.describe(panel.read_move(move, place), self.history.at(place).expert_mistakes)

    def dead_end(self) -> str:
        game, goal = self.attempt, self.puzzle.goal or 0
        if game.over or self.won:
            return ""
        left = game.algorithm.most_to_come(game.state)
        if left is not None and game.score + left < goal:
            return f"The proof allows only {left} more, so {points(goal)} is out of reach."
        if mistakes_left(game) != 0:
            return ""
        if game.algorithm.drops_experts:
            return f"Too few {self.puzzle.expert_word}s are left to force another mistake."
        return "Too little weight is left to force another mistake."

    def outcome(self, attempt: Game) -> list[Block]:
        statuses = [
            words.bound_status(words.bound_name(attempt, key), bound, attempt.mistakes)
            for rank, (key, bound) in enumerate(attempt.bounds.items())
            if not rank or not bound.applies  # a weaker one that holds says nothing new
        ]
        bars = _bars(attempt)
        return [
            Figure(partial(_draw_bars, bars), len(bars), Text(words.tally(attempt))),
            Text(" ".join(statuses), "dim"),
        ]


def _bars(game: Game) -> list[tuple[str, float, str, str]]:
    best, kind = game.best_expert_mistakes, "expected" if game.puzzle.hides_coin else "wrong"
    bars = [
        ("learner", game.mistakes, f"{points(game.mistakes)} {kind}", "learner"),
        (
            "best hypothesis" if game.algorithm.sees_features else "best expert",
            best,
            f"{best} wrong",
            "expert",
        ),
    ]
    if game.bound.in_force is not None:
        bars.append(("bound", game.bound.in_force, game.bound.figure, "bound"))
    return bars


def _draw_bars(bars: list[tuple[str, float, str, str]], width: int, height: int) -> list[Line]:
    longest = max(value for _, value, _, _ in bars) or 1
    indent = max(len(name) for name, *_ in bars) + 1
    return [
        [
            Span(name.ljust(indent)),
            Span(bar(max(value, 0) / longest, max(1, width - indent - 18)).rstrip(), style),
            Span(f" {text}", "bold"),
        ]
        for name, value, text, style in bars
    ]
