"""The notebook: a formula sheet, to which play adds the player's own examples."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from olgame.common.words import plural
from olgame.exercises import game_words as words
from olgame.exercises.adversary.live_proof import live_lines
from olgame.exercises.proof.exercise import ProofExercise
from olgame.exercises.proof.session import written_out
from olgame.exercises.questions.question import SLIPS
from olgame.learners import LEARNERS
from olgame.play.actions import save_as
from olgame.play.exercise import AnyExercise
from olgame.play.glossary import TERMS, primer
from olgame.play.host import Host
from olgame.play.record import Ledger
from olgame.play.replies import Block, Page, Terms, Text
from olgame.rules.game import Game
from olgame.storage.pack import Entry
from olgame.storage.progress import Progress
from olgame.theorems.proof import built_in_proof, proofs_with_blanks

_HEADING, _MOST_SLIPS = "accent bold", 5


class _Topic(NamedTuple):
    title: str
    example_from: str  # an exercise's id
    terms: tuple[str, ...] = ()
    learner: str = ""
    text: str = ""


_TOPICS = (
    _Topic(
        "Halving", "you-make-the-weather", ("N, t, M, m", "version space", "realizable"), "halving"
    ),
    _Topic("The proof for Halving", "prove-halving"),
    _Topic("Follow the Leader", "one-floor-at-a-time", ("concept class", "pool"), "leader"),
    _Topic(
        "The Standard Optimal Algorithm", "the-perfect-opponent", ("Littlestone dimension",), "soa"
    ),
    _Topic(
        "Two dimensions",
        "measure-a-class",
        ("shatter", "VC dimension"),
        text="VC ≤ Littlestone ≤ log₂ N. Instances that show every pattern make a tree that asks "
        "them in a fixed order, and a tree of depth d needs 2^d hypotheses for its leaves.",
    ),
    _Topic(
        "Weighted Majority", "second-chances", ("agnostic", "weight", "budget", "contender"), "wm"
    ),
    _Topic("The proof for Weighted Majority", "prove-the-squeeze"),
    _Topic(
        "Tuning β",
        "turn-the-dial",
        text="A small β shrinks the ln N term of the bound, and a large β shrinks the m term. "
        "With "
        "x = √((ln N)/m), the best β for Weighted Majority is near 1/(1+x)².",
    ),
    _Topic("The proof of the simple bound", "prove-the-simple-bound"),
    _Topic("Regret", "always-wrong", ("regret",)),
    _Topic("The lower bound", "prove-the-price"),
    _Topic("Randomized Weighted Majority", "heads-or-tails", ("loss",), "rwm"),
    _Topic("The proof for Randomized Weighted Majority", "prove-the-coin"),
    _Topic(
        "Tuning ε",
        "tune-the-coin",
        text="The randomized learner's regret is about (ln N)/ε + εm/2. "
        "The two are equal at ε = √((2 ln N)/m), "
        "where they add up to √(2m ln N). So take β near 1/(1 + √((2 ln N)/m)). Any aε + b/ε "
        "is least at ε = √(b/a), or at the end of the allowed range that is nearest to that.",
    ),
    _Topic("Hedge", "tuned-to-the-horizon", ("β, ε", "Hedge, η"), "hedge"),
    _Topic(
        "Premises",
        "which-step-breaks",
        ("peek",),
        text="A perfect expert is needed for the lower bound in Halving's proof. "
        "The loss is the share of W that was wrong only if the adversary cannot see the draws. "
        "β < 1 is needed to divide by ln(2/(1+β)). "
        "No step needs ties to say 1, or weights to change when the learner is right.",
    ),
    _Topic("Minimax", "three-of-a-mind", ("value",), "minimax"),
    _Topic("Binomial Weights", "pascals-panel", ("spare", "C(q, k)", "volume"), "binomial"),
    _Topic("Randomized minimax", "hedge-your-bets", ("steps",), "minimax_coin"),
    _Topic(
        "Priors",
        "a-head-start",
        text="If the weights start with a total of 1, and the best expert has the share p of it, "
        "then 1/p takes the place of N in each bound.",
    ),
    _Topic("The proof for Halving with restarts", "prove-the-restarts"),
    _Topic(
        "The doubling trick",
        "the-doubling-trick",
        text="Play in phases of 1, 2, 4, … rounds, and start afresh in each. A regret of c√T "
        "for a known T becomes at most 3.42 c√T for an unknown one.",
    ),
    _Topic("The proof for Hedge", "prove-the-exponent"),
    _Topic("Elimination", "one-word-at-a-time", ("feature", "disjunction"), "elimination"),
    _Topic("The proof for Elimination", "prove-elimination"),
    _Topic("Winnow", "tip-the-scale", ("promotion, demotion",), "winnow"),
    _Topic("The proof for Winnow", "prove-winnow"),
    _Topic("The Perceptron", "swing-the-line", ("w·x", "margin γ"), "perceptron"),
    _Topic("The proof for the Perceptron", "prove-the-perceptron"),
)


def notebook(host: Host, progress: Progress) -> Page:
    pairs = zip(progress.pack.entries, progress.records, strict=True)
    by_id = {record.exercise.id: (entry, record) for entry, record in pairs}
    blocks: list[Block] = []
    examples = 0
    for topic in _TOPICS:
        entry, record = by_id[topic.example_from]
        blocks += [Text(topic.title, _HEADING), *_facts(topic, record.exercise)]
        if isinstance(record.best, Game) and record.stars:
            blocks += _own_example(entry, record.best)
            examples += 1
        else:
            blocks.append(Text(f"Try it in {entry.number} {entry.heading.title}.", "dim"))
    blocks += _slips(Ledger(host.home))
    page = Page(
        f"Notebook, with {plural(examples, 'example')} of your own", blocks, name="notebook"
    )
    save = partial(save_as, host.documents, "the notebook", "notebook", markdown(page), ".md")
    return page._replace(save=save)


def _facts(topic: _Topic, exercise: AnyExercise) -> Iterator[Block]:
    yield from (Text(f"{term}: {TERMS[term]}") for term in topic.terms)
    if topic.learner:
        yield from primer(LEARNERS[topic.learner])[1:]
    if topic.text:
        yield Text(topic.text)
    if isinstance(exercise, ProofExercise):
        yield from written_out(exercise.proof)


def _own_example(entry: Entry, game: Game) -> Iterator[Block]:
    yield Text(
        f"Your best game of {entry.number} {entry.heading.title}. {words.tally(game)}", "dim"
    )
    if lines := live_lines(game):
        yield Text(lines[0].why, "dim")
        yield Text("\n".join(f"  {line.claim}" for line in lines), "learner")


def _slips(ledger: Ledger) -> Iterator[Block]:
    steps = {
        f"step {number} of {proof.name}": (
            f"{proof.title}, step {number}",
            f"{blank.filled(proof.answer_to(blank))} {blank.why}",
        )
        for proof in map(built_in_proof, proofs_with_blanks())
        for number, blank in enumerate(proof.blanks, 1)
    }
    if slips := ledger.commonest_slips(_MOST_SLIPS):
        yield Text("The slips that you make most", _HEADING)
    for name, count in slips:
        title, advice = steps.get(name) or (name, SLIPS.get(name, ""))
        yield Text(f"{title}, {plural(count, 'time')}. {advice}")


def markdown(page: Page) -> str:
    parts = [f"# {page.title}"]
    for block in page.blocks:
        if isinstance(block, Terms):
            steps = (
                f"{name} **{_escaped(claim)}** {_escaped(why)}"
                for name, claim, why, _ in block.lines
            )
            parts.append("\n".join(steps))
        elif isinstance(block, Text) and block.text.startswith(" "):
            parts.append("\n".join(f"  {line}" for line in block.text.split("\n")))
        elif isinstance(block, Text):
            parts.append(("## " if block.tone == _HEADING else "") + _escaped(block.text))
    return "\n\n".join(parts) + "\n"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>$|~&#]", r"\\\g<0>", text)
