"""How an exercise is described in a list of them."""

from olgame.common.words import number, points
from olgame.exercises.kinds import summary_of
from olgame.play.ending import NO_SCORE_SHOWN, UNAIDED, stars
from olgame.play.record import Record
from olgame.play.replies import Text
from olgame.storage.pack import Pack


def details(record: Record, graded: bool) -> list[Text]:
    exercise = record.exercise
    goal, rival, size, _ = summary_of(exercise)
    texts = [Text(rival, "learner"), Text(size, "dim"), Text("")]
    if exercise.about.brief:
        texts += [Text(exercise.about.brief), Text("")]
    texts += [Text(goal, "bold"), Text("")]
    if exercise.about.optional:
        texts += [Text("A side trip, which Continue skips.", "dim"), Text("")]
    if exercise.hides_score:
        texts.append(Text(NO_SCORE_SHOWN, "dim"))
    elif record.best and graded:
        texts.append(Text(f"Your best score: {points(record.best.score)}", "accent"))
    elif record.best:
        unaided = ", won unaided" if record.won_unaided else ""
        best = f"{badge(record).strip()} Your best: {points(record.best.score)}{unaided}"
        texts.append(Text(best, "accent"))
    if graded and record.marks is not None:
        texts.append(Text(f"Marks: {number(record.marks)} of {number(exercise.about.marks)}"))
    if exercise.about.floor:
        texts.append(Text(exercise.scoring.floor_words(), "dim"))
    if record.in_play and record.unfinished:
        place = f"{exercise.turn_word} {record.unfinished.rounds_played + 1}"
        texts.append(Text(f"… In play, at {place}", "dim"))
    return texts + [Text(problem, "bad") for problem in record.problems]


def shows_marks(pack: Pack, student: str | None) -> bool:
    """Where marks count, they are shown in place of stars."""
    if pack.built_in:
        return bool(student)
    for_marks = (each.exercise.about for each in pack.sources)
    return bool(student) or not pack.hints or any(a.marks != 1 or a.floor for a in for_marks)


def badge(record: Record, graded: bool = False) -> str:
    if record.exercise.hides_score:
        return "done" if record.done else "    "
    if graded:
        earned = "?" if record.marks is None else number(record.marks, 1)
        return f"{earned}/{number(record.exercise.about.marks, 1)}"
    return stars(record.stars) + (UNAIDED if record.won_unaided else " ")
