"""A game in the learner's seat, or a duel, in plain mode and on paper."""

from collections.abc import Iterator

from olgame.common.words import exactly
from olgame.exercises.game_paper import too_large, whole_panel
from olgame.exercises.game_words import MOST_LINES, panel_lines, promise
from olgame.exercises.learner import counting
from olgame.exercises.learner.duel import DuelSession
from olgame.exercises.learner.exercise import LearnerSeat
from olgame.exercises.learner.session import LearnerSession
from olgame.play.paper import Part, parts_of, tables
from olgame.play.replies import Block
from olgame.play.session import Narrator
from olgame.search.habits import Habit


class LearnerNarrator(Narrator[LearnerSession]):
    def introduction(self) -> Iterator[str]:
        puzzle = self.session.puzzle
        yield from panel_lines(puzzle)
        if (
            puzzle.panel.instances
            and max(len(puzzle.panel.instances), puzzle.panel.size) <= MOST_LINES
        ):
            for offer in puzzle.panel.offers(0):
                yield f"  {puzzle.panel.offer_name(offer)}: {puzzle.panel.written(offer.advice)}"
        yield f"A prediction is {puzzle.prediction_form}."

    def turn(self) -> Iterator[str | Block]:
        game, panel = self.session.attempt, self.session.puzzle.panel
        yield ""
        score = self.session.figure(game.score)
        yield f"Round {game.rounds_played + 1} of {self.session.puzzle.rounds}. Score {score}."
        if panel.size <= MOST_LINES:
            wrong = zip(panel.experts, game.expert_mistakes, strict=True)
            yield f"Mistakes so far: {', '.join(f'{name} {count}' for name, count in wrong)}."
        yield from self.after_stage()

    def after_stage(self) -> Iterator[str | Block]:
        """What is asked for now."""
        offer, panel, position = (
            self.session.offer,
            self.session.puzzle.panel,
            self.session.attempt.position,
        )
        labelling = isinstance(self.session, DuelSession) and self.session.p_one is not None
        if offer and not labelling:
            asked = f" on {panel.offer_name(offer)}" if panel.instances else ""
            yield f"Advice{asked}: {panel.written(offer.advice)}."
            table = counting.sides_table(position, offer.advice, self.session.counting > 0)
            yield table._replace(rows=table.rows[:MOST_LINES])
            if self.session.counting:
                q, checks = counting.volume_checks(position)
                yield f"  {', and '.join(checks)}, so the largest q is {q}."
            for label in (0, 1):
                left = self.session.leaves(offer, label)
                effect = f"would leave {left}" if left else "is not allowed"
                volume = self.session.volume_left(offer, label)
                yield f"  Label {panel.label_name(label)} {effect}. {volume}".rstrip()
        if isinstance(self.session, DuelSession):
            yield self.session.whose_turn() + ("" if offer else f" Give {panel.offer_form}.")


def on_paper(exercise: LearnerSeat, key: bool) -> Iterator[Part]:
    """Paper cannot answer back, so it gives one game, and asks for each of its best predictions."""
    puzzle, panel = exercise.puzzle, exercise.puzzle.panel
    if why := too_large(puzzle):
        yield Part("text", why)
        return
    game, majority = exercise.start(), Habit("majority")
    while not game.over:
        game = game.play(majority.predict(game.position, game.turn.offer.advice))
    score = "regret" if puzzle.score == "regret" else "mistakes"
    rules = (
        f"In each round you see the advice and predict {puzzle.prediction_form}. Then the "
        f"adversary picks the label. {promise(puzzle.budget, 'will')} The table shows one game."
    )
    task = (
        f"Take each round in turn, and use only the labels before it. For each label that might "
        f"come next, find the most {score} that could be forced on a perfect learner after it. Put "
        "a dash if that label is not allowed. Then give the prediction whose worst case is best."
    )
    yield from (Part("text", puzzle.worded(rules)), Part("task", task))
    if panel.instances:
        yield from parts_of([whole_panel(game)])

    columns = []
    for index, played in enumerate(game.rounds):
        stakes = puzzle.value.stakes(game.prefix(index).position, played.advice)
        left = ["–" if value is None else exactly(value) for value in stakes.after]
        best = " or ".join(panel.in_full(exactly(p)) for p in stakes.best_predictions)
        advice = [panel.words[said or 0] for said in played.advice]
        shown = [game.move(index).offer.name] if panel.instances else advice
        worked = [*left, best] if key else [""] * 3
        columns.append([str(index + 1), *shown, panel.words[played.label], *worked])
    names = ["round", *(["instance"] if panel.instances else panel.experts), "label"]
    names += [*(f"most after {word}" for word in panel.words), "prediction"]
    yield from tables(list(zip(names, *columns, strict=True)))
