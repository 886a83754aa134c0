"""Questions about a whole game, panel or proof."""

from itertools import combinations, islice, pairwise

from olgame.common.errors import OlgameError, Unfit
from olgame.common.words import exactly, listed, plain_number, plural
from olgame.exercises.mistake_tree import tree_blocks
from olgame.exercises.questions.question import Key, Question, Slips, short, spaced
from olgame.formulas.claim import told_apart
from olgame.play.replies import Block, Text
from olgame.rules.game import after_each
from olgame.rules.value import value_of
from olgame.search.dimensions import shattering
from olgame.search.results import TIME_LIMIT
from olgame.theorems.figures import Figures
from olgame.theorems.proof import Proof, proof_of
from olgame.theorems.steps import Step


class Par(Question):
    what = "par"
    hint = "Play the adversary. A mistake that leaves too few experts may cost you two later."
    shows = ("learner", "panel", "rules")
    is_slow = True

    def find_key(self) -> Key:
        from olgame.search.fast import search  # it needs NumPy

        solution = search(self.given.prefix(0))
        if not solution.exact:
            raise Unfit("its par cannot be proved in the time; make the panel smaller")
        return Key(solution.best, solution.moves)

    def wording(self) -> str:
        score = "expected loss" if self.puzzle.hides_coin else "number of mistakes"
        score = "regret" if self.puzzle.score == "regret" else score
        return f"Starting afresh, what is the largest {score} that can be forced on this learner?"

    def working(self) -> list[str]:
        game = self.given.prefix(0).play(*self.key.evidence)
        return [
            f"Play {spaced(map(self.puzzle.panel.in_full, game.moves)) or 'no move at all'}.",
            f"The losses are {spaced(short(step.loss) for step in game.steps) or 'none'}, and the "
            f"best expert makes {plural(game.best_expert_mistakes, 'mistake')}.",
            f"That scores {short(self.key.value)}. A search of every game finds none with more.",
        ]


class GameValue(Question):
    what = "value"
    hint = "Find what an adversary can force on every learner, and a learner that gives no more."
    shows = ("panel", "rules")
    needs_learner, is_slow = False, True

    def find_key(self) -> Key:
        value, start = value_of(self.puzzle.rules), self.puzzle.rules.start()
        return Key(plain_number(value.of(start)), value.perfect_offer(start))

    def wording(self) -> str:
        score = "regret" if self.puzzle.score == "regret" else "number of mistakes"
        return f"What {score} can an adversary force on the best deterministic learner here?"

    def working(self) -> list[str]:
        (offer, stakes), value = self.key.evidence, self.key.value
        panel, budget = self.puzzle.panel, self.puzzle.budget
        if panel.symmetric and self.puzzle.score == "mistakes" and budget is not None:
            if panel.size == 2 and value == 2 * budget + 1:
                return [
                    "Let the two disagree, and contradict the learner. One expert is wrong in each "
                    f"round, so after {value} rounds one still has at most {budget} mistakes.",
                    f"A learner that copies whoever is leading makes at most {value} mistakes. "
                    f"So the answer is {value}.",
                ]
            if not budget and value == panel.size.bit_length() - 1:
                return [
                    "Split the version space in half, and contradict the learner. "
                    f"That works ⌊log₂ {panel.size}⌋ = {value} times, and Halving allows no more."
                ]
        opening = panel.offer_name(offer)
        if len(opening) > 40:
            opening = f"advice in which {offer.advice.count(1)} of the {panel.size} say 1"
        afters = [
            f"label {panel.words[label]} "
            + ("is not allowed" if after is None else f"lets you force {exactly(after)} more")
            for label, after in enumerate(stakes.after)
        ]
        why = (
            "Pick whichever label the learner does not predict, which adds one mistake now."
            if stakes.after[0] == stakes.after[1]
            else "The best learner predicts the label that lets you force more."
        )
        return [f"On {opening}, {' and '.join(afters)}.", f"{why} So the answer is {value}."]


class Dimension(Question):
    shows = ("panel",)
    needs_learner, is_slow = False, True

    def check(self) -> None:
        if not self.puzzle.panel.instances:
            raise OlgameError(f"{self.what} needs a pool")

    def find_key(self) -> Key:
        both = shattering(self.puzzle.panel, TIME_LIMIT)
        return Key(getattr(both, self.what), both)

    def slips(self) -> Slips:
        both = self.key.evidence
        yield "the other dimension", both.vc + both.littlestone - self.key.value
        yield "log₂ N for the dimension", self.given.tally.N.bit_length() - 1


class LittlestoneDimension(Dimension):
    what = "littlestone"
    hint = "Look for an instance after which both labels leave a deep tree."

    def wording(self) -> str:
        return "What is the Littlestone dimension of these hypotheses?"

    def working(self) -> list[str | Block]:
        depth = self.key.value
        summary, reading, tree = tree_blocks(self.puzzle.panel, self.key.evidence)
        if depth > 3:
            return [summary, "Each question of the tree halves what is left, as nearly as it can."]
        return [f"This tree has depth {depth}, and none is deeper:", tree] if depth else [reading]


class VcDimension(Dimension):
    what = "vc"
    hint = "Look for instances that the class shatters, by labelling them in every way."

    def wording(self) -> str:
        return "What is the VC dimension of these hypotheses?"

    def working(self) -> list[str]:
        panel, size = self.puzzle.panel, int(self.key.value)
        if not size:
            return ["The hypotheses agree on every instance."]
        more = f"The class shatters no set of {size + 1} instances."
        for chosen in islice(combinations(range(len(panel.rows)), size), 5000):
            if len(set(zip(*(panel.rows[row] for row in chosen), strict=True))) == 2**size:
                names = listed([panel.instances[row] for row in chosen], size)
                if size == 1:
                    return [f"Instance {names} can be labelled 0 or 1, so it is shattered.", more]
                ways = f"it labels them in all {2**size} ways"
                return [f"The class shatters instances {names}: {ways}.", more]
        return [more]


class BrokenStep(Question):
    what = "step"
    hint = "Which premise does this game lack, and which step is the first to use it?"
    shows = ("learner", "game")

    @property
    def steps(self) -> list[Step]:
        return self.proof.blanks if self.proof else []

    @property
    def proof(self) -> Proof | None:
        return proof_of(self.learner, self.puzzle.letters)

    def stated(self, step: Step) -> str:
        assert self.proof
        return step.filled(self.proof.answer_to(step))

    def check(self) -> None:
        if not self.steps:
            raise OlgameError("step needs a learner with a proof to fill in, such as wm")
        _ = self.key

    def find_key(self) -> Key:
        """Its evidence is the figures after the first round that breaks it."""
        start = self.given.prefix(0)
        games = pairwise([start, *after_each(start, self.given.moves)])
        rounds = [Figures(after, before) for before, after in games]
        for number, step in enumerate(self.steps, 1):
            for figures in filter(step.claim().broken_by, rounds):
                return Key(number, figures)
        for number, step in enumerate(self.steps, 1):  # which speaks of something that is gone
            for figures in (each for each in rounds if step.lacks_its_premise(each.game)):
                if self.learner.sees_features:
                    return Key(number, figures)
        if rounds and self.given.bound.value is None:  # as at β = 1, where it divides by 0
            return Key(len(self.steps), rounds[-1])
        raise OlgameError(
            "step needs a [given] game that breaks a step of the proof, and this does not"
        )

    def wording(self) -> str:
        return "Which proof step fails first here? Give its number."

    def reference(self) -> list[Block]:
        steps = [f"{n}. {self.stated(step)}" for n, step in enumerate(self.steps, 1)]
        return [Text("The steps to choose from:", "bold"), *(Text(each, "bound") for each in steps)]

    def working(self) -> list[str | Block]:
        step, figures = self.steps[int(self.key.value) - 1], self.key.evidence
        stated = Text(f"Step {self.key.value}: {self.stated(step)}")
        if (sides := step.claim().sides(figures)) is None:
            reason = figures.game.bound.reason
            return [stated, f"Once round {figures['t']} is played, {reason}. So this step fails."]
        real, claimed = told_apart(*sides)
        subject = step.subject_in_words
        found = f"In round {figures['t']}, {subject} is {real}, but the step says {claimed}."
        return [stated, found, Text(f"The proof relied on this: {step.why}")]
