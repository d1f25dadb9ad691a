"""Applies `[identity]` to a store's service."""

from dataclasses import replace

from handrail.desk.config.identity import IdentitySettings
from handrail.service.identity import EMAIL, LEVELS, page_fact
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService, Service


def page_facts(settings: IdentitySettings) -> Service:
    """Each public key is empty until the page gives it."""
    return Service(facts={page_fact(key): "" for key in settings.public_context})


def raised(
    service: CheckedService, settings: IdentitySettings, table: str, problems: list[Problem]
) -> CheckedService:
    tools = dict(service.tools)
    for name, level in settings.levels.items():
        place = f"{table}.{name}"
        if (tool := tools.get(name)) is None:
            problems.append(unknown(place, "tool", name, tools))
        elif LEVELS.index(level) < LEVELS.index(tool.identity):
            what = f"the tool needs {tool.identity}, and a store can only raise that"
            problems.append(Problem(place, what, "Take it out."))
        elif level != "anyone" and EMAIL not in tool.needs:
            what = "the tool takes no email address, so there is nothing to prove"
            problems.append(Problem(place, what, "Take it out."))
        else:
            tools[name] = replace(tool, identity=level)
    return replace(service, tools=tools)


def with_verified_payouts(service: CheckedService) -> CheckedService:
    """A tool that takes no address has none to prove. The desk leaves that one to staff."""
    tools = {
        name: replace(tool, identity="verified") if tool.pays and EMAIL in tool.needs else tool
        for name, tool in service.tools.items()
    }
    return replace(service, tools=tools)
