"""`handrail check`"""

import json
from collections.abc import Iterator

import click

from handrail.cli.reader_check import check_readers
from handrail.desk.stores import Store, load_store
from handrail.dialogue.questions import can_answer
from handrail.service.problems import Problem
from handrail.service.steps import Choose, walk


@click.command("check")
@click.argument("store")
@click.option("--lines", is_flag=True, help="Print every line that the agent can say, as TOML.")
@click.option(
    "--reader",
    is_flag=True,
    help="Also put sample questions to the store's readers. A hosted one makes one paid request.",
)
def command(store: str, lines: bool, reader: bool) -> None:
    """Report what is wrong with a store, and how to fix it.

    STORE is a folder that holds store.toml, or the name of an example store. Without --reader,
    nothing is stored, downloaded or sent. The exit code is 1 if there is a problem.
    """
    if lines and reader:
        raise click.UsageError("Give --lines or --reader, not both.")
    loaded = load_store(store, data=None)
    settings, service = loaded.settings, loaded.service
    for warning in _warnings(loaded):
        click.echo(f"Warning: {warning}", err=True)
    if lines:
        click.echo("[lines]")
        for name, template in service.lines.items():
            click.echo(f"{_quoted(name)} = {_quoted(template)}")
        return
    click.echo(f"{settings.name}: no problems found.")
    rows = {
        "Plugins": settings.plugins,
        "Reader": [settings.reader],
        "Intents": service.intents,
        "Tools": service.tools,
        "Changes": [name for name, tool in service.tools.items() if tool.changes],
    }
    for heading, names in rows.items():
        click.echo(f"  {heading:<10}{', '.join(names) or 'none'}")
    if reader and not check_readers(loaded):
        raise click.ClickException("A reader failed its check.")


def _warnings(store: Store) -> Iterator[Problem]:
    yield from store.library.folder[1]
    if can_answer(store.reader, "step"):
        return
    for name, intent in store.service.intents.items():
        if any(isinstance(step, Choose) and step.policy for step in walk(intent.procedure)):
            yield Problem(
                f"intent {name!r}",
                f"the {store.settings.reader} reader cannot judge its written policy, "
                "so those chats will go to staff",
                "Decide by rules, or use another reader.",
            )


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
