"""The gradebook as a spreadsheet, as Gradescope's results, and as each student's feedback."""

import json

from olgame.classroom.grading import Gradebook, Result, Row
from olgame.classroom.summary import Coach
from olgame.core.errors import OlgameError
from olgame.core.words import number, printable, rounded
from olgame.exercises.base import AnyExercise
from olgame.files.sheet import sheet_text


def grades_sheet(book: Gradebook) -> str:
    rows: list[list[object]] = [["student", *book.sources, "total", "file", "problem", "late"]]
    for row in book.rows:
        marks = [rounded(row.marks(name)) for name in book.sources]
        notes = [printable("; ".join(texts)) for texts in (row.files, row.problems, row.late_files)]
        rows.append([printable(row.student), *marks, rounded(row.total), *notes])
    return sheet_text(rows)


def gradescope_results(book: Gradebook, coach: Coach) -> str:
    if len(book.students) > 1:
        raise OlgameError(f"--gradescope is for one student, but {len(book.students)} handed in")
    row = book.students[0] if book.students else Row("", [])
    tests = []
    for name, source in book.sources.items():
        exercise, result = source.exercise_for(row.student), row.results.get(name)
        passed = result and not result.problem and exercise.reaches_goal(result.score)
        tests.append(
            {
                "name": exercise.about.title,
                "score": rounded(row.marks(name)),
                "max_score": exercise.about.marks,
                "status": "passed" if passed else "failed",
                "output": " ".join(_comments(exercise, result, coach)),
            }
        )
    problems = "\n".join(problem for each in book.rows for problem in each.problems)
    return json.dumps({"score": rounded(row.total), "output": problems, "tests": tests}, indent=2)


def feedback(book: Gradebook, row: Row, coach: Coach) -> str:
    total = f"{number(row.total)} of {number(book.full_marks)} marks"
    lines = [book.pack.title, f"{row.student}: {total}"]
    for name, source in book.sources.items():
        exercise = source.exercise_for(row.student)
        lines += [
            "",
            f"{exercise.about.title}: {number(row.marks(name))} of {number(exercise.about.marks)}",
        ]
        lines += [f"  {comment}" for comment in _comments(exercise, row.results.get(name), coach)]
    lines += ["", "Problems:", *row.problems] if row.problems else []
    return "".join(f"{printable(line)}\n" for line in lines)


def _comments(exercise: AnyExercise, result: Result | None, coach: Coach) -> list[str]:
    word = exercise.goal_word.capitalize()
    if result is None:
        comments = ["No game was handed in."]
    elif result.problem:
        comments = [f"This game does not count: {result.problem}."]
    else:
        comments = [f"You scored {number(result.score)}. {word} is {number(exercise.goal or 0)}."]
        if exercise.reaches_goal(result.score):
            return comments
        slip = coach.slip(result)
        if not exercise.has_rounds:
            verdicts = exercise.review(result.moves, 0).verdicts
            wrong = [str(number) for number, each in enumerate(verdicts, 1) if each.lost]
            comments += [f"Not right: {exercise.turn_word} {', '.join(wrong)}."] if wrong else []
        elif slip and slip > len(result.moves):
            comments.append(f"{word} was still within reach when you stopped.")
        elif slip:
            comments.append(f"{word} slipped out of reach in round {slip}.")
    if coach.gives_solutions and (moves := coach.solution(exercise)):
        title = "One perfect game" if exercise.has_rounds else "Right answers"
        comments.append(f"{title}: {exercise.joined(moves)}")
    return comments
