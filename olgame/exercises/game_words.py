"""The sentences that describe a game in the adversary's seat."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from olgame.common.errors import IllegalMove, LearnerError
from olgame.common.words import listed, plural, points, sentence
from olgame.formulas.claim import Claim, comparison
from olgame.learners.by_features import of_features
from olgame.play.replies import Table
from olgame.rules.advice import UNDECIDED
from olgame.rules.bounds import Bound
from olgame.rules.game import Game, after_each
from olgame.rules.panels import Move
from olgame.rules.puzzle import Puzzle
from olgame.theorems.figures import Figures

_ONE_FEATURE = "The secret rule is one feature, or always 0."
_KEEPING = (("keeps", "its"), ("keep", "their"))
MOST_LINES = 40  # of experts or rounds, in plain mode


def goal(puzzle: Puzzle) -> str:
    amount = puzzle.goal
    if puzzle.score == "regret":
        aim = "Force all the regret you can" if amount is None else f"Force regret {points(amount)}"
        aim += ": mistakes beyond the best expert's." if puzzle.budget is None else "."
    else:
        noun = "expected mistake" if puzzle.hides_coin else "mistake"
        count = "the most" if amount is None else points(amount)
        aim = f"Force {count} {noun}{'' if amount == 1 else 's'}."
    return f"{aim} {rule_of(puzzle)}".strip()


def rule_of(puzzle: Puzzle) -> str:
    """What the budget asks of the adversary."""
    if puzzle.budget is None or not puzzle.algorithm.sees_features:
        return promise(puzzle.budget, "must")
    panel, budget = puzzle.panel, puzzle.budget
    most = getattr(panel, "most", None)
    labels = f"all but {plural(budget, 'label')}" if budget else "every label"
    if most == 1:
        return (
            f"At most one feature matters. Bad labels allowed: {budget}."
            if budget
            else _ONE_FEATURE
        )
    return f"{'Some' if panel.boolean else 'A'} {panel.member} must fit {labels}."


def promise(budget: int | None, verb: str) -> str:
    if budget is None:
        return ""
    if budget == 0:
        return f"At least one expert {verb} never be wrong."
    return f"One expert {verb} stay within {plural(budget, 'mistake')}."


def size(puzzle: Puzzle) -> str:
    if puzzle.algorithm.sees_features:
        return f"{puzzle.panel.in_brief} · {plural(puzzle.rounds, 'round')}"
    experts, rounds = plural(puzzle.panel.size, "expert"), plural(puzzle.rounds, "round")
    return f"{experts} · {rounds} · {puzzle.panel.description}"


def chance(game: Game, p_one: float) -> str:
    return f"says {game.puzzle.panel.words[1]} with chance {p_one:.1%}"


def vote(game: Game, p_one: float) -> str:
    puzzle = game.puzzle
    if puzzle.hides_coin:
        return chance(game, p_one)
    if p_one is UNDECIDED:
        return "has a tie"
    said = puzzle.panel.said(puzzle.prediction(p_one, game.rounds_played))
    return f"has drawn {said}" if puzzle.peek else f"says {said}"


class Effect(NamedTuple):
    """What a move would do."""

    verdict: str
    lines: list[str]
    gain: float | None = None  # in score; None if the move cannot be played


def effect(game: Game, move: Move, room: int = 80) -> Effect:
    """The lines are no longer than `room`, where that can be helped."""
    try:
        after = game.after(move)
        bounds = [each.bound.figure if each.bound.applies else "none" for each in (game, after)]
        experts = fate(game, after, room)
    except IllegalMove:
        return Effect("not allowed", [sentence(game.puzzle.rules.why_illegal())])
    except LearnerError as error:
        return Effect("your learner fails", [str(error)])
    sizes = [each.expert_mistakes.count(0) for each in (game, after)]
    totals = f"Version space {_change(*sizes)}, bound {_change(*bounds)}."
    if not after.bound.applies:
        totals = f"Version space {_change(*sizes)}. No bound."
    elif game.puzzle.score == "regret" and after.bound.value is not None:
        bounds[1] = Bound(after.bound.value - after.best_expert_mistakes, "").figure
        totals = f"The regret bound will be {bounds[1]}."
    elif len(totals) > room:
        totals = f"Then: version space {sizes[1]}, bound {bounds[1]}."
    loss = after.step(game.rounds_played).loss
    verdict = "learner wrong" if loss else "learner right"
    if game.puzzle.hides_coin:
        verdict = f"loss {points(loss)}"
    return Effect(verdict, [experts, totals], after.score - game.score)


def _change(before: object, after: object) -> str:
    return str(after) if before == after else f"{before}→{after}"


def fate(before: Game, after: Game, room: int) -> str:
    """What happens to the experts who are wrong."""
    learner, panel = before.algorithm, before.puzzle.panel
    if seeing := of_features(learner):
        if after.state == before.state:
            stuck = after.mistakes > before.mistakes and 0 in after.state and learner.beta == 0
            return "A weight of 0 stays at 0." if stuck else "No weight changes."
        told = seeing.change(before.state, after.state)
        count = len(seeing.changed_names(before.state, after.state))
        return told if len(told) <= room else f"It changes {plural(count, 'weight')}."
    pairs = enumerate(zip(before.expert_mistakes, after.expert_mistakes, strict=True))
    wrong = [expert for expert, (then, now) in pairs if now > then]
    one, many, nobody = "is wrong", "are wrong", "No expert is wrong."
    if wrong and "W" in learner.figures and after.state == before.state:
        return "No weight changes."
    if learner.drops_experts:
        weights = before.weights
        wrong = [expert for expert in wrong if weights[expert]]
        one, many, nobody = "drops out", "drop out", "Nobody drops out."
        if wrong and after.weights[wrong[0]]:
            return "Nobody is left, so all return."
    elif learner.penalty is None and before.puzzle.budget == 0:
        wrong = [expert for expert in wrong if not before.expert_mistakes[expert]]
        one, many, nobody = "is ruled out", "are ruled out", "Nobody is ruled out."
    elif learner.penalty == 0.5:
        one, many = "halves in weight", "halve in weight"
    elif learner.penalty is not None and learner.penalty < 1:
        one, many = (f"{verb} {learner.penalty} of {whose} weight" for verb, whose in _KEEPING)
    if not wrong:
        return nobody
    verb = one if len(wrong) == 1 else many
    named = f"{panel.name_experts(wrong)} {verb}."
    return named if len(named) <= room else f"{plural(len(wrong), 'expert')} {verb}."


def last_round(before: Game, after: Game) -> str:
    played, puzzle = after.step(before.rounds_played), after.puzzle
    said, truth = map(puzzle.panel.label_name, (int(played.prediction), played.label))
    if puzzle.hides_coin:
        story = (
            f"you chose {truth}. The learner drew {puzzle.panel.words[int(played.prediction)]}, "
            f"but what counts is its chance of being wrong: {points(played.loss)}."
        )
    elif played.prediction is UNDECIDED:
        story = f"it was a tie, which is a mistake, and you chose {truth}."
    elif played.loss:
        story = f"the learner said {said} and you chose {truth}: a mistake."
    else:
        story = f"the learner said {said}, and you let it be right."
    story = f"Round {after.rounds_played}: {story} {fate(before, after, 60)}"
    if before.bound.applies and not after.bound.applies:
        story += f" The bound no longer applies: {after.bound.reason}."
    return story


def bound_name(game: Game, key: str) -> str:
    """To a player, a learner's main bound needs no name and the others need no prefix."""
    if key == "claim":
        return "claimed"
    return "" if key == next(iter(game.bounds)) else key.rpartition("_")[2]


def bound_status(name: str, bound: Bound, mistakes: float) -> str:
    subject = f"The {name} bound" if name else "The mistake bound"
    exceeded = bound.passed_by(mistakes)
    if bound.applies:
        return f"{subject} is {bound.figure}: {'BROKEN' if exceeded else 'it holds'}."
    if name == "claimed" and bound.value is None:
        return "No bound is claimed here."
    value = "" if bound.value is None else f" ({bound.figure}{', exceeded' if exceeded else ''})"
    return f"{subject}{value} does not apply: {bound.reason}."


def tally(game: Game) -> str:
    expected = " expected" if game.puzzle.hides_coin else ""
    made = f"{points(game.mistakes)}{expected} mistake{'' if game.mistakes == 1 else 's'}"
    rounds = plural(game.rounds_played, "round")
    best = f"the best {game.puzzle.expert_word} {game.best_expert_mistakes}"
    return f"In {rounds} the learner made {made}, and {best}."


def panel_lines(puzzle: Puzzle) -> Iterator[str]:
    panel = puzzle.panel
    if puzzle.algorithm.sees_features:
        yield f"The class: {panel.in_brief}. The features are {listed(panel.feature_names, 99)}."
    elif panel.size <= MOST_LINES:
        yield f"Experts, in order: {', '.join(panel.experts)}."
        for played in range(puzzle.rounds if puzzle.rounds <= MOST_LINES else 0):
            if offer := panel.forced(played):
                yield f"  round {played + 1}: {panel.written(offer.advice)}"


def shown_advice(game: Game, index: int) -> str:
    """That round's advice or instance, short enough for a table's cell."""
    panel, offer = game.puzzle.panel, game.move(index).offer
    if game.algorithm.sees_features:
        return panel.instances[offer.row or 0]
    if panel.size <= 9:
        return panel.written(offer.advice)
    return f"{offer.advice.count(1)} say {panel.words[1]}"


def rounds_table(claim: Claim, game: Game, last: int) -> Table:
    """Its last few rounds, with the claim's figures after each."""
    start = game.prefix(max(0, game.rounds_played - last))
    rows, panel = [], game.puzzle.panel
    for before, after in pairwise([start, *after_each(start, game.moves[start.rounds_played :])]):
        played, values = after.round(before.rounds_played), Figures(after, before)
        advice = shown_advice(after, before.rounds_played)
        verdict = comparison(claim, values) if claim.sides(values) else "no claim"
        if "γ" in game.algorithm.figures and after.rounds_played < game.rounds_played:
            verdict = ""  # the best separator was another one then
        rows.append([str(after.rounds_played), advice, panel.words[played.label], verdict])
    tones = [""] * (len(rows) - 1) + ["bad"]
    shown = "instance" if game.algorithm.sees_features else "advice"
    return Table(["round", shown, "label", "comparison"], rows, (1, 3), tones)


def still_fit(game: Game, room: int) -> str:
    """The hypotheses that fit every label, by name if there is room for that."""
    panel, fitting = game.puzzle.panel, game.version_space
    if not fitting and game.puzzle.budget:
        return f"The best rule has {plural(game.best_expert_mistakes, 'label')} wrong so far"
    if not fitting:
        return "No hypothesis fits every label"
    names = ", ".join([panel.experts[each].replace("never", "always 0") for each in fitting[:room]])
    named = f"{'Rules that still fit' if fitting[1:] else 'One rule still fits'}: {names}"
    if len(named) <= room and panel.boolean:
        return named
    return f"{len(fitting):,} of {panel.size:,} hypotheses still {'fit' if fitting[1:] else 'fits'}"


def traced_vote(game: Game, index: int) -> str:
    """One prediction of a learner of features, as it would be worked on paper."""
    learner, panel = of_features(game.algorithm), game.puzzle.panel
    assert learner
    offer, p_one = game.move(index)[0], game.step(index).p_one
    reason = learner.explain(game.prefix(index).state, offer.advice).rstrip(".")
    said = "a tie" if p_one is UNDECIDED else f"so it says {panel.said(p_one)}"
    return f"The instance is {panel.instances[offer.row or 0]}. {reason}, {said}."


def traced_round(game: Game, index: int) -> str:
    before, after, step = game.prefix(index), game.prefix(index + 1), game.step(index)
    verdict = f"a mistake. {fate(before, after, 999)}" if step.loss else "so nothing changes."
    label = game.puzzle.panel.words[step.label]
    return f"{index + 1}. {traced_vote(game, index)} The label is {label}, {verdict}"
