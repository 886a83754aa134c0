"""Numbers and users' text, as every front end shows them."""

import re
from collections.abc import Sequence

# Control characters, and the marks that reverse the direction of what follows them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """One line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "?", str(text))


def number(value: float, places: int = 2) -> str:
    """A whole number without decimals, and any other with `places` of them."""
    return str(round(value)) if abs(value - round(value)) < 1e-9 else f"{value:.{places}f}"


def rounded(value: float, places: int = 6) -> float:
    """For files, where a whole number should not be written as 5.0."""
    value = round(value, places)
    return int(value) if value == int(value) else value


def plural(count: float, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str], most: int = 3) -> str:
    """
    >>> listed(["Ada", "Bo", "Cy"]), listed(["Ada", "Bo", "Cy", "Di"])
    ('Ada, Bo and Cy', '4 experts')
    """
    if len(names) > most:
        return f"{len(names):,} experts"
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
