"""The key that lets another application run a store's workflows, and the checks on `[api]`."""

import hmac
from collections.abc import Iterator
from hashlib import sha256

from handrail.desk.config.api import ApiSettings
from handrail.dialogue.by_staff.filling import look_up_for, runnable
from handrail.sending.environment import read_secret
from handrail.service.hooks import SetupError
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.workflows.workflow import WorkflowTool

SHORTEST_KEY = 32


def read_key(settings: ApiSettings) -> str:
    if not settings.workflows:
        return ""
    key = read_secret(settings.key_env, "key_env", "the key that other applications send")
    if len(key) < SHORTEST_KEY or not key.isascii():
        raise SetupError(f"Put {SHORTEST_KEY} or more random letters in {settings.key_env}.")
    return key


def is_key(sent: str, key: str) -> bool:
    """Hashed first, so that the time taken does not tell the key's length either."""
    same = hmac.compare_digest(sha256(sent.encode()).digest(), sha256(key.encode()).digest())
    return same and bool(key)


def listing_problems(
    settings: ApiSettings, service: CheckedService, place: str
) -> Iterator[Problem]:
    workflows = {n: tool for n, tool in service.tools.items() if isinstance(tool, WorkflowTool)}
    for name in settings.workflows:
        if (tool := workflows.get(name)) is None:
            yield unknown(place, "workflow", name, workflows)
        elif tool.staff_only or tool.identity == "verified":
            what = f"{name} runs only for staff or a verified customer"
            yield Problem(place, what, "An application is neither, so take it off the list.")
        elif name not in runnable(service) or look_up_for(service, tool):
            what = f"{name} needs a value that only a chat can give"
            yield Problem(place, what, "Take it off the list.")
