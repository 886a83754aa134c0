"""A game: a puzzle and the moves so far. Playing a move makes a new game."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from olgame.core.advice import Advice, Mistakes, count_mistakes
from olgame.core.bounds import Bound, Tally
from olgame.core.errors import IllegalMove, OlgameError
from olgame.core.learners.base import Learner, Player, State
from olgame.core.panels import Move
from olgame.core.puzzle import Puzzle
from olgame.core.words import plural


class Round(NamedTuple):
    """What happened in one round."""

    move: str
    advice: Advice
    p_one: float
    prediction: int
    label: int
    loss: float


class Standing:
    """The totals of a game or of a run over data, and all that follows from them."""

    _player: Player
    _state: State
    _peek = False
    expert_mistakes: Mistakes
    best_expert_mistakes: int  # m
    mistakes: float  # M
    rounds_played: int  # t

    def __init__(self, player: Player, experts: int) -> None:
        self._player, self._state = player, player.start(experts)
        self.expert_mistakes = (0,) * experts
        self.best_expert_mistakes = self.mistakes = self.rounds_played = 0

    @property
    def regret(self) -> float:
        return self.mistakes - self.best_expert_mistakes

    @property
    def version_space(self) -> tuple[int, ...]:
        """The experts with no mistake, counted from 0."""
        return tuple(expert for expert, m in enumerate(self.expert_mistakes) if not m)

    @property
    def weights(self) -> list[float]:
        """Each expert's share of the weight: all 0 if none is left or the learner has none."""
        weights = self._player.weights(self._state) or [0.0] * len(self.expert_mistakes)
        total = sum(weights) or 1
        return [weight / total for weight in weights]

    @property
    def bounds(self) -> dict[str, Bound]:
        """The running bounds by key, the learner's main one first."""
        experts, best = len(self.expert_mistakes), self.best_expert_mistakes
        return self._player.bounds(Tally(experts, best, self.rounds_played, self._peek))

    @property
    def bound(self) -> Bound:
        return next(iter(self.bounds.values()))

    def p_one(self, advice: Advice) -> float:
        """The probability that the learner says 1 on this advice."""
        try:
            return self._player.predict(self._state, advice)
        except OlgameError as error:
            raise error.at(f"round {self.rounds_played + 1}") from error.__cause__

    def _learn(self, advice: Advice, label: int, loss: float) -> None:
        self.expert_mistakes = count_mistakes(self.expert_mistakes, advice, label)
        self.best_expert_mistakes = min(self.expert_mistakes)
        self.mistakes += loss
        self.rounds_played += 1
        if type(self._player).update is Learner.update:  # its state is that same count
            self._state = self.expert_mistakes
            return
        try:
            self._state = self._player.update(self._state, advice, label)
        except OlgameError as error:
            raise error.at(f"round {self.rounds_played}") from error.__cause__


class _Trail(NamedTuple):
    """The rounds so far, newest first. Games share its tail, so a move costs no copying."""

    last: Round
    before: "_Trail | None"


class Game(Standing):
    """
    >>> from olgame.core.learners import make_learner
    >>> from olgame.core.panels import Table
    >>> puzzle = Puzzle(make_learner("wm"), Table(["1110", "1001", "1000", "0101"]))
    >>> game = Game(puzzle).play(1, 1, 0, 0)
    >>> game.mistakes, game.expert_mistakes
    (2, (1, 2, 1, 2))
    """

    def __init__(self, puzzle: Puzzle) -> None:
        super().__init__(puzzle.player, puzzle.panel.size)
        self.puzzle, self._peek = puzzle, puzzle.peek
        self._trail: _Trail | None = None

    @property
    def score(self) -> float:
        return self.regret if self.puzzle.score == "regret" else self.mistakes

    @property
    def over(self) -> bool:
        return self.rounds_played == self.puzzle.rounds

    @property
    def last_round(self) -> Round | None:
        return self._trail.last if self._trail else None

    @property
    def rounds(self) -> list[Round]:
        rounds, trail = [], self._trail
        while trail:
            rounds.append(trail.last)
            trail = trail.before
        return rounds[::-1]

    @property
    def moves(self) -> list[str]:
        return [played.move for played in self.rounds]

    def play(self, *moves: str | int) -> "Game":
        """The game after these moves. This one is unchanged."""
        game = self
        for move in moves:
            game = game._after(game._read(str(move)))
        return game

    def _read(self, text: str) -> Move:
        try:
            if self.over:
                raise IllegalMove(f"the game ends after {plural(self.puzzle.rounds, 'round')}")
            return self.puzzle.panel.read_move(text, self.rounds_played)
        except OlgameError as error:
            raise error.at(f"round {self.rounds_played + 1}") from None

    def _after(self, move: Move) -> "Game":
        p_one = self.p_one(move.advice)  # fixed before the label is used
        prediction = prediction_of(self, p_one)
        loss = abs(move.label - (prediction if self.puzzle.peek else p_one))
        game = object.__new__(Game)
        game.__dict__ = self.__dict__.copy()  # copy.copy would double the cost of a move
        game._learn(move.advice, move.label, loss)
        budget = self.puzzle.budget
        if budget is not None and game.best_expert_mistakes > budget:
            raise IllegalMove(
                f"round {game.rounds_played}: label {move.label} is illegal: {over_budget(budget)}"
            )
        played = Round(move.text, move.advice, p_one, prediction, move.label, loss)
        game._trail = _Trail(played, self._trail)
        return game

    def __repr__(self) -> str:
        return f"<Game after {plural(self.rounds_played, 'round')}, score {self.score:g}>"


def prediction_of(game: Game, p_one: float) -> int:
    """What the learner really says next, once this round's coin is tossed."""
    if game.puzzle.player.randomized:
        return int(game.puzzle.coins[game.rounds_played] < p_one)
    return int(p_one)


def over_budget(budget: int) -> str:
    if budget == 0:
        return "it would leave no perfect expert (the budget is 0)"
    return f"every expert would be past the budget of {plural(budget, 'mistake')}"


def learner_state(standing: Standing) -> State:
    """The learner's own state, which the solver needs and the public API leaves out."""
    return standing._state


def after_each(game: Game, moves: Iterable[str | int]) -> Iterator[Game]:
    for move in moves:
        game = game.play(move)
        yield game


def best_prefix(games: Iterable[Game]) -> Game:
    """The earliest of these games with the top score. Regret can fall, so it may not be last."""
    return max(games, key=lambda game: round(game.score, 9))
