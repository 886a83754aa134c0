"""Everything that a player can do besides moving.

The app makes its keys, footer, help and command palette from this list, and plain mode its
commands. To add something, write a function from a session to a reply, and give it a line here.
"""

from collections.abc import Callable
from operator import methodcaller
from typing import Any, NamedTuple

from olgame.exercises.adversary.live_proof import proof_page
from olgame.exercises.adversary.rematch import rematch_page
from olgame.exercises.adversary.session import AdversarySession
from olgame.exercises.game import GameExercise
from olgame.exercises.mistake_tree import mistake_tree
from olgame.play import hints
from olgame.play.actions import brief, hand_in, redo, restart, save_game, share, undo
from olgame.play.ending import ending
from olgame.play.replies import Page, Reply
from olgame.play.session import Session


def _always(session: Session[Any]) -> bool:
    return True


def _against_a_learner(session: Session[Any]) -> bool:
    return isinstance(session, AdversarySession)


def _shows_proof(session: Session[Any]) -> bool:
    """It has the answers to any proof that a pack without hints sets."""
    return isinstance(session, AdversarySession) and session.pack.hints


def _alone(session: Session[Any]) -> bool:
    return session.uses_solver


def _with_volume(session: Session[Any]) -> bool:
    return getattr(session, "has_volume", False)


def _alone_at_a_game(session: Session[Any]) -> bool:
    return session.uses_solver and isinstance(session.exercise, GameExercise)


def _on_a_pool(session: Session[Any]) -> bool:
    return _alone_at_a_game(session) and bool(session.attempt.puzzle.panel.instances)


def _can_be_saved(session: Session[Any]) -> bool:
    """A saved file would be played with its verdicts."""
    return session.uses_solver and not session.exercise.hides_score


def _can_be_shared(session: Session[Any]) -> bool:
    return _alone_at_a_game(session) and session.exercise.repeatable


def _has_an_end(session: Session[Any]) -> bool:
    return session.successor is None


def _at_a_proof(session: Session[Any]) -> bool:
    return session.exercise.kind == "proof"


def _counts_for_marks(session: Session[Any]) -> bool:
    return session.pack.hand_in is not None


class Action(NamedTuple):
    key: str
    name: str
    does: str
    run: Callable[[Any], Reply]
    fits: Callable[[Any], bool] = _always
    helps: bool = False  # if so, an exam or a pack without hints does not offer it, and declines it


# In order of importance: a narrow footer shows only the first few.
ACTIONS = (
    Action("u", "undo", "Take back a move or answer", undo),
    Action("h", "hint", "Get a hint, in steps", hints.hint, _alone, helps=True),
    Action(
        "c", "count", "Count the volume", methodcaller("toggle_counting"), _with_volume, helps=True
    ),
    Action("p", "proof", "See why the bound holds", proof_page, _shows_proof),
    Action("b", "brief", "Read the brief and your hints", brief),
    Action(
        "z", "quiz", "Work out each vote yourself", AdversarySession.toggle_quiz, _against_a_learner
    ),
    Action("e", "end", "End here, and see how it went", ending, _has_an_end),
    Action("r", "restart", "Start again", restart),
    Action("y", "redo", "Play an undone move again", redo),
    Action("v", "review", "Find the moves that lost score", hints.review, _alone, helps=True),
    Action("m", "rematch", "Replay against other learners", rematch_page, _against_a_learner),
    Action(
        "w",
        "watch",
        "Watch a game that reaches par",
        hints.perfect_game,
        _alone_at_a_game,
        helps=True,
    ),
    Action(
        "x",
        "game",
        "Watch a game that breaks your step",
        methodcaller("game"),
        _at_a_proof,
        helps=True,
    ),
    Action("d", "tree", "Draw the best instances to pick", mistake_tree, _on_a_pool, helps=True),
    Action("l", "lesson", "Read what it teaches", hints.lesson, _alone, helps=True),
    Action("a", "share", "Share this game with a friend", share, _can_be_shared),
    Action("s", "save", "Save it as a file, to replay", save_game, _can_be_saved),
    Action("i", "hand-in", "Write your hand-in", hand_in, _counts_for_marks),
)
BY_NAME = {action.name: action for action in ACTIONS}


def on_offer(session: Session[Any]) -> list[Action]:
    return [each for each in ACTIONS if each.fits(session) and (session.helps or not each.helps)]


def offered(page: Page, session: Session[Any]) -> list[Action]:
    return [BY_NAME[name] for name in page.offers if BY_NAME[name] in on_offer(session)]


def action_named(word: str, session: Session[Any]) -> Action | None:
    """The one that a typed word asks for, by its key or its name."""
    word = {"stop": "end"}.get(word.lower(), word.lower())
    return next((a for a in ACTIONS if word in (a.key, a.name) and a.fits(session)), None)
