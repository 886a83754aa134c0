"""Breaking a claim by playing, or watching it being broken, with both sides' figures."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from olgame.common.errors import OlgameError, located, quoted
from olgame.common.words import plural
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.adversary.session import AdversarySession
from olgame.exercises.game_words import rounds_table
from olgame.formulas import USUAL_LETTERS, Claim, Letters, Values, read_claim
from olgame.formulas.claim import comparison
from olgame.learners import LEARNERS, make_learner, typed_settings
from olgame.play.replies import Note, Page, Reply, Text, Wait, Watch
from olgame.play.session import Summary
from olgame.rules.game import Game
from olgame.rules.learner import Algorithm
from olgame.rules.panels import Free
from olgame.rules.puzzle import Puzzle
from olgame.theorems.attack import LONGEST, WIDEST, Attack, attack
from olgame.theorems.figures import Figures, letters_of

_SECONDS_TO_ATTACK = 8
_ROUNDS_TO_PLAY = 40
ATTACKABLE = [name for name, kind in LEARNERS.items() if not kind.needs_puzzle and name != "rule"]


NO_VALUE = (
    "After some rounds the claim has no value, as when it divides by 0. Those were not judged."
)


def exhausted_words(found: Attack) -> str:
    sizes = ", ".join(f"{n}×{t}" for n, t in found.finished.items())
    tried = f"Every game of these experts × rounds was tried: {sizes}. That is no proof."
    return f"{tried} {NO_VALUE}" if found.had_no_value else tried


class Refutation(Adversary):
    kind = "claim"
    has_par = False

    def __init__(self, puzzle: Puzzle, claim: Claim, goal: str = "") -> None:
        super().__init__(puzzle)
        self.claim = claim
        self.goal = goal or f"Break the claim {self.stated}"

    @property
    def stated(self) -> str:
        return self.puzzle.letters.shown(self.claim)

    def values(self, attempt: Game) -> Values:
        return Figures(attempt)

    def won(self, attempt: Game) -> bool:
        return attempt.rounds_played > 0 and self.claim.broken_by(self.values(attempt))

    def counted(self, attempt: Game) -> Game:
        return attempt


class ClaimSession(AdversarySession):
    uses_solver = False  # the solver's hints and review are about par, which is not the aim here

    @property
    def refutation(self) -> Refutation:
        assert isinstance(self.exercise, Refutation)
        return self.exercise

    @staticmethod
    def summary_of(exercise: Refutation) -> Summary:  # type: ignore[override]
        return AdversarySession.summary_of(exercise)._replace(goal=exercise.goal)

    def score_words(self) -> str:
        if not self.attempt.rounds_played:
            return ""
        claim, values = self.refutation.claim, self.refutation.values(self.attempt)
        return comparison(claim, values) if claim.sides(values) else "no claim"

    def story(self, place: int) -> str:
        return f"{self.standing(self.history.at(place))} {super().story(place)}"

    def standing(self, game: Game) -> str:
        both = comparison(self.refutation.claim, self.refutation.values(game))
        return f"Broken: {both}." if self.refutation.won(game) else f"It holds: {both}."

    def dead_end(self) -> str:
        return ""

    def result(self, attempt: Game) -> str:
        if not attempt.rounds_played:
            return f"You have not tried {self.refutation.stated} yet."
        rounds = plural(attempt.rounds_played, "round")
        return f"{self.refutation.stated}, after {rounds}. {self.standing(attempt)}"

    def closing_page(self) -> Page:
        if self.won:
            return Page("", [rounds_table(self.refutation.claim, self.attempt, 5)])
        return Page("", [Text("A claim that survives your games may still be false.", "dim")])


class ClaimForm(NamedTuple):
    """What the player has typed."""

    learner: str
    settings: str
    experts: str
    claim: str

    def algorithm(self) -> Algorithm:
        return make_learner(self.learner, **typed_settings(self.learner, self.settings))

    def read(self) -> Claim:
        return read_claim(self.claim, letters_of(self.algorithm()))

    def to_play(self) -> Refutation:
        claim = self.read()
        if not self.experts.isdecimal():
            raise OlgameError(f"experts must be a whole number, not {quoted(self.experts)}")
        with located("experts"):
            panel = Free(int(self.experts))
        puzzle = Puzzle(
            self.algorithm(),
            panel,
            rounds=_ROUNDS_TO_PLAY,
            id="claim",
            title="Your claim",
            brief="You write the advice and pick the labels. Each round tests the claim.",
        )
        return Refutation(puzzle, claim)

    def search(self) -> Wait:
        claim = self.read()

        def searched(found: Attack) -> Reply:
            if found.counterexample:
                return to_watch(claim, found.counterexample, "Your claim")
            if not found.claimed:
                return Note("It has no value in any game that was tried.", "bad")
            return Note(f"It survived. {exhausted_words(found)}")

        job = partial(attack, self.algorithm(), WIDEST, LONGEST, _SECONDS_TO_ATTACK, claim=claim)
        return Wait("Looking for a game that breaks it…", job, searched)


def to_watch(
    claim: Claim, game: Game, title: str, letters: Letters = USUAL_LETTERS, goal: str = ""
) -> Watch:
    puzzle = replace(game.puzzle, title=title, letters=letters)
    return Watch(game.moves, Refutation(puzzle, claim, goal))
