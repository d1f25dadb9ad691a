"""`handrail check`"""

import json

import click

from handrail.desk.stores import load_store


@click.command("check")
@click.argument("store")
@click.option("--lines", is_flag=True, help="Print every line that the agent can say, as TOML.")
def command(store: str, lines: bool) -> None:
    """Report what is wrong with a store, and how to fix it.

    STORE is a folder that holds store.toml, or the name of an example store. Nothing is stored,
    downloaded or changed. The exit code is 1 if there is a problem.
    """
    loaded = load_store(store, data=None)
    settings, service = loaded.settings, loaded.service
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


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
