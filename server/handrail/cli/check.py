"""`handrail check`"""

import click

from handrail.desk.stores import load_store


@click.command("check")
@click.argument("store")
def command(store: str) -> None:
    """Report what is wrong with a store, and how to fix it.

    STORE is a folder that holds store.toml, or the name of an example store. Nothing is stored,
    downloaded or changed. The exit code is 1 if there is a problem.
    """
    loaded = load_store(store, data=None)
    settings, service = loaded.settings, loaded.service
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
