"""A position's value against the clock: exact if there is time, and else between proven bounds."""

import math
import time
from contextlib import suppress
from fractions import Fraction

from olgame.core.position import Position
from olgame.core.value import TooHard, Value
from olgame.core.value.rounds import round_worth
from olgame.core.volume import spares_of, volume_bound

_SHARE_FOR_EXACT = 0.7  # of the time; the rest goes to raising the lower bound
_LARGEST_SPARE = 1000  # past it, the volume is slow to count and says little


class Bracket:
    """`lower` and `upper` hold at every moment, so Ctrl+C loses nothing."""

    def __init__(self, value: Value, position: Position) -> None:
        self.value, self.position = value, position
        self.left = value.rounds_left(position)
        self.spare = value.limit(position) - position.best
        self.toss = Fraction(round_worth(0, 0, value.steps), value.steps)  # a fair coin's loss
        self.lower = Fraction(0) if value.regret else self.spare * self.toss
        self.upper = self._promised()

    @property
    def exact(self) -> bool:
        return self.lower == self.upper

    def close(self, seconds: float) -> None:
        start = time.monotonic()
        try:
            with self.value.effort.allowing(math.inf, start + seconds * _SHARE_FOR_EXACT):
                self.lower = self.upper = self.value.of(self.position)
        except TooHard:
            if self.value.counts_mistakes:
                self._note_what_was_ruled_out()
            self.value.forget()
            if not self.value.regret:
                share = 1 if self.value.counts_mistakes else (1 + _SHARE_FOR_EXACT) / 2
                self._force_ever_more(start + seconds * share)
            self._play_ever_longer(start + seconds)

    def _promised(self) -> Fraction:
        """What a fair coin, Hedge or Binomial Weights can promise from here."""
        value, position, steps = self.value, self.position, self.value.steps
        spares = spares_of(position.mistakes, value.limit(position))
        hedge = math.sqrt(self.left * math.log(sum(spares.values())) / 2)
        rounding = Fraction(self.left, 2 * steps)  # of each of Hedge's p to the nearest step
        behind = Fraction(hedge * (1 + 1e-12)) + rounding
        promises = [self.left * self.toss, behind if value.regret else behind + self.spare]
        if self.spare <= _LARGEST_SPARE:
            promises.append(Fraction(volume_bound(spares)))
        return Fraction(math.floor(min(promises) * steps), steps)

    def _note_what_was_ruled_out(self) -> None:
        with suppress(TooHard), self.value.effort.allowing():
            ladder = self.value.ladders.read(
                self.position.mistakes, self.position.best + self.spare
            )
            self.upper = min(self.upper, Fraction(self.value.depth.ceiling(ladder, self.left)))

    def _force_ever_more(self, deadline: float) -> None:
        """Where q mistakes can be forced on every learner, so can q tosses of a coin."""
        whole = Value(self.value.rules, steps=1)
        with suppress(TooHard), whole.effort.allowing(math.inf, deadline):
            ladder = whole.ladders.read(self.position.mistakes, self.position.best + self.spare)
            depth = self.spare + 1
            while depth * self.toss <= self.upper and whole.depth.can_force(
                ladder, self.left, depth
            ):
                self.lower, depth = depth * self.toss, depth + 1

    def _play_ever_longer(self, deadline: float) -> None:
        """What can be forced in fewer rounds can be forced in all of them."""
        rules, steps, played = self.value.rules, self.value.steps, self.position.played
        with suppress(TooHard):
            for rounds in range(1, 0 if self.value.counts_mistakes else self.left + 1):
                shorter = Value(rules._replace(rounds=played + rounds), steps)
                with shorter.effort.allowing(math.inf, deadline):
                    self.lower = max(self.lower, shorter.of(self.position))
