"""How a game went: the stars, the figures, and then the lesson or what went wrong."""

from functools import partial
from typing import Any

from olgame.common.words import number, plural
from olgame.play.exercise import Attempt
from olgame.play.hints import SECONDS_FOR_HINT, where_it_stands
from olgame.play.replies import Block, Page, Reply, Text, Wait
from olgame.play.session import Session
from olgame.search.results import Outlook

NO_SCORE_SHOWN = (
    "This pack shows no score or stars for proofs and questions. Your last answers count."
)
UNAIDED = "✓"
_CHEERS = ("Not this time.", "A start.", "Close.")


def stars(count: int) -> str:
    return "★" * count + "☆" * (3 - count)


def ending(session: Session[Any]) -> Page:
    session.save()
    exercise, attempt, won = session.exercise, session.attempt, session.has_won
    counted = exercise.counted(attempt)
    result = session.result(counted)
    if exercise.rank(counted) > exercise.rank(attempt) + 1e-9 and counted.rounds_played:
        result += f" Your score peaked in round {counted.rounds_played}, and that is what counts."
    else:
        counted = attempt
    blocks: list[Block] = [
        Text(_headline(session, counted), "accent bold"),
        Text(f"{result} {session.pack.standing()}"),
        *session.outcome(counted),
    ]
    page = Page(exercise.about.title or "The end", blocks, _offers(session, won), name="ending")
    page = _with(page, exercise.about.lesson if won else "")
    if closing_page := session.closing_page():
        return _joined(page, closing_page)
    if won:
        return page
    if not session.helps or not attempt.rounds_played:
        return _with(page, session.dead_end())

    def explained(outlook: Outlook) -> Page:
        if session.attempt is not attempt:  # the player did not wait
            return page
        text = f"{where_it_stands(session, outlook)} {session.dead_end()}".strip()
        if outlook.slip:
            text += " The review shows what was better."
        elif outlook.within_reach and not attempt.over:
            text += " You stopped too soon: play on."
        return _with(page, text, "accent")

    job = partial(exercise.solver.outlook, attempt.moves, SECONDS_FOR_HINT / 2)
    return page._replace(pending=Wait("Working out what went wrong…", job, explained))


def _with(page: Page, text: str, tone: str = "") -> Page:
    return page._replace(blocks=[*page.blocks, Text(text, tone)]) if text else page


def _joined(page: Page, part: Reply) -> Page:
    """`part` goes at the end of the page, and so does whatever it turns into."""
    assert isinstance(part, Page)
    wait = part.pending
    later = wait and wait._replace(then=lambda found: _joined(page, wait.then(found)))
    return page._replace(blocks=[*page.blocks, *part.blocks], pending=later)


def _headline(session: Session[Any], attempt: Attempt) -> str:
    exercise = session.exercise
    if not session.shows_verdicts:
        return "Recorded." if attempt.over else "Not finished."
    if exercise.scoring.goal is None or exercise.why_uncounted(attempt):
        return "The end." if exercise.scoring.goal is None or attempt.over else "Not finished."
    earned = exercise.scoring.stars(max(attempt.score, 0))
    if session.pack.graded:
        marks = number(exercise.marks_of(attempt))
        return f"This game earns {marks} of {plural(exercise.about.marks, 'mark')}."
    for_three_stars = "Done." if exercise.scoring.target else session.cheer
    cheer = for_three_stars if earned == 3 else _CHEERS[earned]
    if earned == 3 and not session.record.helped:
        cheer += f" {UNAIDED} Unaided."
    return f"{' '.join(stars(earned))}  {earned} of 3 stars. {cheer}"


def _offers(session: Session[Any], won: bool) -> list[str]:
    """A front end leaves out those that do not fit the session."""
    if won:
        return ["rematch", "proof", "restart", "undo", "review", "share", "save"]
    lesson = ["lesson"] if session.exercise.about.lesson else []
    helps = ["review", *lesson, "watch"] if session.helps else []
    return [*helps[:1], "restart", "undo", "game", *helps[1:], "rematch", "proof", "share", "save"]
