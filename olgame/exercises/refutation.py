"""The adversary's seat with another aim: to break a claim."""

from olgame.core.claims import Claim, letters
from olgame.core.formulas import Values
from olgame.core.game import Game
from olgame.core.puzzle import Puzzle
from olgame.exercises.adversary import Adversary


class Refutation(Adversary):
    kind = "claim"
    has_par = False

    def __init__(self, puzzle: Puzzle, claim: Claim) -> None:
        super().__init__(puzzle)
        self.claim = claim

    def values(self, attempt: Game) -> Values:
        return letters(attempt.prefix(attempt.rounds_played - 1), attempt)

    def won(self, attempt: Game) -> bool:
        return attempt.rounds_played > 0 and self.claim.broken_by(self.values(attempt))

    def counted(self, attempt: Game) -> Game:
        return attempt
