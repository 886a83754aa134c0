"""A short game of the kind that a proof is about, against which a formula can be checked."""

import re
from dataclasses import replace
from functools import partial

from olgame.common.words import listed
from olgame.exercises.adversary.exercise import Adversary
from olgame.exercises.adversary.score_chart import bound_title, score_chart
from olgame.exercises.game_words import shown_advice
from olgame.formulas import Number
from olgame.formulas.arithmetic import in_digits
from olgame.play.replies import Block, Figure, Note, Reply, Table, Text, Watch
from olgame.rules.game import Game
from olgame.theorems.figures import Figures, letters_of
from olgame.theorems.proof import Proof
from olgame.theorems.trials import example_rounds

NO_GAME = Note("There is no game to show: one comes with a false step.", "dim")
_ROWS_FOR_A_CHART = 19


def example_blocks(proof: Proof, room: int) -> list[Block]:
    """It shows the figures that the steps are about. Those that never change are said once."""
    rounds = example_rounds(proof)
    if not rounds:
        return []
    game, shown = rounds[-1].game, proof.letters.shown
    columns = _columns(proof, rounds)
    changing = [name for name, cells in columns.items() if len(set(cells)) > 1]
    fixed = [f"{name} = {cells[0]}" for name, cells in columns.items() if name not in changing]
    rows = [
        [
            str(index + 1),
            shown_advice(game, index),
            game.puzzle.panel.words[game.step(index).label],
            *(columns[name][index] for name in changing),
        ]
        for index in range(len(rounds))
    ]
    advice = "instance" if game.algorithm.sees_features else "advice"
    title = f"An example game, with {listed(fixed, 99)}:" if fixed else "An example game:"
    headings = [shown("t"), advice, "label", *map(shown, changing)]
    meanings = {name: figure.meaning for name, figure in game.algorithm.figures.items()}
    meanings["F"] = "the share of W that was wrong"
    told = set(re.findall(r"\w+", proof.written.premise)) - {"A"}  # which is also a word
    key = [f"{name} is {meanings[name]}." for name in columns if name in meanings.keys() - told]
    blocks: list[Block] = [Text(shown(title), "learner"), Table(headings, rows, left=(1,))]
    blocks.append(Text(shown(" ".join(key)), "dim"))
    if room >= _ROWS_FOR_A_CHART:
        blocks += [
            Text(bound_title(game), "learner"),
            Figure(partial(score_chart, game, None), 9, Text("")),
        ]
    return blocks


def _columns(proof: Proof, rounds: list[Figures]) -> dict[str, list[str]]:
    game = rounds[-1].game
    given = {name for step in proof.blanks for name in step.letters if name in "NMmβηdkRγ"}
    after_any_round, after_a_mistake = given, set[str]()
    for step in proof.steps:
        wanted = after_a_mistake if step.written.when == "mistake" else after_any_round
        wanted.update(step.open_claim.names)

    def cell(name: str, figures: Figures) -> str:
        if name in after_any_round or name == "F" or figures["loss"]:
            return in_digits(_with_hindsight(name, figures, game), 3)
        return ""

    return {
        name: [cell(name, figures) for figures in rounds]
        for name in letters_of(game.algorithm)
        if name in (after_any_round | after_a_mistake) - {"t"}
    }


def _with_hindsight(name: str, figures: Figures, whole_game: Game) -> Number | float:
    """Every row speaks of the same separator or disjunction: one that fits the whole game."""
    learner, now = whole_game.algorithm, figures.game.moment
    if name not in learner.figures:
        return figures[name]
    examples = now.tally.examples._replace(labelled=whole_game.examples.labelled)
    now = now._replace(tally=now.tally._replace(examples=examples))
    return learner.figures[name].value(learner, now)


def watch_example(proof: Proof) -> Reply:
    if not (rounds := example_rounds(proof)):
        return NO_GAME
    game = rounds[-1].game
    puzzle = replace(game.puzzle, title="An example game", letters=proof.letters)
    return Watch(game.moves, Adversary(puzzle))
