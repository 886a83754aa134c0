"""Records what release 1.0 promised. It was run once, with commit 6649c78 installed:

python -P tests/release_1_0/record.py
"""

import inspect
import json
import os
import shlex
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from click.testing import CliRunner

import olgame
from olgame.cli.main import olgame as commands

HERE = Path(__file__).resolve().parent
FIXTURES = HERE.parent / "fixtures"
EXAMPLES = HERE.parents[1] / "docs" / "examples"

# Each makes a stored file. The second item is standard input.
MAKING = [
    ("new --learner halving --seed 3 --variants 3 --out generated.toml", ""),
    ("pack week-9.zip 3.3 2.2 4.1 generated.toml --marks 10 --no-hints", ""),
    ("play 3.3 --plain", "0 0 0 1 1 1"),
    ("play 2.2 --plain", "4:0"),
    ("play 4.1 --plain", "01:0 01:1"),
    ("play 6.2 --plain", "0 1 0"),
    ("play week-9.zip --student S1 --plain", "1 0 0 0 1 1 1\n2 4:0 q"),
    ("play no-id --student s2 --plain", "1 0 0 q"),
    ("play 3.3 --beta 3/4 --plain", "0 0\ns saved.toml"),
    ("hand-in week-9.zip --student S1 --out s1.handin.toml", ""),
    ("attack buggy.py:Halver --out custom.toml", ""),
    ("run seattle --label rain --rounds 100-111 --save-puzzle april.toml", ""),
]
ASKING = [
    *("list --json", "list week-9.zip --student s1 --json", "list no-id --student s2 --json"),
    *("list homework --json", "list workshop --json", "list nowhere --json"),
    "replay saved.toml april.toml generated.toml home/games/plan-the-survivor.toml --json",
    "replay 6.7 --moves '0 1 0' --json",
    "replay 7.1 --moves '0 1 0' --json",
    "replay 2.8 --moves '1:1 4:0' --json",
    "replay 4.3 --moves '0011:0 0111:1' --json",
    "replay 3.3 --moves '0 0 1' --learner leader --json",
    "replay 3.3 --moves '0 0 1' --learner hedge --eta 1/2 --json",
    "replay 3.3 --moves '0 0 1' --learner rwm --epsilon 0.1 --json",
    "replay 1.3 --moves '0 1' --json",
    "replay week-9.zip --student s1 --json",
    "replay custom.toml --json",
    "replay custom.toml --learner buggy.py:Halver --json",
    "replay unmet.toml --json",
    "replay unmet.toml gone.toml --json",
    *("solve 3.3 2.6 4.5 6.2 survivor --json", "solve 3.3 --learner sound.py:Thirds --json"),
    *("solve judge --json", "solve", "play 3.3"),
    "review 3.3 --moves '0 0 1' --json",
    *("check week-9.zip 2.4 6.5 7.3 --json", "check unmet.toml --json"),
    "new --learner rwm --difficulty easy --seed 2 --json",
    "hand-in week-9.zip --student S1 --out again.toml --json",
    "grade week-9.zip s1.handin.toml --out grades.csv --json",
    "run seattle --label rain --learner wm,rwm --learner hedge --beta 9/10 --json",
    "run seattle --label snow --json",
    "attack sound.py:Thirds --experts 2 --rounds 3 --json",
    "attack buggy.py:Halver --out broken.toml --json",
    "reset week-9.zip --student s1 --yes",
    "list week-9.zip --student s1 --json",
]


def signature(thing):
    parameters = inspect.signature(thing).parameters.values()
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in parameters
    ]


def api():
    things = {name: getattr(olgame, name) for name in olgame.__all__}
    for method in ("start", "predict", "update", "weights", "claim"):
        things[f"Learner.{method}"] = getattr(olgame.Learner, method)
    things |= {"Game.play": olgame.Game.play, "Game.p_one": olgame.Game.p_one}
    errors = [name for name in things if name.endswith(("Error", "Move"))]
    return {name: [] if name in errors else signature(thing) for name, thing in things.items()}


def flags():
    return {
        name: sorted(flag for p in command.params for flag in p.opts if flag.startswith("-"))
        for name, command in (
            (name, commands.get_command(None, name)) for name in commands.list_commands(None)
        )
    }


def invoke(command, stdin=""):
    return CliRunner().invoke(commands, shlex.split(command), stdin, catch_exceptions=False)


def answer(command):
    result = invoke(command)
    records = [json.loads(line) for line in result.stdout.splitlines() if "--json" in command]
    for record in records:
        record["file"] = record["file"] and Path(record["file"]).name
        if record.get("error"):
            record["error"] = "a message"  # it may hold a path
    return {"command": command, "code": result.exit_code, "records": records}


def unpack(folder):
    """The stored files, and the learners that some commands name."""
    shutil.copytree(HERE / "stored", folder, dirs_exist_ok=True)
    for name in ("buggy.py", "sound.py"):
        shutil.copy(EXAMPLES / name, folder)


def main():
    os.environ["OLGAME_HOME"] = "home"
    (HERE / "stored" / "no-id").mkdir(parents=True)
    with chdir(HERE / "stored"):
        shutil.copy(FIXTURES / "pack" / "1.toml", "no-id")
        shutil.copy(EXAMPLES / "buggy.py", ".")
        for command, stdin in MAKING:
            assert invoke(command, stdin).exit_code < 2, command
        Path("buggy.py").unlink()
        played = Path("saved.toml").read_text().partition("[expect]")[0]
        Path("unmet.toml").write_text(f"{played}[expect]\nmistakes = 9\n")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        unpack(folder)
        answers = "".join(json.dumps(answer(command)) + "\n" for command in ASKING)
        shutil.copy("grades.csv", HERE / "grades.csv")
    (HERE / "answers.jsonl").write_text(answers)
    lines = [
        f"  {json.dumps(k)}: {json.dumps(v)}" for k, v in {"api": api(), "flags": flags()}.items()
    ]
    (HERE / "names.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
