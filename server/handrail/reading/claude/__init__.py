"""Reads with Anthropic's Claude, which can also judge a written procedure. Needs an API key."""

from handrail.reading.claude.settings import Settings
from handrail.reading.hosted.reader import HostedReader
from handrail.service.hooks import Provider, Setup, hookimpl


def _build(setup: Setup[Settings]) -> HostedReader:
    key, prices = setup.settings.read_key(), setup.settings.prices()
    from handrail.reading.claude.api import ClaudeApi  # The SDK is slow to load.

    return HostedReader(ClaudeApi(setup.settings, key, prices), setup)


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)
