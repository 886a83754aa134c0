"""The two lines at the top of a game: who, which round, and the score against the goal."""

from olgame.core.session import Session
from olgame.tui.draw.lines import Line, Span, length, spread
from olgame.tui.narration import goal, points

_MOST_PIPS = 8


def header(session: Session, number: str, width: int) -> list[Line]:
    puzzle, game = session.puzzle, session.game
    round_number = min(game.rounds_played + 1, puzzle.rounds)
    clock = [Span(f"{'Over:' if game.over else 'Round'} {round_number} of {puzzle.rounds}", "bold")]
    title = [
        Span(f"{number} " * bool(number), "dim"),
        Span(puzzle.title or "olgame", "accent bold"),
    ]
    learner = str(puzzle.player)
    if length(title + clock) + len(learner) + 4 > width:
        learner = learner.replace("Randomized Weighted Majority", "Randomized WM")
    title += [Span(" · ", "dim"), Span(learner, "learner")]

    aim, amount = [Span(goal(puzzle))], puzzle.goal
    style = "good bold" if session.won else "bold"
    if amount is None:
        score = [Span(f"Score {points(game.score)}", style)]
    else:
        score = [Span(f"{points(game.score)} of {points(amount)}", style)]
        whole = amount == round(amount) and isinstance(game.score, int)
        if whole and amount <= _MOST_PIPS and length(aim + score) + amount + 2 <= width:
            lit = int(max(0, min(game.score, amount)))
            score[:0] = [Span("◆" * lit, "accent"), Span("◇" * (int(amount) - lit) + " ", "dim")]
    return [spread(title, clock, width), spread(aim, score, width)]
