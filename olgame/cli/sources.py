"""The puzzles and moves that a command was given."""

import sys
from collections.abc import Iterator

import click

from olgame.cli.output import Report
from olgame.files.pack import find_puzzle, load_pack, resolve_pack
from olgame.files.puzzle_reader import NO_OVERRIDE, Override, PuzzleFile, split_moves


def each_source(
    names: tuple[str, ...], report: Report, override: Override = NO_OVERRIDE
) -> Iterator[tuple[str, PuzzleFile]]:
    """The puzzles named, with a pack standing for all of its own. Bad files are reported."""
    for name in names:
        found: list[tuple[str, PuzzleFile]] = []
        with report.about(name):
            if resolve_pack(name):
                pack = load_pack(name, override)
                found = [(source.file, source) for source in pack.sources]
                for file, error in pack.bad_files:
                    report.bad(file, error)
            else:
                source, built_in = find_puzzle(name, override)
                found = [(source.file if built_in else name, source)]
        yield from found


def read_moves(text: str) -> tuple[str, ...]:
    return split_moves(sys.stdin.read() if text == "-" else text)


moves_option = click.option(
    "--moves", metavar="MOVES", help="Moves to play in place of the file's; - reads standard input."
)
