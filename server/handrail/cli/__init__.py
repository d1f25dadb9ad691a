"""The `handrail` command. Each subcommand is a module here, imported only when it is used."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from handrail.desk.refusals import Refused
from handrail.dialogue.questions import ReaderError
from handrail.service.hooks import SetupError
from handrail.service.problems import DefinitionError


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _modules() if self.get_command(ctx, name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _modules():
            return None
        module = import_module(f"{__name__}.{cmd_name.replace('-', '_')}")
        return getattr(module, "command", None)

    def invoke(self, ctx: click.Context) -> Any:
        # Nearly all that a start makes lasts, and what a turn makes goes by reference count.
        gc.set_threshold(20_000)
        with plain_errors():
            return super().invoke(ctx)


@contextmanager
def plain_errors() -> Iterator[None]:
    """What the user can mend becomes a message, with no traceback."""
    try:
        yield
    except (click.ClickException, click.exceptions.Exit):
        raise
    except DefinitionError as error:
        count = len(error.problems)
        heading = f"{count} problems:\n" if count > 1 else ""
        raise click.ClickException(f"{heading}{error}") from error
    except (ReaderError, SetupError, Refused) as error:
        raise click.ClickException(str(error)) from error
    except _storage_error() as error:
        raise click.ClickException(str(error)) from error


def _storage_error() -> type[Exception]:
    # Imported late, so that a command that stores nothing does not wait for SQLAlchemy to load.
    from handrail.storage.database import StorageError

    return StorageError


def _modules() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in iter_modules(__path__))


@click.group("handrail", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="handrail")
def main() -> None:
    """A self-hosted support desk for online shops."""
