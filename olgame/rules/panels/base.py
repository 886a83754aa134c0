"""What every panel can be asked."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, ClassVar, NamedTuple

from olgame.common import limits
from olgame.common.errors import MalformedMove, OlgameError, quoted
from olgame.common.words import listed, plural, printable
from olgame.rules.advice import UNDECIDED, Advice, Mistakes, write_advice

MOST_NAMED = 6  # more experts than this are counted, and not named
_WIDEST_MARK = 4
_SAYS = re.compile(r"\b(says?|said|predicts?) ([01])\b(?![/.]\d)")


def _width(word: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in word)


def plain_label(word: str) -> str:
    return word.strip().casefold().replace("−", "-")


def clash_with_digits(labels: Sequence[str]) -> bool:
    """With the labels 1 and 2, a move "1" would seem to be the first, but it is the second."""
    return labels[0].strip() == "1" or labels[1].strip() == "0"


class Offer(NamedTuple):
    """Advice that the adversary can put to the learner."""

    name: str  # what a move has before its colon; "" where there is no choice
    advice: Advice
    row: int | None = None  # counted from 0, if the panel lists it

    def labelled(self, label: int | str) -> str:
        return f"{self.name}:{label}" if self.name else str(label)


class Move(NamedTuple):
    offer: Offer
    label: int

    def __str__(self) -> str:
        return self.offer.labelled(self.label)


class Panel:
    kind: ClassVar[str]
    choice: ClassVar[str]  # what the adversary picks besides the label, if anything
    description: ClassVar[str]
    rows: tuple[Advice, ...] = ()  # the advice that is written down before play
    masks: tuple[int, ...] = ()  # the rows that may be asked in any round, as sets of bits
    instances: tuple[str, ...] = ()  # the names of those rows
    feature_names: tuple[str, ...] = ()  # if its instances have features
    boolean = False  # is each of those features on or off?
    member = ""  # what one of its hypotheses is called, if its instances have features
    most_rounds: int | None = None
    timeless = True  # is the same advice on offer in every round?
    digits = False  # do its labels only name 0 and 1, which are still what it shows?
    symmetric = False  # may any two experts swap places without changing what is on offer?

    def __init__(self, experts: int | Sequence[str], labels: Sequence[str] = ("0", "1")) -> None:
        self.size = experts if isinstance(experts, int) else len(experts)
        limits.check_panel(self.size, 0, "rows")
        self.named = not isinstance(experts, int)
        self.experts = (
            tuple(f"E{i + 1}" for i in range(experts)) if isinstance(experts, int) else (*experts,)
        )
        self.labels = tuple(labels)
        if len(self.labels) != 2 or self.labels[0].casefold() == self.labels[1].casefold():
            raise OlgameError("labels: give two different words, the first for 0, the second for 1")

    # What is on offer, after `played` rounds.

    def listed(self, played: int) -> range | None:
        """The rows on offer, or None if any advice at all may be given."""
        raise NotImplementedError

    def offer(self, choice: Any) -> Offer:
        """By its row's number if the panel lists rows, and otherwise by the advice itself."""
        raise NotImplementedError

    def offers(self, played: int) -> Iterator[Offer]:
        return map(self.offer, self.listed(played) or ())

    def forced(self, played: int) -> Offer | None:
        """The offer, if the adversary has no say in it."""
        return None

    def obvious_offers(self, played: int, weights: Sequence[float]) -> Iterator[Offer]:
        """The offers that someone might try without thinking."""
        return self.offers(played)

    def random_offer(self, played: int, generator: Random) -> Offer:
        raise NotImplementedError

    # How a move is written and read.

    @property
    def offer_form(self) -> str:
        """What comes before a move's colon, where the adversary has a choice."""
        return ""

    @property
    def move_form(self) -> str:
        raise NotImplementedError

    def read_offer(self, name: str, played: int) -> Offer | None:
        raise NotImplementedError

    def read_move(self, text: str, played: int) -> Move:
        name, _, word = text.rpartition(":")
        label = self.label_of(word)
        offer = None if label is None else self.read_offer(name.strip(), played)
        if offer is None or label is None:
            raise MalformedMove(f"{quoted(text)} is not a move: give {self.move_form}")
        return Move(offer, label)

    def label_of(self, word: str) -> int | None:
        """The digits come first, because saved games use them."""
        words, word = ["0", "1", *map(plain_label, self.labels)], plain_label(word)
        return words.index(word) % 2 if word in words else None

    def split_moves(self, text: str) -> tuple[str, ...]:
        """Spaces, commas and semicolons part moves, except inside one of the panel's own names."""
        return tuple(self._one_move.findall(text.lstrip("\ufeff")))

    def own_names(self) -> Sequence[str]:
        return self.labels

    @cached_property
    def _one_move(self) -> re.Pattern[str]:
        # "1 0" stays two moves, even if something has that name.
        names = [name for name in self.own_names() if re.search(r"[\s,;]", name)]
        names = [name for name in names if not re.fullmatch(r"[\d\s,;:]*", name)]
        whole = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True))
        return re.compile(rf"(?:{whole}[^\s,;])+", re.IGNORECASE)

    # How it is spoken of and stored.

    @property
    def shape(self) -> str:
        """What it is best drawn as."""
        return self.kind

    @property
    def in_brief(self) -> str:
        return plural(self.size, "expert")

    @property
    def shows_labels(self) -> bool:
        """In place of 0 and 1."""
        return not (self.digits or self.labels == ("0", "1") or clash_with_digits(self.labels))

    @property
    def words(self) -> Sequence[str]:
        """What stands for 0 and for 1 in a sentence or a table."""
        return self.labels if self.shows_labels else ("0", "1")

    @cached_property
    def marks(self) -> Sequence[str]:
        """The same, short enough for a cell of a board."""
        if max(map(_width, self.words)) <= _WIDEST_MARK:
            return list(map(printable, self.words))
        starts = ([printable(word[:size]) for word in self.words] for size in (1, 2, 3))
        fitting = (pair for pair in starts if pair[0] != pair[1] and pair[0].isascii())
        return next(fitting, ["0", "1"])

    def said(self, prediction: float, short: bool = False) -> str:
        """A prediction of 0 or 1, or a tie that counts as wrong."""
        if prediction is UNDECIDED:
            return "=" if short else "tie"
        return (self.marks if short else self.words)[int(prediction)]

    def key_name(self, label: int) -> str:
        """The key that chooses it, with any word for it."""
        word = self.labels[label]
        return word if word == str(label) else f"{label} ({word})"

    def label_name(self, label: int) -> str:
        return self.words[label] if self.shows_labels else self.key_name(label)

    def written(self, advice: Advice) -> str:
        if not self.shows_labels:
            return write_advice(advice)
        return " ".join(["?" if said is None else self.marks[said] for said in advice])

    def in_full(self, move: str) -> str:
        """A saved move with its label in this panel's words, which can be typed too."""
        name, colon, label = move.rpartition(":")
        return name + colon + (self.words[int(label)] if label in ("0", "1") else label)

    def in_its_words(self, text: str) -> str:
        """One of olgame's own sentences, with this panel's words for 0 and 1.

        >>> Panel(2, labels=("no", "yes")).in_its_words("A tie says 1, and costs 1.")
        'A tie says yes, and costs 1.'
        """
        text = text.replace("0 or 1", "\0")
        text = _SAYS.sub(lambda found: f"{found[1]} {self.words[int(found[2])]}", text)
        return text.replace("\0", " or ".join(self.words))

    def name_experts(self, experts: Sequence[int]) -> str:
        if len(experts) > MOST_NAMED:
            return plural(len(experts), "expert")
        return listed([self._in_a_sentence(self.experts[each]) for each in experts], MOST_NAMED)

    def _in_a_sentence(self, name: str) -> str:
        return name

    def offer_name(self, offer: Offer) -> str:
        return self.written(offer.advice)

    def describe(self, move: Move, mistakes: Mistakes) -> str:
        """The move as an instruction, such as "label 0". `mistakes` are the experts' before it."""
        return f"label {self.label_name(move.label)}"

    def keys(self) -> dict[str, Any]:
        """Its [panel] section. Keys that are None are left out of the file."""
        labels = None if self.labels == ("0", "1") else self.labels
        return {
            "kind": self.kind,
            **self.own_keys(),
            "labels": labels,
            "digits": self.digits or None,
        }

    def own_keys(self) -> dict[str, Any]:
        return {"experts": self.experts if self.named else self.size}
