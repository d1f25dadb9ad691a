"""`handrail eval`: measure the agent on labelled messages."""

from importlib import import_module

import click

MEASURES = {
    "intents": "eval_readings:intents_command",
    "openings": "eval_openings:openings_command",
    "read-backs": "eval_readings:read_backs_command",
    "anything-else": "eval_readings:anything_else_command",
    "dates": "eval_readings:dates_command",
    "articles": "eval_articles:articles_command",
    "orders": "eval_orders:orders_command",
}
"""Each is a module here, and a command in it."""


@click.group("eval")
def command() -> None:
    """Measure how well the agent reads labelled messages.

    A file is JSON Lines, or CSV with a header. The cases go through the same reader, gates and
    decisions as a live chat. Each figure comes with its count and 95% Wilson interval.
    """


for _name, _place in MEASURES.items():
    _module, _command = _place.split(":")
    command.add_command(getattr(import_module(f"handrail.cli.{_module}"), _command), _name)
