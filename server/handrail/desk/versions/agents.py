"""Makes, lists and archives a store's agents. Each function is one transaction's work."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from sqlmodel import Session, col, select

from handrail.desk.refusals import Refused
from handrail.desk.stores import MAIN
from handrail.desk.trail import Actor, record
from handrail.desk.versions.differences import differences
from handrail.desk.versions.drafts import Overtaken
from handrail.desk.versions.publishing import agent_of, name_of
from handrail.storage.tables import now
from handrail.storage.versions import Agent, Version

NAME_LIMIT = 40


@dataclass(frozen=True)
class Standing:
    """An agent, with the versions that it points at."""

    agent: Agent
    production: Version | None
    development: Version | None

    @property
    def published(self) -> Version | None:
        """What discarding the draft goes back to."""
        return self.production or self.development

    def is_in(self, environment: str) -> bool:
        """Whether the draft is what runs there."""
        version = getattr(self, environment)
        return version is not None and not differences(version.text, self.agent.draft)


def standing_of(session: Session, store: str, name: str) -> Standing:
    agent = agent_of(session, store, name)
    numbers = agent.production, agent.development
    return Standing(agent, *(session.get(Version, (store, number or 0)) for number in numbers))


def standings(session: Session, stores: Collection[str]) -> list[Standing]:
    agents = session.exec(select(Agent).where(col(Agent.store).in_(stores))).all()
    ordered = sorted(agents, key=lambda a: (a.archived, a.store, a.name != MAIN, a.name))
    return [standing_of(session, agent.store, agent.name) for agent in ordered]


def short_name(typed: str) -> str:
    """As it can stand in an address or a table's heading."""
    name = "-".join(re.findall(r"[^\W_]+", typed.lower()))
    if not re.fullmatch(f"[a-z][a-z0-9-]{{0,{NAME_LIMIT - 1}}}", name):
        raise Refused(
            f"Give a name of up to {NAME_LIMIT} letters (a to z) and digits, a letter first."
        )
    return name


def create(session: Session, store: str, typed: str, text: str, by: Actor) -> Agent:
    if session.get(Agent, (store, name := short_name(typed))):
        raise Refused(f"This store already has an agent named {name}.")
    session.add(agent := Agent(store=store, name=name, draft=text, changed_by=name_of(by)))
    record(session, by, "change", "Made an agent", name, store=store)
    return agent


def set_archived(session: Session, agent: Agent, archived: bool, by: Actor) -> None:
    if agent.archived != archived:
        agent.archived, agent.changed, agent.changed_by = archived, now(), name_of(by)
        action = "Archived an agent" if archived else "Restored an agent"
        record(session, by, "change", action, agent.name, store=agent.store)


def check_seen(agent: Agent, revision: str) -> None:
    """Nobody publishes or throws away a draft other than the one that they were shown."""
    if str(agent.revision) != revision:
        raise Overtaken(
            f"{agent.changed_by} has changed the draft meanwhile. Look it over, then try again."
        )


def discard(session: Session, standing: Standing, by: Actor) -> None:
    if standing.published is None:
        raise Refused("This agent has no published version to go back to.")
    agent = standing.agent
    agent.draft, agent.revision = standing.published.text, agent.revision + 1
    agent.changed, agent.changed_by = now(), name_of(by)
    record(session, by, "change", "Discarded a draft", agent.name, store=agent.store)
