"""`handrail test`: run a store's scripted conversations."""

import asyncio

import click

from handrail.desk.rehearsal import rehearse
from handrail.desk.scripts.reading import read_scripts
from handrail.desk.stores import load_store
from handrail.measuring.playing import play


@click.command("test")
@click.argument("store")
@click.option("--only", default="", metavar="WORDS", help="Run the chats with this in their title.")
@click.option("--transcripts", is_flag=True, help="Print the chats that pass, too.")
def command(store: str, only: str, transcripts: bool) -> None:
    """Run the scripted conversations in STORE/tests/*.txt.

    Each is a rehearsal with the store's own reader, on a fresh copy of the sandbox shop. The exit
    code is 1 if one fails, if a script has a problem, or if there are none.
    """
    loaded = load_store(store, data=None)
    scripts = read_scripts(loaded.folder, loaded.service)
    scripts = [script for script in scripts if only.casefold() in script.title.casefold()]
    if not scripts:
        raise click.ClickException(f"No chat has {only!r} in its title.")
    loaded.prepare_reader()
    failed = 0
    with asyncio.Runner() as runner:
        for script in scripts:
            played = runner.run(play(script, rehearse(loaded.folder, loaded.reader)))
            failed += bool(played.failures)
            verdict, colour = ("FAIL", "red") if played.failures else ("ok  ", "green")
            click.echo(f"{click.style(verdict, fg=colour)}  {script.title}")
            if played.failures or transcripts:
                failures = [click.style(failure, fg="red") for failure in played.failures]
                lines = [*played.transcript, *failures]
                click.echo("".join(f"\n      {line}" for line in lines) + "\n")
    click.echo(f"\n{len(scripts) - failed} passed, {failed} failed.")
    if failed:
        raise SystemExit(1)
