"""What the projector shows of the pack: how each exercise is going, and what to talk about."""

import queue
import threading
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from olgame.classroom.coach import Coach
from olgame.core.advice import write_advice
from olgame.core.errors import OlgameError
from olgame.core.words import number, plural
from olgame.exercises.base import AnyExercise
from olgame.exercises.proof import ProofExercise
from olgame.exercises.questions import Questions
from olgame.play.question_words import wording
from olgame.room.room import Moves, Played, Refusal, Room, Student

_PLAYING = 90  # seconds since their last move
_MOST_BARS, _MOST_DRAWN, _MOST_LISTED = 8, 40, 60
_FRESH_COACH_AFTER = 50_000  # games, as it remembers every one

Slip = tuple[int, str]  # the round or question, and the wrong answer if it is one


class Board:
    def __init__(self, room: Room) -> None:
        self.room, self._slips = room, dict[tuple[str, str], Slip | None]()
        self._waiting: dict[tuple[str, str], tuple[AnyExercise, Played]] = {}
        self._turns: queue.SimpleQueue[tuple[str, str]] = queue.SimpleQueue()
        threading.Thread(target=self._search, daemon=True).start()
        for student in room.students.values():
            for name in student.games:
                self.notice(student, name)

    def notice(self, student: Student, name: str) -> None:
        """Find where this game went wrong. If that takes a search, no request waits for it."""
        key, game = (student.key, name), student.games[name]
        exercise = self.room.exercise(student, name)
        if not exercise.has_rounds:
            # A wrong answer that has since been put right was still a stumble.
            sheet = exercise.start().play(*game.moves)
            wrong = [(n, text) for n, text in enumerate(game.moves, 1) if not sheet.rights[n - 1]]
            self._slips[key] = wrong[0] if wrong else self._slips.get(key)
        elif exercise.lower_is_better:
            slip = exercise.review(game.moves, 1).first_slip
            self._slips[key] = (slip, "") if slip else self._slips.get(key)
        else:
            self._waiting[key] = exercise, game
            self._turns.put(key)

    def _search(self) -> None:
        while True:
            coach = Coach()
            for _ in range(_FRESH_COACH_AFTER):
                key = self._turns.get()
                if latest := self._waiting.pop(key, None):
                    exercise, game = latest
                    with suppress(OlgameError):
                        slip = coach.slip(exercise, game.moves, game.score)
                        if slip and slip <= len(game.moves):
                            self._slips[key] = slip, ""

    def summary(self) -> dict[str, Any]:
        entries = zip(self.room.pack.entries, self.room.sources, strict=True)
        exercises = [self._summary_of(name, entry.number) for entry, name in entries]
        worst = max(exercises, key=lambda each: each["stuck"])
        talk = f"{worst['number']} {worst['title']}: {worst['slip']}." if worst["stuck"] else ""
        return {
            "students": sum(bool(each.token) for each in self.room.students.values()),
            "closed": self.room.closed,
            "focus": self.room.focus[1],
            "exercises": exercises,
            "talk": talk,
            "talkAbout": worst["id"] if talk else None,
        }

    def _summary_of(self, name: str, place: str) -> dict[str, Any]:
        exercise, since = self.room.sources[name].exercise, time.monotonic() - _PLAYING
        players = [each for each in self.room.students.values() if name in each.games]
        games = [each.games[name] for each in players]
        slips = {each.key: slip for each in players if (slip := self._slips.get((each.key, name)))}
        place_of_slip = Counter(slip[0] for slip in slips.values()).most_common(1)
        worst = place_of_slip[0][0] if place_of_slip else 0
        there = [key for key, slip in slips.items() if slip[0] == worst]
        return {
            **{"id": name, "number": place, "title": exercise.about.title},
            "started": len(players),
            "playing": sum(e.last_move[0] == name and e.last_move[1] > since for e in players),
            "won": sum(game.won for game in games),
            "scores": _bars(exercise, [g.best_score for g in games if g.best_score is not None]),
            "slip": _slip_words(exercise, worst, [slips[key][1] for key in there]),
            "stuck": sum(not self.room.students[key].games[name].won for key in there),
        }

    def games(self, name: str, names: bool) -> list[dict[str, Any]]:
        """Those that went wrong come first, the commonest slip before the others."""
        players = [each for each in self.room.students.values() if name in each.games]
        slips = {each.key: (self._slips.get((each.key, name)) or (0, ""))[0] for each in players}
        often = Counter(filter(None, slips.values()))
        players.sort(key=lambda each: (each.games[name].won, -often[slips[each.key]], each.place))
        return [
            {
                "place": each.place,
                "name": each.name if names else f"Student {each.place}",
                "score": number(each.games[name].score),
                "won": each.games[name].won,
            }
            for each in players
        ]

    def game(self, name: str, place: int) -> dict[str, Any]:
        student = next((each for each in self.room.students.values() if each.place == place), None)
        if student is None or name not in student.games:
            raise Refusal(404, "there is no such game")
        exercise, game = self.room.exercise(student, name), student.games[name]
        moves = game.moves or game.best
        return _rounds(exercise, moves) if exercise.has_rounds else _answers(exercise, moves)


def _bars(exercise: AnyExercise, scores: list[float]) -> list[dict[str, Any]]:
    """From the worst to the best. Many different scores are gathered into ranges."""
    groups = sorted(
        Counter(round(score, 6) for score in scores).items(), reverse=exercise.lower_is_better
    )
    winning = [group for group in groups if exercise.reaches_goal(group[0])]
    others = groups[: len(groups) - len(winning)]
    size = max(1, -(-len(others) // (_MOST_BARS - 1)))
    bars = [others[start : start + size] for start in range(0, len(others), size)]
    return [
        {
            "score": number(bar[0][0], 1) + ("+" if bar[1:] else ""),
            "count": sum(count for _, count in bar),
            "par": bar is winning,
        }
        for bar in filter(None, [*bars, winning])
    ]


def _slip_words(exercise: AnyExercise, place: int, answers: list[str]) -> str:
    if not answers:
        return ""
    if exercise.has_rounds:
        return f"{len(answers)} lost par in round {place}"
    answer, count = Counter(answers).most_common(1)[0]
    return f"{len(answers)} missed {exercise.turn_word} {place}, and {count} said {answer[:30]}"


def _rounds(exercise: AnyExercise, moves: Moves) -> dict[str, Any]:
    steps = []
    for game in exercise.replay(moves[:_MOST_LISTED]):
        step = {"weights": [] if exercise.lower_is_better else game.weights[:_MOST_DRAWN]}
        bound = game.bound.figure if game.bounds and game.bound.applies else ""
        tally = f"M = {number(game.mistakes)}, m = {game.best_expert_mistakes}"
        step["words"] = tally + (f", bound {bound}" if bound else "")
        if game.rounds_played:
            last = game.round(game.rounds_played - 1)
            step |= {"advice": write_advice(last.advice)[:_MOST_DRAWN], "label": last.label}
            step["says"] = number(last.p_one if game.puzzle.hides_coin else last.prediction)
        steps.append(step)
    panel = game.puzzle.panel
    hidden = (
        f" The first {_MOST_DRAWN} of {plural(panel.size, 'expert')}."
        if panel.size > _MOST_DRAWN
        else ""
    )
    return {
        "experts": panel.experts[:_MOST_DRAWN],
        "steps": steps,
        "note": f"Par is {number(exercise.goal or 0)}.{hidden}",
    }


def _answers(exercise: AnyExercise, moves: Moves) -> dict[str, Any]:
    if isinstance(exercise, ProofExercise):
        asked = [blank.sentence for blank in exercise.proof.blanks]
    else:
        assert isinstance(exercise, Questions)
        asked = [wording(exercise.given, question) for question in exercise.questions]
    marked = zip(asked, moves, exercise.start().play(*moves).rights, strict=False)
    return {"answers": [{"asked": q, "answer": a, "right": right} for q, a, right in marked]}
