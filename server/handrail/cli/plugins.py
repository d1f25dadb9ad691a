"""`handrail plugins`"""

import click

from handrail.desk.plugins import installed, load_plugin
from handrail.service.problems import DefinitionError, Problem


@click.command("plugins")
def command() -> None:
    """List the installed plugins.

    A plugin does nothing until a store names it. The exit code is 1 if one is broken.
    """
    rows = [("NAME", "OFFERS", "PACKAGE", "SUMMARY")]
    problems: list[Problem] = []
    for name, (entry_point, *_) in installed().items():
        package = f"{entry_point.dist.name} {entry_point.dist.version}" if entry_point.dist else ""
        try:
            plugin = load_plugin(name)
        except DefinitionError as error:
            problems += error.problems
            rows.append((name, "broken", package, ""))
        else:
            rows.append((name, ", ".join(plugin.offers), package, plugin.summary))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    if problems:
        raise DefinitionError(problems)
