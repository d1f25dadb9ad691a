"""Prints what a store.toml would do differently from the version that it replaces."""

from functools import partial
from pathlib import Path

import click

from handrail.cli.database import with_database
from handrail.desk.stores import Store, load_store
from handrail.desk.versions.building import build
from handrail.desk.versions.replay import Replay, version_to_compare
from handrail.dialogue.questions import ReaderError
from handrail.service.problems import DefinitionError
from handrail.storage.database import Database, has_database


def print_replay(store: Store, data: Path, agent: str, environment: str) -> None:
    if not has_database(data):
        return
    try:
        replay = with_database(data, lambda db: _replay(db, store, data, agent, environment))
    except (DefinitionError, ReaderError) as error:
        # Publishing is how a version that cannot start is mended, so this must not stop it.
        click.echo(f"Nothing could be replayed.\n{error}", err=True)
        return
    if replay is None:
        return
    click.echo("\n".join([replay.summary, *replay.notes]))
    for chat in replay.turned:
        turning = chat.turning
        assert turning
        click.echo(f"\n{chat.title}, at message {turning.message}: {turning.said!r}")
        for label, answer in (("live: ", turning.before), ("draft:", turning.after)):
            click.echo(f"  {label} {_plain('; '.join(answer.does))}")
    for (old, new), count in replay.rewordings:
        click.echo(f"\nReworded in {count}:\n  live:  {_plain(old)}\n  draft: {_plain(new)}")


def _plain(text: str) -> str:
    """A customer's words must not reach the terminal as control codes."""
    return "".join(char if char.isprintable() else " " for char in text)


async def _replay(
    db: Database, store: Store, data: Path, agent: str, environment: str
) -> Replay | None:
    find = partial(version_to_compare, store=store.id, name=agent, environment=environment)
    if (version := await db.read(find)) is None:
        return None
    # With the server's data, so that a hosted reader counts against the same daily cap.
    draft = load_store(store.folder, data)
    draft.prepare_reader()
    replay = Replay()
    await replay.run(db, build(draft, version.text, data), draft, version.agent)
    return replay
