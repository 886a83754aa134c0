"""olgame drill and notebook."""

from pathlib import Path

import click

from olgame.cli import options
from olgame.cli.output import say
from olgame.cli.playing import play_session
from olgame.exercises.topics import TOPICS
from olgame.files.disk import write_whole
from olgame.files.outputs import refuse_to_replace
from olgame.files.pack import load_pack
from olgame.files.progress import Progress
from olgame.play.drill import Drill
from olgame.play.host import this_computer
from olgame.play.notebook import markdown
from olgame.play.notebook import notebook as notebook_page


@click.command(epilog=options.examples("olgame drill", "olgame drill --topic wm --seed 1 --plain"))
@click.option("--topic", type=click.Choice(list(TOPICS), case_sensitive=False), help="Just one.")
@click.option("--seed", type=int, help="The same seed and answers give the same questions.")
@click.option("--plain", is_flag=True, help="Line by line, from a person or a pipe.")
def drill(topic: str | None, seed: int | None, plain: bool) -> None:
    """Answer generated questions without end.

    The kinds that you get wrong come back more often.
    """
    play_session(Drill(this_computer(), topic, seed).deal(), plain)


@click.command(epilog=options.examples("olgame notebook --out notebook.md"))
@click.option("--out", type=options.PATH, help="A new file. The default is to print it.")
def notebook(out: Path | None) -> None:
    """Write what you have earned in the campaign as Markdown, to revise from."""
    refuse_to_replace(out)
    host = this_computer()
    text = markdown(notebook_page(host, Progress(host.home, load_pack())))
    if out:
        write_whole(out, text)
    say(*([f"Wrote {out}."] if out else text.splitlines()))
