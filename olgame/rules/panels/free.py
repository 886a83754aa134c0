"""The panel on which the player writes every expert's advice."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, product
from random import Random

from olgame.common.words import listed, plural
from olgame.rules.advice import Advice, Mistakes, read_advice, write_advice
from olgame.rules.panels.base import MOST_NAMED, Move, Offer, Panel


class Free(Panel):
    """
    >>> [offer.labelled(1) for offer in Free(2).offers(played=0)]
    ['00:1', '01:1', '10:1', '11:1']
    """

    kind, choice, description = "free", "advice", "any advice"
    symmetric = True

    def listed(self, played: int) -> None:
        return None

    def name_experts(self, experts: Sequence[int]) -> str:
        """A large panel is shown in groups, without its names."""
        if self.size > MOST_NAMED:
            return plural(len(experts), "expert")
        return super().name_experts(experts)

    def offer(self, choice: Advice) -> Offer:
        return Offer(write_advice(choice), choice)

    def offers(self, played: int) -> Iterator[Offer]:
        return map(self.offer, product((0, 1), repeat=self.size))

    def obvious_offers(self, played: int, weights: Sequence[float]) -> Iterator[Offer]:
        """The first few experts against the rest, and two sides dealt to be as even as they can."""
        for count in range(0, self.size + 1, 1 + self.size // 32):
            yield self.offer((1,) * count + (0,) * (self.size - count))
        sides, dealt = [0.0, 0.0], [0] * self.size
        for expert in sorted(range(self.size), key=lambda expert: -weights[expert]):
            dealt[expert] = int(sides[1] <= sides[0])
            sides[dealt[expert]] += weights[expert]
        yield self.offer(tuple(dealt))

    def random_offer(self, played: int, generator: Random) -> Offer:
        bits = f"{generator.getrandbits(self.size):0{self.size}b}"
        return Offer(bits, read_advice(bits))

    @property
    def offer_form(self) -> str:
        return f"a 0 or 1 for each of the {self.size} experts"

    @property
    def move_form(self) -> str:
        return f"{self.offer_form}, a colon and the label"

    def read_offer(self, name: str, played: int) -> Offer | None:
        if len(name) != self.size or name.strip("01"):
            return None
        return Offer(name, read_advice(name))

    def describe(self, move: Move, mistakes: Mistakes) -> str:
        ones = list(compress(range(self.size), move.offer.advice))
        who = self.name_experts(ones) if ones else "nobody"
        if ones and self.size > MOST_NAMED and len(set(mistakes)) > 1:  # so say from which groups
            counts = sorted(Counter(mistakes[expert] for expert in ones).items())
            groups = [f"{plural(n, 'expert')} with {plural(m, 'mistake')}" for m, n in counts]
            who = listed(groups, len(groups))
        return f"let {who} say {self.words[1]}, and give the {super().describe(move, mistakes)}"
