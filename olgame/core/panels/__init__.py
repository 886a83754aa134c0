"""Where a round's advice comes from. A panel answers for itself, so nobody asks its kind."""

from olgame.core.panels.base import Move, Offer, Panel
from olgame.core.panels.classes import HypothesisClass
from olgame.core.panels.free import Free
from olgame.core.panels.listed import Pool, Table

__all__ = ["Free", "HypothesisClass", "Move", "Offer", "Panel", "Pool", "Table"]
