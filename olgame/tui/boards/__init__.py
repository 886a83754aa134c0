"""How each shape of panel is drawn, and how a move on it is picked."""

from typing import Any

from olgame.tui.boards.base import Drawing
from olgame.tui.boards.plane import PlaneDrawing
from olgame.tui.boards.pool import IntervalsDrawing, LineDrawing, PoolDrawing, WordsDrawing
from olgame.tui.boards.rounds import FreeDrawing, TableDrawing

DRAWINGS: dict[str, type[Drawing[Any]]] = {
    "table": TableDrawing,
    "free": FreeDrawing,
    "pool": PoolDrawing,
    "thresholds": LineDrawing,
    "singletons": LineDrawing,
    "intervals": IntervalsDrawing,
    "disjunctions": WordsDrawing,
    "halfplanes": PlaneDrawing,
}
