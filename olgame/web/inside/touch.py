"""A screen's keys, as buttons for a finger."""

from typing import Any

from textual.binding import Binding
from textual.screen import Screen

from olgame.tui.screens.base import BaseScreen

# These have a row of their own, wherever they do something.
_PAD = {"escape": "back", "left": "←", "right": "→", "up": "↑", "down": "↓"}
_ON_THE_PAD_BY_NAME = ("enter", "space")
_NOT_NEEDED = ("0", "1", "quit", "commands", "next field", "scroll", "")  # a tap or a swipe does it


def touch_keys(screen: Screen[Any]) -> list[dict[str, Any]]:
    if not isinstance(screen, BaseScreen):
        return [_button("escape", "back", pad=True)]
    typing = screen.field is not None
    # While typing, the arrows are the field's, unless the screen has taken them for a slider.
    slides = (active := screen.binding_for("right")) is not None and active.node is screen
    pad = list(_PAD)[: 3 if slides else 1] if typing else list(_PAD)
    buttons = [_button(key, _PAD[key], pad=True) for key in pad if screen.binding_for(key)]
    taken = set(_NOT_NEEDED)
    own = [binding for binding in screen.BINDINGS if isinstance(binding, Binding)]
    for binding in sorted(own, key=screen.footer_order):
        key, name = binding.key.split(",")[0], binding.description
        active = screen.binding_for(key)
        if (
            active
            and active.binding.action == binding.action
            and key not in pad
            and name not in taken
        ):
            buttons.append(_button(key, name, pad=key in _ON_THE_PAD_BY_NAME))
            taken.add(name)
    return buttons


def _button(key: str, label: str, pad: bool) -> dict[str, Any]:
    return {"key": key, "label": label, "pad": pad}
