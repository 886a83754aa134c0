"""Seeded mutations of each kind of file. benchmarks/stress.py runs it at length."""

import io
import random
import re
import zipfile
from collections import Counter
from pathlib import Path

from click.testing import CliRunner

from olgame.cli.main import olgame
from tests.support import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
TOKENS = [
    *(b"", b"0", b"-1", b"1e999", b"nan", b"inf", b"9" * 30, b"9" * 400, b"0.5", b"true", b"[]"),
    *(
        b"[[]]",
        b"{}",
        b'""',
        b'"1/0"',
        b'"',
        b"\xff",
        b"\0",
        b"\n",
        b",",
        b";",
        b":",
        b"1979-05-27",
    ),
    *(b"[1]", b'["x"]', b'"\\u001b"', b"{a=1}", "٣".encode(), b"%", b"../", b"0x" + b"f" * 5000),
]


def mutate(data, generator):
    for _ in range(generator.choice([1, 1, 2, 4])):
        pattern = generator.choice([rb'"[^"\n]*"|[\w.]+', rb"(?<== ).*", rb".*\n", rb"(?s)."])
        if found := list(re.finditer(pattern, data)):
            victim, donor = generator.choice(found), generator.choice(found)
            new = generator.choice([generator.choice(TOKENS), donor[0], victim[0] * 2])
            data = data[: victim.start()] + new + data[victim.end() :]
    return data


def _zip_of(folder):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(folder.rglob("*.toml")):
            entry = zipfile.ZipInfo(path.relative_to(folder).as_posix())
            archive.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _read(pattern):
    return [path.read_bytes() for path in sorted(FIXTURES.glob(pattern))]


_GRADE = ["grade", str(FIXTURES / "pack"), "--out", "out.csv"]
READERS = {
    "puzzles": ("f.toml", _read("scenario-*.toml"), ["replay", "f.toml", "--json"]),
    "moves": (
        "-",
        [b"4:1 2:0 3:1", b"1:0,7:1"],
        ["replay", str(FIXTURES / "scenario-class.toml"), "--moves", "-"],
    ),
    "packs": ("f.zip", [_zip_of(FIXTURES / "pack")], ["list", "f.zip"]),
    "hand-ins": ("f.toml", _read("hand-in.toml"), [*_GRADE, "f.toml"]),
    "rosters": (
        "f.csv",
        _read("roster.csv"),
        [*_GRADE, str(FIXTURES / "hand-in.toml"), "--roster", "f.csv"],
    ),
    "data": ("f.csv", _read("data.csv"), ["run", "f.csv", "--label", "rain", "--threshold", "50"]),
}


def fuzz(reader, count):
    """Counts the exit codes. Anything but a result or a refusal is raised."""
    name, samples, command = READERS[reader]
    generator, codes = random.Random(reader), Counter()
    for _ in range(count):
        data = mutate(generator.choice(samples), generator)
        Path(name).write_bytes(data)
        result = CliRunner().invoke(olgame, command, data, catch_exceptions=False)
        assert result.exit_code == 0 or result.stderr.startswith("olgame: "), data
        codes[result.exit_code] += 1
    return codes
