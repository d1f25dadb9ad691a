"""Publishes versions and points environments at them. Each function is one transaction's work."""

from typing import get_args

from sqlmodel import Session, col, func, select

from handrail.desk.refusals import Refused
from handrail.desk.stores import MAIN
from handrail.desk.trail import COMMAND_LINE, Actor, record
from handrail.dialogue.desk_events.versions import Environment
from handrail.storage.tables import now
from handrail.storage.versions import Agent, Version

ENVIRONMENTS: tuple[Environment, ...] = get_args(Environment)
NOTE_LIMIT = 500


def name_of(by: Actor) -> str:
    return by if isinstance(by, str) else by.name


def agent_of(session: Session, store: str, name: str = MAIN) -> Agent:
    if (agent := session.get(Agent, (store, name), with_for_update=True)) is None:
        raise Refused(f"{store} has no agent {name!r} here. Check --data, or publish it first.")
    return agent


def versions_of(session: Session, store: str, agent: str) -> list[Version]:
    query = select(Version).filter_by(store=store, agent=agent).order_by(col(Version.number))
    return list(session.exec(query))


def publish(
    session: Session,
    agent: Agent,
    text: str,
    note: str,
    by: Actor,
    environment: Environment,
    *,
    from_file: bool = False,
) -> Version:
    """The caller has built `text`, and so knows that it is valid."""
    if not 0 < len(note := " ".join(note.split())) <= NOTE_LIMIT:
        raise Refused(f"Say what changed, in a note of up to {NOTE_LIMIT} characters.")
    last = session.exec(select(func.max(Version.number)).where(Version.store == agent.store)).one()
    version = Version(
        store=agent.store,
        number=(last or 0) + 1,
        agent=agent.name,
        text=text,
        note=note,
        author=name_of(by),
        from_file=from_file,
    )
    session.add(version)
    _point(session, agent, version, by, environment, "Published a version")
    return version


def publish_file(
    session: Session, store: str, text: str, note: str, environment: Environment, name: str = MAIN
) -> Version:
    first = name == MAIN and session.get(Agent, (store, MAIN)) is None
    if first:
        session.add(Agent(store=store, name=MAIN, draft=text, changed_by=name_of(COMMAND_LINE)))
    agent = agent_of(session, store, name)
    return publish(session, agent, text, note, COMMAND_LINE, environment, from_file=True)


def roll_back(
    session: Session, agent: Agent, number: int, by: Actor, environment: Environment
) -> Version:
    version = session.get(Version, (agent.store, number)) if 0 < number < 2**31 else None
    if version is None or version.agent != agent.name:
        raise Refused(
            f"There is no version {number} of that agent. `handrail versions` lists them."
        )
    _point(session, agent, version, by, environment, "Went back to a version")
    return version


def follow_file(session: Session, store: str, text: str) -> bool:
    """Publish store.toml at start-up, unless that would undo someone's work. False if it would."""
    versions = versions_of(session, store, MAIN)
    last = next((each for each in reversed(versions) if each.from_file), None)
    if last and last.text == text:
        return True
    if last and (live := agent_of(session, store).production) != last.number:
        return any(each.number == live and each.text == text for each in versions)
    publish_file(session, store, text, "From store.toml, at start-up", "production")
    return True


def _point(
    session: Session,
    agent: Agent,
    version: Version,
    by: Actor,
    environment: Environment,
    action: str,
) -> None:
    """A draft with no changes of its own follows. So does a development with none."""
    before = session.get(Version, (agent.store, getattr(agent, environment) or 0))
    if before and agent.draft == before.text != version.text:
        agent.draft, agent.revision = version.text, agent.revision + 1
    if agent.development in (None, agent.production):
        agent.development = version.number
    if environment == "production" or (agent.production is None and agent.name == MAIN):
        agent.production = version.number
    else:
        agent.development = version.number
    agent.changed, agent.changed_by = now(), name_of(by)
    detail = f"{agent.name}, version {version.number}, in {environment}: {version.note}"
    record(session, by, "change", action, detail, store=agent.store)
