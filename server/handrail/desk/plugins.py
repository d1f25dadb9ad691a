"""Finds plugins by entry point. One is imported only when a store names it."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import pluggy

from handrail.service import hooks
from handrail.service.hooks import Provider
from handrail.service.problems import DefinitionError, Problem, unknown


@dataclass(frozen=True)
class Plugin:
    name: str
    summary: str
    service: Provider[Any] | None
    back_end: Provider[Any] | None
    reader: Provider[Any] | None
    notifier: Provider[Any] | None
    cards: Provider[Any] | None
    model: Provider[Any] | None

    @property
    def offers(self) -> list[str]:
        providers = {
            "service": self.service,
            "back end": self.back_end,
            "reader": self.reader,
            "notifier": self.notifier,
            "cards": self.cards,
            "model": self.model,
        }
        return [kind for kind, provider in providers.items() if provider]


@cache
def installed() -> dict[str, list[EntryPoint]]:
    found: dict[str, list[EntryPoint]] = {}
    for entry_point in entry_points(group="handrail"):
        found.setdefault(entry_point.name, []).append(entry_point)
    return dict(sorted(found.items()))


@cache
def load_plugin(name: str, place: str = "plugins") -> Plugin:
    """`place` is where the plugin was named, for the error if it cannot be had."""
    if name not in installed():
        installed.cache_clear()  # It may have come since the start.
    if name not in (known := installed()):
        problem = unknown(place, "plugin", name, known)
        fix = f"{problem.fix} Or install the package that holds it."
        raise DefinitionError([Problem(place, problem.what, fix)])
    entry_point, *rivals = known[name]
    if rivals:
        modules = " and ".join(each.value for each in known[name])
        problem = Problem(place, f"{modules} both claim the name {name!r}", "Uninstall one.")
        raise DefinitionError([problem])
    try:
        return _register(name, entry_point.load())
    except Exception as error:
        what = f"the plugin {name} ({entry_point.value}) is broken: {error!r}"
        raise DefinitionError([Problem(place, what, "Upgrade or remove it.")]) from error


def _register(name: str, module: object) -> Plugin:
    manager = pluggy.PluginManager("handrail")
    manager.add_hookspecs(hooks)
    manager.register(module, name)
    manager.check_pending()
    call = manager.hook
    offered = [
        next(iter(hook()), None)
        for hook in (
            call.handrail_service,
            call.handrail_back_end,
            call.handrail_reader,
            call.handrail_notifier,
            call.handrail_cards,
            call.handrail_model,
        )
    ]
    if not any(offered) or not all(isinstance(each, Provider | None) for each in offered):
        raise TypeError("it needs a hook marked with @hookimpl that returns a Provider")
    return Plugin(name, (module.__doc__ or "").strip().partition("\n")[0], *offered)
