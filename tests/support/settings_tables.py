"""Every table that a store's files may hold, by its heading in the docs."""

from importlib.metadata import distribution

from pydantic import BaseModel

from handrail.desk.config.alerts import DestinationSettings, EmailAlertSettings
from handrail.desk.plugins import load_plugin
from handrail.desk.settings import StoreSettings
from handrail.service import hooks
from handrail_sandbox.sample import Sample, SampleItem, SampleOrder

HOOKS = [name for name in vars(hooks) if name.startswith("handrail_")]


def settings_tables():
    yield "Top level", StoreSettings
    for name, field in StoreSettings.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield f"`[{name}]`", type(field.default)
    for name in sorted(distribution("handrail").entry_points.select(group="handrail").names):
        plugin = load_plugin(name)
        for kind in (hook.removeprefix("handrail_") for hook in HOOKS):
            if provider := getattr(plugin, kind):
                table = {"reader": "readers", "notifier": "alerts"}.get(kind, "plugins")
                yield "`[model]`" if kind == "model" else f"`[{table}.{name}]`", provider.settings
    yield "`[alerts.NAME]`", DestinationSettings
    yield "`[alerts.email]`", EmailAlertSettings
    for model in (Sample, SampleOrder, SampleItem):
        yield "`[plugins.sandbox]`", model
