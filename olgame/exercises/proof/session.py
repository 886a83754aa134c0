"""A session at a proof: its sentences, and what is said of each step."""

import math
from functools import partial
from operator import call

from olgame.common.errors import OlgameError
from olgame.common.words import as_written, listed, plural
from olgame.exercises.adversary.claim import to_watch
from olgame.exercises.game_words import rounds_table
from olgame.exercises.proof.example import NO_GAME, example_blocks, watch_example
from olgame.exercises.proof.exercise import ProofExercise, premise_of, why_false
from olgame.exercises.sheet_session import SheetSession
from olgame.formulas import NAMES, Formula
from olgame.formulas.agreeing import same
from olgame.formulas.arithmetic import in_digits
from olgame.formulas.parser import in_usual_order
from olgame.formulas.prose import BLANK_MARK
from olgame.formulas.tokens import how_to_type
from olgame.play.record import Ledger
from olgame.play.replies import Block, Page, Reply, Term, Terms, Text, Wait
from olgame.play.session import Summary
from olgame.theorems.figures import ALGEBRA
from olgame.theorems.proof import Proof
from olgame.theorems.steps import Step
from olgame.theorems.verdicts import Judgement, example_for, outcome_of, rounded_from

_LONGEST_PROMPT = 130  # characters of a sentence, which the sheet above has in full


class ProofSession(SheetSession):
    @property
    def proof_exercise(self) -> ProofExercise:
        assert isinstance(self.attempt.exercise, ProofExercise)
        return self.attempt.exercise

    @property
    def proof(self) -> Proof:
        return self.proof_exercise.proof

    @staticmethod
    def prepare(exercise: ProofExercise) -> None:
        if not exercise.blanks:
            raise OlgameError("this proof has no blank to fill in")

    def marked(self, index: int) -> None:
        super().marked(index)
        if self.proof.name and not self.attempt.rights[index]:
            Ledger(self.host.home).note_slip(f"step {index + 1} of {self.proof.name}")

    def reads_as_move(self, text: str) -> bool:
        """b is β, wherever β can stand. An author's own letter may be any."""
        if self.attempt.over:
            return False
        own = {*self._blank().letters, *self.proof.typed_letters.meanings}
        return text in own - set(NAMES) or (text == "b" and "β" in own)

    def _blank(self) -> Step:
        return self.proof.blanks[self.history.place]

    def sheet(self, typed: str = "") -> list[Block]:
        proof, answers = self.proof, self.attempt.answers
        blocks: list[Block] = [Text(premise_of(proof), "dim")]
        for step in proof.steps:
            index = proof.blanks.index(step) if step.has_blank else None
            if index is not None and index < len(answers):
                mark, formula = self.mark(index), self.proof_exercise.read(index, answers[index])
                text = step.filled(proof.letters.shown(formula))
                blocks.append(Text(f"{mark}  {text}", {"✓": "good", "✗": "bad"}.get(mark, "")))
            else:
                tone = "accent bold" if index == len(answers) else ""
                blocks.append(Text(f"{step.number}. {step.sentence}", tone))
        return blocks

    def prompt(self) -> str:
        step = self._blank()
        names = [self.proof.letters.shown(name) for name in in_usual_order(step.letters)]
        names += ["before(…)"] if "before" in step.letters else []
        use = f"You may use {listed(names, 99)}." if names else "Give a number."
        sentence = step.sentence if len(step.sentence) <= _LONGEST_PROMPT else "Fill in its blank."
        return f"Step {step.number}. {sentence} {use} {how_to_type(names)}".strip()

    def nudge(self, index: int) -> str:
        return self.proof.blanks[index].hint

    def account(self, indices: list[int]) -> Page:
        answers = self.attempt.answers
        jobs = [partial(self.proof_exercise.judge, index, answers[index]) for index in indices]

        def blocks(index: int, judgement: Judgement) -> list[Block]:
            headline, *rest = self._verdict(index, answers[index], judgement)
            step, formula = (
                self.proof.blanks[index],
                self.proof_exercise.read(index, answers[index]),
            )
            samples = self.proof.samples_for(step)
            fitting = (text for each, text in step.remarks if same(formula, each, samples))
            return [headline, *(Text(text, "accent") for text in fitting), *rest]

        def judged(judgements: list[Judgement]) -> Page:
            pairs = zip(indices, judgements, strict=True)
            return Page(
                "", [block for index, judgement in pairs for block in blocks(index, judgement)]
            )

        job = partial(_each, jobs)
        if all(self.attempt.rights[index] for index in indices):
            return judged(job())
        return Page("", [], pending=Wait("Looking for a game that breaks it…", job, judged))

    def _verdict(self, index: int, text: str, judgement: Judgement) -> list[Block]:
        proof, step, verdict = self.proof, self.proof.blanks[index], judgement.verdict
        formula = self.proof_exercise.read(index, text)
        head = f"Step {step.number}: {proof.letters.shown(formula)} is"
        if verdict == "right":
            exact = rounded_from(proof, step, formula)
            near = [Text(f"It is close enough to {proof.letters.shown(exact)}.")] if exact else []
            return [Text(f"✓ {head} right.", "good bold"), *near, Text(step.why)]
        if verdict == "unproved":
            said = "No game that was tried breaks it, but this argument does not show it."
            return [Text(f"✗ {head} unproved.", "bad bold"), Text(said)]
        if verdict == "weak":
            cost = proof.letters.shown(self._cost(step, formula))
            return [Text(f"✗ {head} true, but weak.", "bad bold"), Text(cost)]
        claim, game = step.claim(formula), judgement.game
        why = Text(why_false(proof, step, claim, judgement, "your step"))
        rounds = [rounds_table(claim, game, 4)] if game else []
        return [Text(f"✗ {head} false.", "bad bold"), why, *rounds]

    def _cost(self, step: Step, formula: Formula) -> str:
        proof, formulas = self.proof, (formula, step.right_answers[0])
        weak, best = (outcome_of(proof, step, each) for each in formulas)
        ending = step.read_with_blank(step.written.leads_to or step.written.claim)
        names = {name for each in (ending, *formulas) for name in each.names} - {BLANK_MARK}
        about = "M" if step.written.leads_to else str(step.subject)
        letters = in_usual_order(names - {about, *(step.subject.names - ALGEBRA)})
        example = example_for(proof, step)
        at = listed([f"{name} = {in_digits(example[name], 4)}" for name in letters], 99)
        sign = "≤" if step.written.leads_to else step.sign
        end = f"{about} {sign} {weak:.4g}" if math.isfinite(weak) else "no bound at all"
        if not math.isfinite(best) or math.isclose(weak, best, rel_tol=1e-3):
            return "It gives something away that the right step keeps."
        return (
            f"{f'With {at}, it' if at else 'It'} would lead to {end}. "
            f"The right step gives {about} {sign} {as_written(round(best, 9), 4)}."
        )

    def illustration(self, room: int) -> list[Block]:
        return example_blocks(self.proof, room) if self.helps else []

    def game(self) -> Reply:
        """One that breaks the latest step that is not right, or else an example."""
        rights = self.attempt.rights if self.shows_verdicts else []
        wrong = [index for index, right in enumerate(rights) if not right]
        if not wrong:
            return watch_example(self.proof) if self.helps else NO_GAME
        index, text = wrong[-1], self.attempt.answers[wrong[-1]]
        step, letters = self.proof.blanks[index], self.proof.letters
        claim = step.claim(self.proof_exercise.read(index, text))
        filled = claim.right if step.subject == claim.left else claim.left
        title = f"Against step {step.number}"
        goal = letters.shown(f"Your step: {step.subject_in_words} {step.sign} {filled}")

        def judged(judgement: Judgement) -> Reply:
            game = judgement.game
            return to_watch(claim, game, title, letters, goal) if game else NO_GAME

        return Wait("Finding the game…", partial(self.proof_exercise.judge, index, text), judged)

    @staticmethod
    def summary_of(exercise: ProofExercise) -> Summary:
        goal = f"Fill in all {exercise.blanks} steps. Any equal formula will do."
        title = [exercise.proof.title] if exercise.proof.name else []
        return Summary(goal, "A proof", " · ".join([*title, plural(exercise.blanks, "step")]))


def _each(jobs: list[partial[Judgement]]) -> list[Judgement]:
    return list(map(call, jobs))


def written_out(proof: Proof) -> list[Block]:
    steps = [Term(f"{s.number}.", s.filled(proof.answer_to(s)), s.why) for s in proof.steps]
    return [Text(premise_of(proof)), Terms(steps)]
