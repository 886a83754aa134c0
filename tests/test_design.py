import ast
import subprocess
import sys

import pytest

import olgame
from tests.support import ROOT

RANKS = {"core": 0, "files": 1, "solver": 1, "workshop": 2, "tui": 3, "cli": 4}


@pytest.mark.parametrize("package", RANKS)
def test_imports_point_one_way(package):
    for path in (ROOT / "olgame" / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            names = [node.module] if isinstance(node, ast.ImportFrom) else []
            names += [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in names:
                if name.partition(".")[0] == "olgame":
                    other = name.split(".")[1]
                    assert other == package or RANKS[other] < RANKS[package], path


def loaded_after(code):
    script = f"import sys\ntry:\n  {code}\nfinally:\n  print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, input=b"", check=True
    )
    return done.stderr.decode().split()


@pytest.mark.parametrize(
    "command", ["replay 3.3", "solve 3.3", "list", "play 3.3 --plain", "run seattle --label rain"]
)
def test_headless_commands_never_load_textual(command):
    modules = loaded_after(f"from olgame.cli.main import olgame; olgame({command.split()})")
    assert "textual" not in modules


def test_the_app_starts_without_numpy():
    assert "numpy" not in loaded_after("import olgame.cli.main, olgame.tui.app")


def test_the_public_api_is_what_was_released():
    assert set(olgame.__all__) == {
        *("Free", "Game", "HypothesisClass", "Learner", "Pool", "Puzzle", "Table"),
        *("IllegalMove", "LearnerError", "MalformedMove", "OlgameError"),
        *("load", "make_learner", "run", "save", "solve"),
    }
