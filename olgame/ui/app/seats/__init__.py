"""What differs between the seats: the boxes around the board, and what a key means."""

from typing import Any

from olgame.ui.app.seats.adversary import AdversarySeat
from olgame.ui.app.seats.base import Seat


def seat_for(kind: str) -> type[Seat[Any]]:
    if kind in ("adversary", "claim"):
        return AdversarySeat
    from olgame.ui.app.seats.learner import DuelSeat, PredictingSeat

    return {"learner": PredictingSeat, "duel": DuelSeat}[kind]
