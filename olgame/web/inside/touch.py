"""A screen's keys, as buttons for a finger."""

from typing import Any

from textual.screen import Screen

from olgame.tui.screens.base import BaseScreen

# These have a place of their own, in this order, wherever they do something.
_PAD = {"escape": "back", "left": "←", "right": "→", "up": "↑", "down": "↓", "enter": "enter"}
_NOT_OFFERED = ("0", "1", "commands", "pick", "chapter", "sideways", "rows", "slide", "next field")


def touch_keys(screen: Screen[Any]) -> list[dict[str, Any]]:
    if not isinstance(screen, BaseScreen):
        return [{"key": "escape", "label": "back", "pad": True}]
    keys, typing = [], screen.field is not None
    for key, label in _PAD.items():
        active = screen.binding_for(key)
        named = active is not None and active.node is screen and active.binding.show
        if active and not (
            typing and key != "escape" and not (active.node is screen and not named)
        ):
            label = active.binding.description if named and key == "enter" else label
            keys.append({"key": key, "label": label, "pad": True})
    taken = {each["label"] for each in keys} | {*_NOT_OFFERED, ""}
    for key, active in screen.bindings_in_order():
        name = active.binding.description
        if active.node is screen and name not in taken and (typing or key not in _PAD):
            keys.append({"key": key, "label": name, "pad": False})
            taken.add(name)
    return keys
