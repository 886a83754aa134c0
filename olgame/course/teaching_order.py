"""The campaign introduces keys and panels a few at a time. Every key works from the start."""

from olgame.storage.pack import Pack

# By exercise: the actions and panels that are first shown there, and what is said of them.
_ARRIVALS = {
    "1.2": (("end",), "New key: e ends the game early."),
    "1.3": (("review", "redo"), "New key: v reviews your moves."),
    "1.4": (("watch", "lesson"), "New key: w shows a game that reaches par."),
    "1.5": (("quiz", "study"), "New key: z hides the vote, as a quiz."),
    "1.6": (("save",), "New key: s saves your game as a file."),
    "2.2": (("proof",), "Press p to see why the bound holds."),
    "2.7": (("tree",), "New key: d is a big hint. It draws the best clues to ask."),
    "3.6": (("rematch",), "New key: m tries other learners."),
    "8.5": (("count",), ""),
}


def untaught(pack: Pack, index: int) -> frozenset[str]:
    if not (pack.built_in and pack.is_whole):
        return frozenset()
    later = (entry.number for entry in pack.entries[index + 1 :])
    return frozenset(name for each in later if each in _ARRIVALS for name in _ARRIVALS[each][0])


def introduction(pack: Pack, index: int) -> str:
    number = pack.entries[index].number
    return _ARRIVALS[number][1] if pack.built_in and number in _ARRIVALS else ""
