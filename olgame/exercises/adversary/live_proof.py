"""The proof, with this game's numbers, and the gap between its two bounds as it closes."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from itertools import product
from typing import NamedTuple

from olgame.common.words import plural, points
from olgame.exercises import game_words as words
from olgame.exercises.adversary.session import AdversarySession
from olgame.formulas import Formula, Number
from olgame.formulas.arithmetic import in_digits, ln, written
from olgame.formulas.prose import BLANK_MARK
from olgame.learners.by_features import of_features
from olgame.play.lines import Line, Span, length
from olgame.play.replies import Block, Figure, Page, Table, Term, Terms, Text
from olgame.play.session import History
from olgame.rules.game import Game
from olgame.search.weight_bounds import mistakes_left
from olgame.theorems.figures import Figures
from olgame.theorems.proof import Proof, proof_of
from olgame.theorems.steps import Step

_MOST_ROUNDS, _LONGEST_WORKING = 20, 30
_WITHOUT = {
    "a perfect expert": "This needs an expert who is never wrong, and now there is none.",
    "a fit": "This needs a hypothesis that fits every label, and now there is none.",
    "a separator": "This needs a hyperplane that separates the labels, and now there is none.",
    "a hidden coin": "This needs the label to be chosen without seeing the prediction.",
}


class BoundPair(NamedTuple):
    """A proof's lower and upper bounds, and the figure that lies between them."""

    letter: str
    lower: Step
    upper: Step

    @property
    def logarithmic(self) -> bool:
        return any(part.head in ("^", "exp") for part in self.upper.claim().right.walk())


class Row(NamedTuple):
    played: int
    lower: Number | None
    value: Number | None
    upper: Number | None  # None when a failed premise takes it away


@cache
def bound_pair_of(proof: Proof | None) -> BoundPair | None:
    """Its first named step that bounds one figure from above, with the one from below."""
    named = [step for step in proof.all_steps if step.written.name] if proof else []
    for lower, upper in product(named, named):
        if (lower.sign, upper.sign) == ("≥", "≤") and lower.subject == upper.subject:
            return BoundPair(str(lower.subject), lower, upper)
    return None


def proof_page(session: AdversarySession) -> Page:
    game = session.attempt
    blocks: list[Block] = [Text(letters(game)), Text(without_proof(game))]
    if lines := live_lines(game):
        blocks[1] = Terms(lines)
    if pair := bound_pair_of(proof_of(game.algorithm)):
        rows = [[_when(row.played), *_figures(row)] for row in _recent(session.history, 5)]
        table = Table(["after", "lower", game.puzzle.worded(pair.letter), "upper"], rows)
        figure = Figure(partial(bounds_figure, session.history), 6, table)
        blocks += [figure, Text(room_left(game), "dim")]
    return Page(game.puzzle.worded(f"The proof for {game.algorithm}"), blocks, name="proof")


def live_lines(game: Game) -> list[Term]:
    """The figures that the proof is about, its named steps, and what follows from them."""
    shown = game.puzzle.letters.shown
    return [Term(name, shown(claim), shown(why), holds) for name, claim, why, holds in _lines(game)]


def _lines(game: Game) -> list[Term]:
    proof, figures = proof_of(game.algorithm), _figures_of(game)
    if proof is None:
        return []
    named = [step for step in proof.all_steps[:-1] if step.written.name]
    lines = [_figures_line(named, figures), *(_line(step, figures) for step in named)]
    last, bound = proof.steps[-1], game.bound
    if bound.applies:
        holds = not bound.passed_by(game.mistakes)
        return [*lines, Term("So", f"M ≤ {bound.formula} = {bound.figure}", last.why, holds)]
    if all(line.holds for line in lines) and last.claim().sides(figures):
        return [*lines, _line(last, figures)._replace(name="So")]
    return [*lines, Term("So", "No bound follows.", f"The proof fails: {bound.reason}.", False)]


def _figures_line(steps: list[Step], figures: Figures) -> Term:
    """The learner's own figures that these steps use, apart from its settings."""
    learner, used = figures.game.algorithm, {name for step in steps for name in step.claim().names}
    shown = [name for name in learner.figures if name in used - {"β", "ε"}]
    weights, values = learner.weigh(figures.game.state), []
    for name in shown:
        terms = weights.written_total() if weights and name == "W" else ""
        value = Formula(name).value(figures)
        if value is not None:
            values.append(" = ".join(filter(None, [name, terms, in_digits(value, 4)])))
    meanings = " ".join(f"{name} is {learner.figures[name].meaning}." for name in shown)
    return Term("Now", ", ".join(values), meanings)


def _line(step: Step, figures: Figures) -> Term:
    claim, name = step.claim(), step.written.name
    text = step.written.claim.replace(BLANK_MARK, "".join(step.typed_answers[:1]))
    if step.lacks_its_premise(figures.game):
        needs: str = step.written.needs
        if needs == "a perfect expert" and figures.game.algorithm.sees_features:
            needs = "a fit"
        return Term(name, text, _WITHOUT[needs], holds=False)
    if claim.right.names and (value := claim.right.value(figures)) is not None:
        working, result = str(_with_numbers(claim.right, figures)), in_digits(value, 4)
        shown = claim.right.parts and len(working) <= _LONGEST_WORKING
        text += f" = {working} = {result}" if shown else f" = {result}"
    return Term(name, text, step.why, not claim.broken_by(figures))


def _with_numbers(formula: Formula, figures: Figures) -> Formula:
    """What depends only on the learner's settings is worked out, as it would be on paper."""
    fixed = formula.names and formula.names <= {"β", "ε"}
    if formula.parts and not fixed:
        return formula._replace(parts=tuple(_with_numbers(part, figures) for part in formula.parts))
    value = formula.value(figures)
    if value is None or not formula.names:
        return formula
    text = written(value, 3) if fixed else in_digits(value, 4 if value % 1 else 9)
    return Formula(f"({text})" if "/" in text else text)


@lru_cache(maxsize=2 * _MOST_ROUNDS)
def _figures_of(game: Game) -> Figures:
    return Figures(game)


def letters(game: Game) -> str:
    if game.algorithm.sees_features:
        return game.puzzle.worded(f"The learner has made M = {plural(game.mistakes, 'mistake')}.")
    loss = "total loss" if game.puzzle.hides_coin else "mistakes"
    return game.puzzle.worded(
        f"N = {game.puzzle.panel.size:,} experts. Learner's {loss} M = {points(game.mistakes)}. "
        f"Best expert's m = {game.best_expert_mistakes}."
    )


def without_proof(game: Game) -> str:
    learner = of_features(game.algorithm)
    status = words.bound_status("" if learner else "claimed", game.bound, game.mistakes)
    if learner and game.bound.applies:
        status = f"{learner.for_the_bound(game.examples)} {status}"
    return game.puzzle.worded(f"{game.algorithm.theorem}\n\n{status}")


def room_left(game: Game) -> str:
    return game.puzzle.worded(_room_left(game))


def _room_left(game: Game) -> str:
    left = mistakes_left(game)
    pair = bound_pair_of(proof_of(game.algorithm))
    if left is None or pair is None:
        bound = game.bound.in_force
        if game.puzzle.score != "regret" or bound is None:
            return ""
        most = bound - game.best_expert_mistakes
        return f"Regret is M − m, so for the game so far it is at most {most:.2f}."
    more = f"at most {left} more mistake{'s' * (left != 1)}" if left else "no more mistakes"
    today = f"{pair.letter} = {in_digits(_figures_of(game)[pair.letter], 4)}"
    if game.best_expert_mistakes == game.puzzle.budget:
        return f"{today}, so you can force {more}."
    return f"{today}. Even if m reaches {game.puzzle.budget}, you can force {more}."


def bounds_figure(history: History[Game], width: int, height: int) -> list[Line]:
    """A row for each recent round. The value and its two bounds each keep a cell of their own."""
    if (pair := bound_pair_of(proof_of(history.now.algorithm))) is None:
        return []
    rows = _recent(history, min(height - 1, _MOST_ROUNDS))
    figures = list(map(_figures, rows))
    scaled = [[_on_the_scale(each, pair.logarithmic) for each in row[1:]] for row in rows]
    names = ["lower", history.now.puzzle.worded(pair.letter), "upper"]
    widths = [max(map(len, column)) for column in zip(names, *figures, strict=True)]
    label_width = max(len(_when(row.played)) for row in rows) + 1
    cells = max(4, width - label_width - sum(widths) - 8)
    finite = [each for row in scaled for each in row if each is not None] or [0]
    low, span = min(finite), max(finite) - min(finite) or 1

    def place(value: float) -> int:
        return round((value - low) / span * (cells - 3))

    def numbers(texts: Sequence[str], between: str) -> Line:
        lower, value, upper = (text.rjust(size) for text, size in zip(texts, widths, strict=True))
        gap = Span(between, "dim")
        return [
            Span(f"  {lower}", "expert"),
            gap,
            Span(value, "learner"),
            gap,
            Span(upper, "bound"),
        ]

    lines = [[*_key(names[1], pair.logarithmic, label_width + cells), *numbers(names, "   ")]]
    for (played, *_), (lower, value, upper), texts in zip(rows, scaled, figures, strict=True):
        track = [Span("nobody is left", "bad")]
        if value is not None:
            left = 0 if lower is None else place(lower)
            dot = max(left, place(value))
            track = [Span(" " * left), Span("├", "expert"), Span("─" * (dot - left), "faint")]
            track.append(Span("●", "learner"))
            if upper is not None:
                track += [Span("─" * max(0, place(upper) - dot), "faint"), Span("┤", "bound")]
        rest = Span(" " * (cells - sum(len(span.text) for span in track)))
        when = Span(_when(played).ljust(label_width), "bold" if played == history.place else "dim")
        lines.append([when, *track, rest, *numbers(texts, " ≤ ")])
    return lines


def _key(letter: str, logarithmic: bool, width: int) -> Line:
    """What the marks in a row stand for, in as many words as fit."""
    scale = ", log scale" if logarithmic else ""
    wordings = (
        ("├ is the lower bound, ", f"● is {letter}, ", "┤ is the upper", scale),
        ("├ lower  ", f"● {letter}  ", "┤ upper", scale),
        ("├ lower ", f"● {letter} ", "┤ upper", ""),
        ("", f"● is {letter}", "", ""),
    )
    fitting = (parts for parts in wordings if len("".join(parts)) <= width)
    lower, value, upper, rest = next(fitting, wordings[-1])
    key = [Span(lower, "expert"), Span(value, "learner"), Span(upper, "bound")]
    return [*key, Span(rest.ljust(width - length(key)), "dim")]


def _recent(history: History[Game], count: int) -> list[Row]:
    places = range(max(0, history.place - max(count, 1) + 1), history.place + 1)
    return [row_of(history.at(place)) for place in places]


@lru_cache(maxsize=2 * _MOST_ROUNDS)
def row_of(game: Game) -> Row:
    pair, figures = bound_pair_of(proof_of(game.algorithm)), _figures_of(game)
    assert pair
    lower, upper = (step.claim().right.value(figures) for step in pair[1:])
    void = pair.upper.lacks_its_premise(game)
    value = pair.lower.subject.value(figures)
    return Row(game.rounds_played, lower, value, None if void else upper)


def _on_the_scale(value: Number | None, logarithmic: bool) -> float | None:
    if value is None or (logarithmic and value <= 0):
        return None
    return float(ln(value) if logarithmic else value)


def _when(played: int) -> str:
    return f"round {played}" if played else "start"


def _figures(row: Row) -> list[str]:
    return ["none" if value is None else in_digits(value, 4) for value in row[1:]]
