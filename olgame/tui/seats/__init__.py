"""What differs between the seats: the boxes around the board, and what a key means."""

from typing import Any

from olgame.tui.seats.adversary import AdversarySeat
from olgame.tui.seats.base import Seat
from olgame.tui.seats.learner import DuelSeat, PredictingSeat

SEATS: dict[str, type[Seat[Any]]] = {
    "adversary": AdversarySeat,
    "claim": AdversarySeat,
    "learner": PredictingSeat,
    "duel": DuelSeat,
}
