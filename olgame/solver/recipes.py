"""The kinds of puzzle that can be generated. It loads no NumPy, so menus can list them."""

from typing import NamedTuple


class Recipe(NamedTuple):
    experts: int
    rounds: int
    budget: int | None  # None plays for regret instead
    luck: float  # the largest share of random games that may reach par


DIFFICULTIES = ("easy", "medium", "hard")
RECIPES = {
    "halving": (Recipe(6, 4, 0, 0.3), Recipe(8, 6, 0, 0.16), Recipe(9, 8, 0, 0.08)),
    "wm": (Recipe(4, 6, 1, 0.2), Recipe(5, 9, 2, 0.05), Recipe(7, 12, 3, 0.01)),
    "rwm": (Recipe(3, 5, None, 0.15), Recipe(4, 8, None, 0.03), Recipe(5, 11, None, 0.01)),
}
