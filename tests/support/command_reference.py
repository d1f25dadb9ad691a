"""Writes docs/commands.md from the commands themselves. `make docs` runs it."""

from pathlib import Path

import click

from handrail.cli import main

PAGE = Path(__file__).parents[2] / "docs" / "commands.md"
HEAD = """\
# Commands

This page is the `--help` of each command; `make docs` writes it. In a checkout the command is
`.venv/bin/handrail`. An error is one message on standard error, with exit code 1, or 2 for a
mistake in the arguments.
"""


def sections(command, name, parent=None):
    context = command.make_context(name, [], parent, resilient_parsing=True, terminal_width=96)
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from sections(command.get_command(context, child), child, context)


def reference():
    return "\n".join([HEAD, *sections(main, "handrail")])


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8")
