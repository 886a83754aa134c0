"""olgame drill and olgame notebook."""

from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.playing import play_session
from olgame.course.endless import Drill
from olgame.course.notebook import markdown
from olgame.course.notebook import notebook as notebook_page
from olgame.exercises.questions.topics import TOPICS
from olgame.files.disk import write_whole
from olgame.play.host import this_computer
from olgame.storage.outputs import refuse_to_replace
from olgame.storage.pack import load_pack
from olgame.storage.progress import Progress
from olgame.ui.plain.pages import say


@options.command("olgame drill", "olgame drill --topic wm --seed 1 --plain")
@click.option(
    "--topic",
    type=click.Choice([*TOPICS, "symbols"], case_sensitive=False),
    help="Ask only about this.",
)
@click.option("--seed", type=int, help="The same seed and answers give the same questions.")
@click.option("--plain", is_flag=True, help="Play line by line, from a person or a pipe.")
def drill(topic: str | None, seed: int | None, plain: bool) -> None:
    """Answer generated questions without end.

    The kinds that you get wrong come back more often.
    """
    play_session(Drill(this_computer(), topic, seed).deal(), plain)


@options.command("olgame notebook --out notebook.md")
@click.option("--out", type=options.PATH, help="A new file. The default is to print it.")
def notebook(out: Path | None) -> None:
    """Write the formula sheet as Markdown, with your own games as its examples."""
    refuse_to_replace(out)
    host = this_computer()
    text = markdown(notebook_page(host, Progress(host.home, load_pack())))
    if out:
        write_whole(out, text)
    say(*([f"Wrote {out}."] if out else text.splitlines()))
