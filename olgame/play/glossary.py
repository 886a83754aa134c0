"""Every term on the screen, and every learner."""

from olgame.learners import LEARNERS
from olgame.play.replies import Block, Term, Terms, Text
from olgame.rules.learner import Algorithm
from olgame.rules.puzzle import About, Puzzle

STORY = (
    "You are the adversary. Each round every expert says 0 or 1, the learner predicts from "
    "their advice, and then you choose the true label. Make the learner wrong as often as "
    "you can. A theorem says how often that can be."
)
FEATURES_STORY = (
    "You are the adversary. Each round you show the learner an instance, it predicts 0 or 1, and "
    "then you choose the true label. Make the learner wrong as often as you can. A theorem says "
    "how often that can be."
)
LEARNERS_STORY = (
    "Each round every expert says 0 or 1, the learner predicts from their advice, and then the "
    "adversary chooses the true label. The learner wants few mistakes, and can count on one "
    "thing only: the budget, if there is one."
)
FORMULAS = (
    "Type a formula as you would write it: 5/7, 3m, N(5/7)^t, t ln(1/b), sqrt(2) or e^(-eps t). "
    "b is β, and eps is ε. Say ln or log2 for a logarithm. The line below shows how it is read."
)
CLAIMS = (
    "A claim should hold after every round of every game. It may use N (experts), M (the "
    "learner's mistakes), m (the best expert's), t (rounds), W (the total weight), F (the share "
    "of it that was just wrong), b for β, eps for ε, and eta for η.\n\n"
    "Try W <= N/2^M, or M <= 2.41(m + ln N), or M <= m + ln N against a randomized learner.\n\n"
    "You can also write a learner of your own, in a few lines of Python, and attack that: "
    "olgame attack mine.py:Mine. docs/api.md shows how."
)
# No meaning uses a term that comes after it.
TERMS = {
    "label": "The truth for a round, 0 or 1. The adversary chooses it after seeing the vote.",
    "wrong": "An expert's mistakes. ↑ marks last round's, and past ones are underlined.",
    "version space": "● The experts with no mistake so far.",
    "weight": "How much an expert counts in the vote. Bars compare it with the heaviest.",
    "β, ε": "A mistake multiplies an expert's weight by β. For Halving, β = 0. ε is 1 − β.",
    "budget": "Some expert must stay within this many mistakes, or the label is not allowed.",
    "contender": "An expert who is still within the budget: ● with no mistakes, and ○ with some. "
    "An expert who is past it is marked ×, and still votes unless their weight is 0.",
    "spare": "How many more mistakes an expert can make and still be within the budget.",
    "realizable": "The case in which some expert is never wrong. The budget is 0.",
    "agnostic": "The case in which even the best expert may be wrong.",
    "N, t, M, m": "Experts, rounds played, the learner's mistakes, and the best expert's.",
    "running bound": "The most that the theorem allows M to be, for the game so far.",
    "the chart": "Bars are your score, and dashes (_ - ¯) are the bound. Dots (. · ˙) are the best "
    "expert, or the goal if the key says so. Waves (~) are a bound that may fail.",
    "old bound": "A bound that no longer applies, because the game broke one of its assumptions.",
    "lower, upper": "A proof follows some quantity, such as the total weight W, and traps it "
    "between a lower bound and an upper bound.",
    "learner's seat": "In some games you are the learner, and the program is the adversary.",
    "par": "The best score of any legal game. Par earns ★★★, 2/3 of it ★★, and 1/3 ★. In the "
    "learner's seat, a score just over par earns ★★, and any other finished game ★.",
    "unaided": "✓ A win before you had seen a hint, or anything else that gives the answer away.",
    "target": "A score to reach, where par is too hard to prove.",
    "gave away": "The score that a move cost you, if you play perfectly from then on.",
    "extra loss": "The same, for one of your predictions in the learner's seat. A dot means none.",
    "instance": "A question that the experts answer, such as a point or an email.",
    "concept class": "A set of rules, called hypotheses, each of which acts as an expert.",
    "panel": "The experts of a game, and their advice. The three kinds follow.",
    "table": "A panel whose advice is written down for every round. You pick only labels.",
    "pool": "A panel with a set of instances, which you may ask as often as you like.",
    "free": "A panel on which you write every expert's advice as well.",
    "disputed": "? An instance on which the contenders disagree, so either label is legal.",
    "say 1": "▁ to ▇: how much of the weight, or of a group, says 1.",
    "shatter": "A class shatters some instances if it can label them in every possible way.",
    "VC dimension": "The size of the largest set of instances that a class shatters.",
    "deterministic": "Such a learner leaves nothing to chance.",
    "Littlestone dimension": "The mistakes that a pool can force on every deterministic learner, "
    "while one hypothesis stays perfect.",
    "randomized": "Such a learner draws its prediction at random, with chances that it chooses.",
    "Hedge, η": "Hedge is a randomized learner. Its β is e^(−η), and η is its learning rate.",
    "loss": "The chance that the learner was wrong in a round. M adds up the losses.",
    "regret": "M − m: how far the learner is behind the best expert. It can fall.",
    "simple bound": "(2 ln N)/ε + 2(1+ε)m, a looser form. Its usual proof needs ε ≤ 0.68.",
    "peek": "You see the randomized learner's prediction before you choose.",
    "value": "The least score that a learner can be sure of. It is par in the learner's seat.",
    "steps": "With s steps, you give the chance that you say 1 as a multiple of 1/s.",
    "C(q, k)": "The ways to choose k things out of q: row q of Pascal's triangle.",
    "volume": "V(q) adds C(q,0) + … + C(q,k) for each contender with k to spare. An adversary "
    "needs V(q) ≥ 2^q to force q more mistakes.",
    "feature": "One fact about an instance. A Boolean feature is on or off. Some learners "
    "have a weight for each feature, and not for each expert.",
    "disjunction": "An OR of features, such as a|c. It says 1 if any of them is on.",
    "conjunction": "An AND of literals, such as a&¬c. A literal is a feature or its negation.",
    "promotion, demotion": "The learner Winnow has a weight for each feature. It promotes (raises) "
    "weights when it wrongly says 0, and demotes (lowers) them when it wrongly says 1.",
    "w·x": "The dot product: each weight times its feature, all added up.",
    "Perceptron": "A learner that separates points with a line. On its board, ● has the label 1, "
    "○ has 0, and ? has no label yet.",
    "margin γ": "The distance from a separating line to the nearest point. Wider is better.",
}


def glossary(in_play: Algorithm | None = None) -> list[Block]:
    """The learner in play is described first, with its own settings."""
    terms = [Term(term, "", meaning) for term, meaning in TERMS.items()]
    blocks: list[Block] = [Text("What the screen shows", "accent bold"), Terms(terms)]
    blocks += primer(in_play) if in_play else []
    for learner in LEARNERS.values():
        if not in_play or learner.name != in_play.name:
            blocks += primer(learner)
    return blocks


def primer(learner: Algorithm | type[Algorithm]) -> list[Text]:
    steps = "\n".join(f"  {line}" for _, line in pseudocode(learner))
    title = Text(f"{learner.title} ({learner.name})", "accent bold")
    return [title, Text(steps), Text(learner.theorem, "bound")]


def pseudocode(learner: Algorithm | type[Algorithm]) -> list[tuple[str, str]]:
    """Each line, after the name of its part."""
    start, vote, predict, update = learner.pseudocode
    steps = {"vote": vote, "predict": predict, "label": "see the true label", "update": update}
    return [("start", start), ("loop", "each round:"), *((k, f"  {v}") for k, v in steps.items())]


def conventions(about: About) -> list[Block]:
    """How a course's own letters and labels stand to those of the glossary."""
    terms = [Term(name, "", f"stands for {usual}") for name, usual in about.letters.written]
    if isinstance(about, Puzzle) and about.panel.shows_labels:
        pairs = enumerate(about.panel.words)
        terms += [
            Term(word, "", f"is the label {label}, and has the key {label}")
            for label, word in pairs
        ]
    return [Text("In this course", "accent bold"), Terms(terms)] if terms else []
