"""A pack's chapters, and the puzzle under the cursor."""

from olgame.core.words import number
from olgame.files.progress import Progress, Record
from olgame.tui import narration
from olgame.tui.draw.lines import Line, Span, fit, paragraph, spread, window
from olgame.workshop.handing_in import marks_so_far, standing


def banner(progress: Progress, width: int) -> list[Line]:
    records = progress.records
    total = f"★ {sum(record.stars for record in records)} of {3 * len(records)}"
    motto = "You are the adversary. However well you play, the bound holds."
    if progress.student or not progress.built_in:
        motto = standing(progress) + " Press i to hand in." * bool(progress.student)
    title = [Span("olgame", "accent bold"), Span(f" · {progress.pack.title}", "bold")]
    return [spread(title, [Span(total, "accent")], width), [Span(motto, "dim")]]


def puzzle_list(progress: Progress, cursor: int, width: int, height: int) -> list[Line]:
    entries, records = progress.pack.entries, progress.records
    rows: list[int | str] = []  # a puzzle's index, or a chapter's title
    for index, entry in enumerate(entries):
        if entry.chapter and (not index or entries[index - 1].chapter != entry.chapter):
            rows += [""] * bool(index) + [entry.chapter]
        rows.append(index)

    def line(row: int | str) -> Line:
        if isinstance(row, str):
            return [Span(fit(row, width), "learner bold")]
        record, now, action = records[row], " now bold" * (row == cursor), f"choose({row})"
        text = f"{'▸' if now else ' '} {entries[row].number:<4} {record.puzzle.title}"
        state = f"{'…' if record.unfinished else ' '} {narration.stars(record.stars)} "
        style = ("accent" if record.stars else "dim") + now
        return [Span(fit(text, width - 6), now, action), Span(state, style, action)]

    return [line(rows[i]) for i in window(len(rows), rows.index(cursor), height)] if rows else []


def details(record: Record, graded: bool, width: int) -> list[Line]:
    puzzle = record.puzzle
    size = f"{puzzle.panel.size:,} experts · {puzzle.rounds:,} rounds · {puzzle.panel.kind}"
    lines = [*paragraph(str(puzzle.player), width, "learner"), [Span(size, "dim")], []]
    lines += [*paragraph(puzzle.brief, width), []] * bool(puzzle.brief)
    lines += [*paragraph(narration.goal(puzzle), width, "bold"), []]
    if record.best:
        best = f" Your best: {narration.points(record.best.score)}"
        lines.append([Span(narration.stars(record.stars), "accent"), Span(best)])
    if graded and (marks := marks_so_far(record)) is not None:
        lines.append([Span(f"Marks: {number(marks)} of {number(puzzle.marks)}")])
    if record.unfinished:
        lines.append([Span(f"… In play, at round {record.unfinished.rounds_played + 1}", "dim")])
    for problem in record.problems:
        lines += paragraph(problem, width, "bad")
    return lines
