"""A proof to fill in. A false step is answered by a game that breaks it."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from typing import Any

import msgspec

from olgame.common.errors import MalformedMove, quoted
from olgame.common.words import listed, plural
from olgame.exercises.adversary.exercise import broken_by, counterexample_text
from olgame.exercises.sheet import Sheet, SheetExercise, no_value
from olgame.formulas import Claim, Formula
from olgame.formulas.arithmetic import in_digits
from olgame.formulas.as_meant import as_meant
from olgame.formulas.claim import told_apart
from olgame.formulas.parser import in_usual_order, read_answer
from olgame.formulas.prose import Prose, in_signs
from olgame.play.exercise import Findings, Sections
from olgame.play.paper import Part
from olgame.rules.puzzle import About
from olgame.theorems.proof import Proof, built_in_proof
from olgame.theorems.steps import Step
from olgame.theorems.verdicts import Judgement, has_value, is_right, judge, restates


class ProofExercise(SheetExercise):
    kind = "proof"
    turn_word = "step"

    def __init__(self, about: About, proof: Proof) -> None:
        super().__init__(about, len(proof.blanks))
        self.proof = proof

    def asks(self, index: int) -> str:
        return self.proof.blanks[index].sentence

    def number(self, index: int) -> int:
        return self.proof.blanks[index].number

    def read(self, index: int, text: str, stored: bool = True) -> Formula:
        step, letters = self.proof.blanks[index], self.proof.typed_letters
        subjects = [] if step.open_side.parts else [f"{letters.shown(step.subject)} {step.sign}"]
        return read_answer(as_meant(text, subjects), step.letters, letters, stored)

    def check(self, index: int, text: str) -> None:
        formula, step = self.read(index, text, stored=False), self.proof.blanks[index]
        if not has_value(self.proof, step, formula):
            raise no_value(text)
        if restates(self.proof, step, formula):
            raise MalformedMove(f"{quoted(text)} only restates what the step is about")

    def is_right(self, index: int, text: str) -> bool:
        return is_right(self.proof, self.proof.blanks[index], self.read(index, text))

    def judge(self, index: int, text: str) -> Judgement:
        self.about.require_answers()
        return judge(self.proof, self.proof.blanks[index], self.read(index, text))

    def diagnosis(self, index: int, text: str) -> str:
        step, formula = self.proof.blanks[index], self.read(index, text)
        judgement = self.judge(index, text)
        if judgement.verdict == "false":
            why = why_false(self.proof, step, step.claim(formula), judgement, "your step")
            return f"It is false. {why}"
        if judgement.verdict == "weak":
            return "It is true, but the argument gives something stronger."
        return "No game that was tried breaks it, but this argument does not show it."

    def model_answer(self, index: int) -> str:
        return self.proof.answer_to(self.proof.blanks[index])

    def findings(self) -> Findings:
        from olgame.theorems.auditing import first_fault  # it needs NumPy

        proof = self.proof
        if proof.name and proof == replace(built_in_proof(proof.name), letters=proof.letters):
            return Findings()
        if (fault := first_fault(proof)) is None:
            return Findings(
                remarks=["No game or value that was tried breaks a step. That is no proof."]
            )
        step, claim, judgement = fault
        stated = f"step {step.number}, {proof.letters.shown(claim)},"
        if judgement is None:
            return Findings(f"{stated} has no value in any game that fits the premises")
        why, game = why_false(proof, step, claim, judgement, "the step"), judgement.game
        false = f"{stated} is false. {why}"
        return broken_by(game, claim, false) if game else Findings(false)

    def report(self, attempt: Sheet) -> dict[str, Any]:
        steps = []
        for index, move in enumerate(attempt.answers):
            verdict, game, _ = self.judge(index, move)
            steps.append(
                {"move": move, "verdict": verdict, "game": game and counterexample_text(game)}
            )
        return {**super().report(attempt), "theorem": self.proof.name or None, "steps": steps}

    def sections(self) -> Sections:
        proof = self.proof
        if proof.name:
            usual = proof.learner_keys() == built_in_proof(proof.name).learner_keys()
            learner = {} if usual else {"learner": proof.learner_keys()}
            return {**learner, "proof": {"theorem": proof.name}}
        panel = {"panel": proof.rules.panel.keys()} if proof.rules else {}
        rules = {"budget": proof.budget, "rounds": proof.rules and proof.rules.rounds}
        written = proof.written
        if self.about.key_file:
            steps = [step.for_students() for step in proof.steps]
            written = msgspec.structs.replace(written, step=steps, example={}, game=[])
        keys = msgspec.to_builtins(written)
        return {"learner": proof.learner_keys(), **panel, "rules": rules, "proof": keys}

    @property
    def identity(self) -> Hashable:
        proof, sections = self.proof, self.sections()
        if len(sections) == 1 and not proof.letters.written:
            return self.kind, proof.name
        learner = (
            proof.learner.name,
            proof.for_every,
            *proof.learner.settings(False).items(),
        )
        claims = [(str(step.open_claim), step.written.when) for step in proof.blanks]
        premises = proof.budget, str(proof.assumption), proof.letters.written
        return self.kind, learner, premises, *claims

    def on_paper(self, key: bool) -> Iterator[Part]:
        proof = self.proof
        yield Part("text", premise_of(proof))
        for step in proof.steps:
            yield Part("task" if step.has_blank else "text", step.sentence, lead=f"{step.number}. ")
            if key and step.has_blank:
                yield Part("answer", Prose(in_signs(proof.answer_to(step))))
            if key:
                yield Part("text", step.why)
            yield Part("space", lines=1 if step.has_blank and not key else 0)


def premise_of(proof: Proof) -> str:
    """A built-in one is for every β, so it has to be told when an author has fixed that."""
    premise = proof.worded(proof.written.premise)
    if not proof.name or proof.learner_keys() == built_in_proof(proof.name).learner_keys():
        return premise
    return f"{premise} Here the learner is {proof.letters.shown(proof.learner)}."


def why_false(proof: Proof, step: Step, claim: Claim, judgement: Judgement, whose: str) -> str:
    _, game, values = judgement
    assert values
    left, right = told_apart(*claim.sides(values) or (0, 0))
    if game is None:
        names = in_usual_order(claim.names - {"β"} if "ε" in claim.names else claim.names)
        at = listed([f"{name} = {in_digits(values[name])}" for name in names], len(names))
        why = f"{claim.left} is {left}, but {whose} gives {right}."
        if step.subject != claim.left:
            why = f"the left side is {left}, but the right side is {right}."
        return proof.letters.shown(f"At {at}, {why}" if at else f"Here {why}")
    tuning = listed(game.algorithm.details()[:1] if proof.for_every else [])
    subject = step.subject_in_words
    left, right = (left, right) if step.subject == claim.left else (right, left)
    panel = game.puzzle.panel
    size = plural(len(panel.feature_names), "feature") if panel.boolean else panel.in_brief
    return proof.letters.shown(
        f"Here is a game with {size}{tuning and f' and {tuning}'}. "
        f"After round {game.rounds_played}, {subject} is {left}, but {whose} gives {right}."
    )
