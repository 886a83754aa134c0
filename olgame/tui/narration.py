"""The sentences that describe a game, for the app and for plain play alike."""

from collections.abc import Iterator
from typing import NamedTuple

from olgame.core.bounds import TOLERANCE, Bound
from olgame.core.errors import IllegalMove
from olgame.core.game import Game, over_budget, prediction_of
from olgame.core.learners.base import Multiplicative
from olgame.core.learners.majority import BetaWeighted
from olgame.core.panels import Free, Pool
from olgame.core.proof import mistakes_left
from olgame.core.puzzle import Puzzle
from olgame.core.words import listed, number, plural
from olgame.solver.results import STOP, Outlook, Review


def points(score: float) -> str:
    return number(score, 3)


def figure(bound: Bound) -> str:
    if bound.value is None:
        return "none"
    return f"{bound.value:.2f}" if abs(bound.value) < 1e7 else f"{bound.value:.2e}"


def stars(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def goal_word(puzzle: Puzzle) -> str:
    return "par" if puzzle.target is None else "the target"


def goal(puzzle: Puzzle) -> str:
    amount = puzzle.goal
    if puzzle.score == "regret":
        aim = "Force all the regret you can" if amount is None else f"Force regret {points(amount)}"
        aim += ": M minus the best expert's mistakes." if puzzle.budget is None else "."
    else:
        noun = "expected mistake" if puzzle.hides_coin else "mistake"
        count = "the most" if amount is None else points(amount)
        aim = f"Force {count} {noun}{'' if amount == 1 else 's'}."
    if puzzle.budget is None:
        return aim
    if puzzle.budget == 0:
        return f"{aim} One expert must never be wrong."
    return f"{aim} One expert must stay within {plural(puzzle.budget, 'mistake')}."


def label_name(puzzle: Puzzle, label: int) -> str:
    word = puzzle.panel.labels[label]
    return word if word == str(label) else f"{label} ({word})"


def chance(p_one: float) -> str:
    return f"says 1 with chance {p_one:.1%}"


def vote(game: Game, p_one: float) -> str:
    puzzle = game.puzzle
    if puzzle.hides_coin:
        return chance(p_one)
    return f"{'has drawn' if puzzle.peek else 'says'} {prediction_of(game, p_one)}"


class Effect(NamedTuple):
    """What a move would do."""

    after: Game | None  # None if it is illegal
    verdict: str
    experts: str
    totals: str


def effect(game: Game, move: str, room: int = 80) -> Effect:
    try:
        after = game.play(move)
    except IllegalMove:
        why = over_budget(game.puzzle.budget or 0).partition(" (")[0]
        return Effect(None, "not allowed", f"{why[0].upper()}{why[1:]}.", "")
    space = _change(game.expert_mistakes.count(0), after.expert_mistakes.count(0))
    bounds = [figure(each.bound) if each.bound.applies else "none" for each in (game, after)]
    totals = f"Version space {space} · bound {_change(*bounds)}"
    if len(totals) > room:
        totals = f"Version space {after.expert_mistakes.count(0)} · bound {bounds[1]}"
    return Effect(after, _verdict(after), _fate(game, after, room), totals)


def _change(before: object, after: object) -> str:
    return str(after) if before == after else f"{before}→{after}"


def _verdict(after: Game) -> str:
    assert after.last_round
    if after.puzzle.hides_coin:
        return f"loss {points(after.last_round.loss)}"
    return "learner wrong" if after.last_round.loss else "learner right"


def _fate(before: Game, after: Game, room: int) -> str:
    """What happens to the experts who are wrong."""
    learner, names = before.puzzle.player, before.puzzle.panel.experts
    pairs = enumerate(zip(before.expert_mistakes, after.expert_mistakes, strict=True))
    wrong = [expert for expert, (then, now) in pairs if now > then]
    one, many, nobody = "is wrong", "are wrong", "No expert is wrong."
    if not learner.forgiving if isinstance(learner, Multiplicative) else before.puzzle.budget == 0:
        wrong = [expert for expert in wrong if not before.expert_mistakes[expert]]
        one, many, nobody = "drops out", "drop out", "Nobody drops out."
    elif isinstance(learner, BetaWeighted):
        one = many = f"wrong: weight ×{learner.beta}"
    if not wrong:
        return nobody
    verb = one if len(wrong) == 1 else many
    sentence = f"{listed([names[expert] for expert in wrong], 6)} {verb}."
    return sentence if len(sentence) <= room else f"{plural(len(wrong), 'expert')} {verb}."


def last_round(before: Game, after: Game) -> str:
    played, puzzle = after.last_round, after.puzzle
    assert played
    said, truth = (label_name(puzzle, bit) for bit in (played.prediction, played.label))
    if puzzle.hides_coin:
        story = (
            f"you chose {truth}. The coin said {played.prediction}, but what counts is the "
            f"chance that it was wrong: {points(played.loss)}."
        )
    elif played.loss:
        story = f"the learner said {said} and you chose {truth}: a mistake."
    else:
        story = f"the learner said {said}, and you let it be right."
    lapsed = before.bound.applies and not after.bound.applies
    end = f" The bound no longer applies: {after.bound.reason}." if lapsed else ""
    if not after.over and mistakes_left(after) == 0 and not puzzle.reaches_goal(after.score):
        end += " No more mistakes can be forced: u undoes, and e ends."
    return f"Round {after.rounds_played}: {story} {_fate(before, after, 60)}{end}"


def bound_name(game: Game, key: str) -> str:
    """On the screen, a learner's main bound needs no name and the others need no prefix."""
    return "" if key == next(iter(game.bounds)) else key.rpartition("_")[2]


def bound_status(name: str, bound: Bound, mistakes: float) -> str:
    subject = f"The {name} bound" if name else "The bound"
    exceeded = bound.passed_by(mistakes)
    if bound.applies:
        return f"{subject} is {figure(bound)}: {'BROKEN' if exceeded else 'it holds'}."
    value = "" if bound.value is None else f" ({figure(bound)}{', passed' if exceeded else ''})"
    return f"{subject}{value} does not apply: {bound.reason}."


def result(puzzle: Puzzle, best: Game) -> str:
    if puzzle.goal is None:
        return f"You scored {points(best.score)}. Par is not known."
    scores = points(best.score), points(puzzle.goal)
    if puzzle.reaches_goal(best.score):
        end = "No game scores more." if puzzle.target is None else "Target reached."
        return f"You scored {scores[0]}, and {goal_word(puzzle)} is {scores[1]}. {end}"
    if scores[0] == scores[1]:
        scores = number(best.score, 6), number(puzzle.goal, 6)
    return f"You scored {scores[0]}, and {goal_word(puzzle)} is {scores[1]}."


def tally(game: Game) -> str:
    expected = " expected" if game.puzzle.hides_coin else ""
    made = f"{points(game.mistakes)}{expected} mistake{'' if game.mistakes == 1 else 's'}"
    rounds = plural(game.rounds_played, "round")
    return f"In {rounds} the learner made {made}, and the best expert {game.best_expert_mistakes}."


def describe_move(puzzle: Puzzle, move: str) -> str:
    if move == STOP:
        return "stop playing"
    choice, _, label = move.rpartition(":")
    labelled = f"label {label_name(puzzle, int(label))}"
    if isinstance(puzzle.panel, Pool):
        name = puzzle.panel.instances[int(choice) - 1]
        return f"pick instance {choice}{'' if name == choice else f', {name},'} and {labelled}"
    if isinstance(puzzle.panel, Free):
        ones = [name for name, bit in zip(puzzle.panel.experts, choice, strict=True) if bit == "1"]
        return f"let {listed(ones, 6) or 'nobody'} say 1 and {labelled}"
    return labelled


def solver_hints(puzzle: Puzzle, outlook: Outlook) -> Iterator[str]:
    """Where the game stands, and then the move."""
    word, move = goal_word(puzzle).capitalize(), describe_move(puzzle, outlook.move)
    if outlook.within_reach:
        yield f"{word} is still within reach."
        yield f"Next: {move}."
    elif outlook.within_reach is None:
        yield f"The solver could not tell in time whether {word.lower()} is within reach."
        yield f"Its best guess: {move}."
    elif outlook.slip:
        yield f"{word} slipped out of reach in round {outlook.slip}."
        yield f"Undo back to round {outlook.slip}, then {move}."
    else:
        yield f"{word} cannot be reached at all: the file's figure is too high."


def review_summary(review: Review, score: float) -> str:
    start, rest = review.start, review.rest
    text = f"{'Par' if start.exact else 'The best game found'} is {points(start.best)}. "
    if review.first_slip:
        text += f"It slipped out of reach in round {review.first_slip}."
    else:
        text += "No move gave up any score."
    if rest.best > score + TOLERANCE:
        text += f" Playing on could still reach {points(rest.best)}."
    return text if review.proved else f"{text} The solver ran out of time, so these are estimates."
