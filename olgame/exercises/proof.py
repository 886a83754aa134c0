"""A proof to fill in. A false step is answered by a game that breaks it."""

from collections.abc import Hashable
from typing import Any

from olgame.core.about import About
from olgame.core.formulas import Formula
from olgame.exercises.base import Sections
from olgame.exercises.sheet import Sheet, SheetExercise
from olgame.learners.proofs import Proof
from olgame.solver.steps import Judgement, is_right, judge, read_step


class ProofExercise(SheetExercise):
    kind = "proof"
    turn_word = "step"

    def __init__(self, about: About, proof: Proof) -> None:
        super().__init__(about, len(proof.blanks))
        self.proof = proof

    def read(self, index: int, text: str) -> Formula:
        return read_step(self.proof, self.proof.blanks[index], text)

    def is_right(self, index: int, text: str) -> bool:
        return is_right(self.proof, self.proof.blanks[index], self.read(index, text))

    def judge(self, index: int, text: str) -> Judgement:
        return judge(self.proof, self.proof.blanks[index], self.read(index, text))

    def model_answer(self, index: int) -> str:
        return self.proof.blanks[index].written

    def report(self, attempt: Sheet) -> dict[str, Any]:
        """Each `game` is a Game, which the caller writes as a scenario."""
        steps = []
        for index, move in enumerate(attempt.answers):
            verdict, game, _ = self.judge(index, move)
            steps.append({"move": move, "verdict": verdict, "game": game})
        return {**super().report(attempt), "theorem": self.proof.name, "steps": steps}

    def sections(self) -> Sections:
        return {"proof": {"theorem": self.proof.name}}

    @property
    def essence(self) -> Hashable:
        return self.kind, self.proof.name
