"""The two lines at the top of a game: who, which round, and the score against the goal."""

import re
from typing import TYPE_CHECKING

from olgame.exercises.adversary.session import AdversarySession
from olgame.play.lines import Line, Span, length, spread_whole

if TYPE_CHECKING:
    from olgame.exercises.learner.session import LearnerSession

_MOST_PIPS = 8


def header(
    session: "AdversarySession | LearnerSession",
    narrow: bool,
    learner: str,
    width: int,
    height: int,
) -> list[Line]:
    puzzle, game = session.puzzle, session.attempt
    round_number = min(game.rounds_played + 1, puzzle.rounds)
    clock = [Span(f"{'Over:' if game.over else 'Round'} {round_number} of {puzzle.rounds}", "bold")]
    title = [Span(puzzle.title or "olgame", "accent bold")]
    if session.pack.number:
        title.insert(0, Span(f"{session.pack.number} ", "dim"))
    if length(title + clock) + len(learner) + 4 > width:
        learner = learner.replace("Randomized Weighted Majority", "Randomized WM")
    rival = [Span(learner, "learner")]

    aim, amount = [Span(session.summary.goal)], puzzle.goal
    style = "good bold" if session.won else "bold"
    past_par = amount is not None and not puzzle.reaches_goal(game.score)
    if session.exercise.scoring.lower_is_better and past_par and puzzle.score == "mistakes":
        style = "bad bold"
    if (words := session.score_words()) is not None:
        score = [Span(words, style)]
    elif amount is None:
        score = [Span(f"Score {session.figure(game.score)}", style)]
    else:
        so_far, wanted = session.figure(game.score), session.figure(amount)
        # "1/2 of 3/4" would read as a product.
        of = f", {session.exercise.scoring.goal_word}" if "/" in wanted else " of"
        score = [Span(f"{so_far}{of} {wanted}", style)]
        whole = amount == round(amount) and isinstance(game.score, int)
        if whole and amount <= _MOST_PIPS and length(aim + score) + amount + 2 <= width:
            lit = int(max(0, min(game.score, amount)))
            score[:0] = [Span("◆" * lit, "accent"), Span("◇" * (int(amount) - lit) + " ", "dim")]
    if narrow:  # only the goal's first sentence has room
        aim = [Span(re.split(r"(?<=[.:]) ", session.summary.goal)[0].rstrip(":"))]
        promise = {None: "", 0: "one is perfect"}.get(puzzle.budget, f"budget {puzzle.budget}")
        if puzzle.algorithm.sees_features:  # its board leaves no room for the chart
            promise = f"bound {game.bound.figure}" if game.bound.applies else "no bound"
        budget = [Span(promise, "expert")]
        if length(rival + budget) >= width:  # it saves a row, which the board needs
            budget, score = [], [*budget, Span("  "), *score]
        return [
            *spread_whole(title, clock, width),
            *spread_whole(rival, budget, width),
            *spread_whole(aim, score, width),
        ]
    who = [*title, Span(" · ", "dim"), *rival]
    return [*spread_whole(who, clock, width), *spread_whole(aim, score, width)]
