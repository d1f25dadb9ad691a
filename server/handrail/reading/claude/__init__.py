"""Reads with Anthropic's Claude, which can also judge a written procedure. Needs an API key."""

from handrail.reading.claude.settings import ModelSettings, Settings
from handrail.reading.hosted.reader import HostedReader
from handrail.service.agents.models import Model, NoModel
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl


def _build(setup: Setup[Settings]) -> HostedReader:
    key, prices = setup.settings.read_key(), setup.settings.prices()
    from handrail.reading.claude.api import ClaudeApi  # The SDK is slow to load.

    return HostedReader(ClaudeApi(setup.settings, key, prices), setup)


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)


def _build_model(setup: Setup[ModelSettings]) -> Model:
    prices = setup.settings.prices()
    try:
        key = setup.settings.read_key()
    except SetupError as error:
        return NoModel(f"This needs a model. {error}")
    from handrail.reading.claude.api import ClaudeApi
    from handrail.reading.claude.model import ClaudeModel

    return ClaudeModel(ClaudeApi(setup.settings, key, prices), setup)


@hookimpl
def handrail_model() -> Provider[Model]:
    return Provider(_build_model, settings=ModelSettings)
