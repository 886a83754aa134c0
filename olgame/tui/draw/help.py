"""Help: every key, every term on the screen, and every learner."""

from olgame.core.learners import LEARNERS
from olgame.core.learners.base import Player
from olgame.tui.draw.lines import Key, Line, Span, beside, paragraph

GAME_KEYS = (
    Key("0 1", "choose the label", ""),
    Key("u", "undo", "undo"),
    Key("y", "redo", "redo"),
    Key("r", "restart", "restart"),
    Key("e", "end the game here", "end"),
    Key("h", "hint, in steps", "hint"),
    Key("b", "read the brief", "brief"),
    Key("p", "proof on or off", "proof"),
    Key("z", "quiz: hide the vote", "quiz"),
    Key("g", "group or list experts", "group"),
    Key("s", "save as a scenario", "save"),
    Key("v", "review your moves", "review"),
    Key("w", "watch a perfect game", "perfect"),
    Key("m", "rematch", "rematch"),
    Key("←→", "instance, count, scroll", ""),
    Key("↑↓", "expert or group", ""),
    Key("space", "flip, or half a group", ""),
    Key("PgUp PgDn", "←→ in large steps", ""),
    Key("t", "dark or light", "app.switch_theme"),
    Key("esc q", "back, quit (both save)", ""),
)

_STORY = (
    "You are the adversary. Each round every expert says 0 or 1, the learner predicts from "
    "their advice, and then you choose the true label. Make the learner wrong as often as "
    "you can. A theorem says how often that can be."
)
_TERMS = {
    "label": "The truth for a round, 0 or 1. You choose it after you see the vote.",
    "wrong": "An expert's mistakes. ↑ marks last round's, and past ones are underlined.",
    "weight": "An expert's say in the vote: β^mistakes. Bars compare it with the heaviest.",
    "β, ε, η": "A mistake multiplies a weight by β. ε is 1 − β. Hedge uses e^(−η) for β.",
    "version space": "● The experts with no mistake so far.",
    "budget": "Some expert must stay within this many mistakes, or your label is not allowed.",
    "contender": "● or ○, an expert within the budget. × is past it, but keeps its weight.",
    "N, t, M, m": "Experts, rounds played, the learner's mistakes, and the best expert's.",
    "loss": "The chance that the learner was wrong in a round. M adds up the losses.",
    "regret": "M − m: how far the learner is behind the best expert. It can fall.",
    "running bound": "The most that the theorem allows M to be, for the game so far.",
    "void": "A bound whose premise has failed. It no longer applies.",
    "floor, ceiling": "The proof holds the total weight W between these two. Press p.",
    "par": "The best score of any legal game. Par earns ★★★, 2/3 of it ★★, and 1/3 ★.",
    "target": "A score to reach, where par is too hard to prove.",
    "instance": "In a pool, a question that you may ask as often as you like.",
    "split": "▁ to ▇: how much of the weight, or of a group, says 1. 0 or 1: they all agree.",
    "peek": "You see the randomized learner's coin before you choose.",
    "Littlestone dimension": "The mistakes that a pool can force on every deterministic learner.",
}


def help_page(width: int, playing: Player | None) -> list[Line]:
    lines = paragraph(_STORY, width)
    keys = [
        [Span(f"{key.key:>9} ", "key", key.action), Span(key.does, "", key.action)]
        for key in GAME_KEYS
    ]
    half = len(keys) // 2
    lines += _heading("Keys in a game")
    lines += beside(keys[:half], width // 2, keys[half:]) if width >= 66 else keys
    lines += _heading("What the screen shows")
    for term, meaning in _TERMS.items():
        lines += beside(paragraph(term, 15, "bold"), 16, paragraph(meaning, width - 16))
    name = playing.name if playing else ""
    for learner in sorted(LEARNERS.values(), key=lambda kind: kind.name != name):
        lines += _heading(f"{learner.title} ({learner.name})")
        lines += [[Span(f"  {step}")] for step in learner.pseudocode]
        lines += paragraph(learner.theorem, width, "bound")
    return lines


def _heading(text: str) -> list[Line]:
    return [[], [Span(text, "accent bold")]]
