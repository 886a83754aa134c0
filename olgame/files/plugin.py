"""A user's own learner, from FILE.py:CLASS. Only the command line leads here, never a file."""

import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from olgame.core.errors import LearnerError, OlgameError, located, unknown
from olgame.core.learners.base import Learner
from olgame.core.learners.custom import describe_fault

_MODULE = "olgame_user_learner"


def names_code(name: str) -> bool:
    return ":" in name or name.lower().endswith(".py")


def load_learner(spec: str) -> Learner:
    file, _, class_name = spec.rpartition(":")
    if not file or not class_name.isidentifier():
        raise OlgameError(f"{spec}: name your learner as FILE.py:CLASS")
    path, module = Path(file).resolve(), load_module(file)
    classes = {name: value for name, value in vars(module).items() if isinstance(value, type)}
    if class_name not in classes:
        raise unknown("class", class_name, classes.keys() - {"Learner"} or ["none"]).at(file)
    learner = _guarded(path, classes[class_name])
    if not isinstance(learner, Learner):
        raise OlgameError(f"{file}: {class_name} must be a subclass of olgame.Learner")
    return learner


def load_module(file: str) -> ModuleType:
    path = Path(file).resolve()
    with located(file):
        source = path.read_bytes()
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(path)
    sys.path.append(str(path.parent))  # so that it can import the files beside it
    _guarded(path, lambda: exec(compile(source, path, "exec"), vars(module)))
    return module


def loaded_file() -> str | None:
    """The user's file, which another process must load before it can unpickle their learner."""
    return getattr(sys.modules.get(_MODULE), "__file__", None)


def _guarded(path: Path, action: Callable[[], object]) -> object:
    try:
        return action()
    except (Exception, SystemExit) as error:
        raise LearnerError(describe_fault(error, str(path))) from error
