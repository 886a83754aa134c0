"""What the solver and the author can tell a player: hints, review, a perfect game, the lesson."""

import math
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from olgame.common.errors import located
from olgame.common.words import points
from olgame.play.record import Record
from olgame.play.replies import Note, Page, Reply, Table, Text, Wait, Watch
from olgame.play.session import Session
from olgame.rules.bounds import TOLERANCE
from olgame.search.results import STOP, Outlook, Review, Solution

SECONDS_FOR_HINT, _SECONDS_FOR_REVIEW, _SECONDS_FOR_SOLUTION = 10, 20, 30
_TURNED_OFF = Note("This pack has hints, review and solutions turned off.", "dim")
_HELD_BACK = Note("In an exam, help comes only at the end.", "dim")

Help = Callable[[Session[Any]], Reply]


def unless_turned_off(action: Help) -> Help:
    @wraps(action)
    def guarded(session: Session[Any]) -> Reply:
        if session.helps:
            return action(session)
        return _HELD_BACK if session.pack.hints else _TURNED_OFF

    return guarded


@unless_turned_off
def hint(session: Session[Any]) -> Reply:
    """The author's hints, then whether the goal is within reach, then the move."""
    attempt, hints = session.attempt, session.exercise.about.hints
    session.record.note_help()
    if nearer := session.hint_for_this_turn():
        return nearer
    if session.help_given.hints < len(hints):
        session.help_given.hints += 1
        return Note(f"Hint {session.help_given.hints}: {hints[session.help_given.hints - 1]}")
    if own := session.own_hint():
        return own
    if session.help_given.outlook and session.help_given.outlook[0] is attempt:
        return _the_move(session, session.help_given.outlook[1])

    def found(outlook: Outlook) -> Note:
        if session.attempt is not attempt:
            return Note()
        session.help_given.outlook = attempt, outlook
        more = " Ask again for the move." if outlook.move and outlook.slip != 0 else ""
        return Note(where_it_stands(session, outlook) + more)

    return Wait(
        "Thinking…",
        partial(session.exercise.solver.outlook, attempt.moves, SECONDS_FOR_HINT),
        found,
    )


def where_it_stands(session: Session[Any], outlook: Outlook) -> str:
    word = session.exercise.scoring.goal_word
    if outlook.within_reach and session.attempt.over:
        return f"You have reached {word}."
    if outlook.within_reach:
        return f"{word.capitalize()} is still within reach."
    if outlook.within_reach is None:
        return f"The solver could not tell in time whether {word} is within reach."
    if outlook.slip:
        chosen = session.describe(session.attempt.moves[outlook.slip - 1], outlook.slip - 1)
        return (
            f"{word.capitalize()} slipped out of reach in round {outlook.slip}, "
            f"when you chose to {chosen}."
        )
    wrong = "low" if session.exercise.scoring.lower_is_better else "high"
    return f"{word.capitalize()} cannot be reached at all: the file's figure is too {wrong}."


def _the_move(session: Session[Any], outlook: Outlook) -> Note:
    if outlook.slip == 0 or not outlook.move:
        return Note(where_it_stands(session, outlook))
    if outlook.slip:
        better = session.describe(outlook.move, outlook.slip - 1)
        text = f"Undo back to round {outlook.slip}, then {better}."
        return Note(text, later_move=_playable(session, outlook.move))
    opening = "Next" if outlook.within_reach else "Its best guess"
    move = session.describe(outlook.move, session.history.place)
    return Note(f"{opening}: {move}.", move=_playable(session, outlook.move))


def _playable(session: Session[Any], move: str | None) -> str:
    return "" if move in (None, STOP) else session.exercise.spoken(str(move))


@unless_turned_off
def review(session: Session[Any]) -> Reply:
    attempt = session.attempt
    if not attempt.rounds_played:
        return Note("There are no moves to review yet.", "dim")

    def reviewed(found: Review) -> Page:
        if found.first_slip:
            session.record.note_help()
        word = session.exercise.turn_word
        table = review_table(found, session, word)
        table = table._replace(
            choose=partial(_go_back, session, found), choosing=f"play on from that {word}"
        )
        return Page("Review", [Text(review_summary(found, attempt.score, word)), table])

    job = partial(session.exercise.solver.review, attempt.moves, _SECONDS_FOR_REVIEW)
    return Page("Review", [], pending=Wait("Thinking…", job, reviewed))


def review_summary(found: Review, score: float, word: str = "round") -> str:
    start, rest = found.start, found.rest
    text = f"{'Par' if start.exact else 'The best game found'} is {points(start.best)}. "
    if found.first_slip:
        text += f"It slipped out of reach in {word} {found.first_slip}."
    else:
        text += "No move gave up any score."
    if rest.best > score + TOLERANCE:
        text += f" Playing on could still reach {points(rest.best)}."
    return text if found.proved else f"{text} The solver ran out of time, so these are estimates."


def review_table(found: Review, session: Session[Any], word: str) -> Table:
    rows, tones, describe = [], [], session.describe
    for place, (move, lost, better, reachable, _) in enumerate(found.verdicts):
        comment = f"lost {points(lost)}; better: {describe(better, place)}" if better else "good"
        # Of a move in the learner's seat, all but the prediction was the adversary's.
        shown = describe(move, place) if "@" in move else session.exercise.spoken(move)
        rows.append([str(place + 1), shown, points(reachable), comment])
        tones.append("bad" if better else "")
    cursor = (found.first_slip or 1) - 1
    return Table([word, "move", "you can get", ""], rows, (1, 3), tones, cursor=cursor)


def _go_back(session: Session[Any], found: Review, place: int) -> Note:
    session.go_to(place)
    if better := found.verdicts[place].better:
        return Note(
            f"Better here: {session.describe(better, place)}.", move=_playable(session, better)
        )
    return Note(f"Back at {session.exercise.turn_word} {place + 1}.")


@unless_turned_off
def perfect_game(session: Session[Any]) -> Reply:
    exercise = session.exercise

    def show(moves: tuple[str, ...]) -> Watch:
        session.record.note_help()
        return Watch(moves)

    def solved(solution: Solution) -> Reply:
        if not solution.moves and not solution.exact:
            return Note("No perfect game was found in time.", "dim")
        session.help_given.perfect = solution
        return show(solution.moves)

    if exercise.solution:
        with located("the file's solution is not legal"):
            return show(exercise.start().play(*exercise.solution).moves)
    if session.help_given.perfect:
        return show(session.help_given.perfect.moves)
    job = partial(
        exercise.solver.solve, _SECONDS_FOR_SOLUTION, enough=exercise.scoring.target or math.inf
    )
    return Wait("Finding a perfect game…", job, solved)


def lesson(session: Session[Any]) -> Reply:
    """It speaks to someone who has won, and gives the answer away to anyone else."""
    text = session.exercise.about.lesson
    if not text:
        return Note("This puzzle has no lesson.", "dim")
    if session.has_won or session.record.stars == 3:
        return Page("The lesson", [Text(text)])
    if not session.helps:
        where = "an exam" if session.pack.hints else "this pack"
        return Note(f"In {where}, the lesson is shown once you have won.", "dim")
    session.record.note_help()
    caution = Text("The lesson describes a win, so parts of it may not match what you did.", "dim")
    return Page("The lesson", [caution, Text(text)])


def par_search(record: Record, seconds: float) -> Wait | None:
    """None if the goal is known. A par that is proved is remembered with the record."""
    if record.exercise.scoring.goal is not None or not record.exercise.has_par:
        return None

    def solved(solution: Solution) -> Note:
        if solution.exact and record.exercise.scoring.goal is None:
            record.learn_par(solution.best)
        return Note()

    return Wait("", partial(record.exercise.solver.solve, seconds), solved)
