import ast
import re
import subprocess
import sys

import pytest

import olgame
from olgame.exercises.questions.exercise import QUESTIONS
from olgame.theorems.proof import BUILT_IN
from tests.support import ROOT

ORDER = [
    *("common", "files", "formulas", "rules", "learners", "search", "theorems", "play"),
    *("exercises", "storage", "course", "lab", "classroom", "ui", "cli"),
]
PACKAGE = ROOT / "olgame"


def sources(*packages):
    for package in packages:
        for path in sorted((PACKAGE / package).rglob("*.py")):
            yield path, ast.parse(path.read_text(encoding="utf-8"))


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            assert not node.level
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def test_the_manual_lists_the_packages_in_that_order():
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)/` \|", manual, re.MULTILINE) == ORDER
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == set(ORDER)


@pytest.mark.parametrize("package", ORDER)
def test_imports_point_one_way(package):
    allowed = ORDER[: ORDER.index(package) + 1]
    for path, tree in sources(package):
        in_the_app = path.relative_to(PACKAGE).parts[:2] in (("ui", "app"), ("ui", "browser"))
        for first, second, *_ in ([*name.split("."), ""] for name in imports(tree)):
            assert first != "olgame" or second in allowed, path
            assert first != "textual" or in_the_app, path


def test_the_rules_touch_no_file_and_a_position_knows_no_learner():
    for path, tree in sources("formulas", "rules", "search"):
        used = {name.removeprefix("olgame.").split(".")[0] for name in imports(tree)}
        assert not used & {"os", "io", "subprocess", "threading", "files"}, path
        if path.name == "position.py" or path.parent.name == "panels":
            assert not [n for n in imports(tree) if re.search("learner|game\\.G|puzzle", n)]


def test_no_code_knows_a_proof_or_a_kind_of_question_by_its_name():
    names = {*BUILT_IN, *QUESTIONS} - {
        "halving",
        "par",
        "loss",
        "value",
        "regret",
        "step",
        "mistakes",
    }
    for path, tree in sources("theorems", "exercises/proof"):
        texts = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
        assert not texts & {*names, "halving"}, path


def test_nobody_asks_a_panel_its_kind():
    asking = re.compile(
        r"isinstance\(.*\b(Table|Pool|Free|HypothesisClass)\b|panel\.(kind|shape) [=!i]"
    )
    for path, tree in sources(*ORDER):
        if any(name.startswith("olgame.rules.panels") for name in imports(tree)):
            assert not asking.search(path.read_text(encoding="utf-8")), path
        assert not re.search(r"panel\.(kind|shape) (==|!=|in) ", path.read_text(encoding="utf-8"))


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
    assert not [name for name in modules if name.startswith(("textual", "olgame.ui.app"))]


def test_the_app_starts_without_numpy():
    assert "numpy" not in loaded_after("import olgame.cli.main, olgame.ui.app.app")


def test_a_game_opens_without_the_other_kinds_of_exercise():
    modules = "olgame.cli.playing, olgame.ui.app.app, olgame.ui.app.screens.play"
    code = f"import {modules}; olgame.load('3.3')"
    folders = {name.split(".")[2] for name in loaded_after(code) if "olgame.exercises." in name}
    assert folders & {"adversary", "learner", "proof", "questions"} == {"adversary"}


def test_the_public_api_stays_small():
    assert set(olgame.__all__) == {
        *("Free", "Game", "HypothesisClass", "Learner", "Pool", "Puzzle", "Table"),
        *("IllegalMove", "LearnerError", "MalformedMove", "OlgameError"),
        *("load", "make_learner", "run", "save", "simulate", "solve"),
    }
