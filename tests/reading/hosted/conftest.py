import pytest

from handrail.reading.hosted import meter
from support.hosted import KEY, FarEnd, Shop

POLICY = """
    from handrail import *

    step = Choose([Rule(Say("kind"))], policy="Be kind to the polite.", otherwise="goodbye")
    look = Tool("look", "Look.", run=lambda call: Result(note="a note from the shop"))
    intent = Intent(
        "favour", "A favour", description="Do a favour.", examples=["do me a favour"],
        procedure=[Use("look"), step],
    )

    @hookimpl
    def handrail_service():
        service = Service(intents=[intent], tools=[look], lines={"kind": "Gladly."})
        return Provider(lambda setup: service)
"""
DOUBTFUL = """
    from handrail import *
    from handrail.testing import ScriptedReader

    class Doubtful(ScriptedReader):
        cannot_answer = {"step"}

    script = {"where is it": {"intent": "track"}, "hmm the boots": {"intent": {"refund": 0.6}}}

    @hookimpl
    def handrail_reader():
        return Provider(lambda setup: Doubtful(script))
"""


@pytest.fixture
def far_end(monkeypatch):
    server = FarEnd()
    monkeypatch.setenv("TEST_KEY", KEY)
    for vendor in ("ANTHROPIC", "TYPESAFE"):
        monkeypatch.setenv(f"{vendor}_BASE_URL", server.url)
        monkeypatch.delenv(f"{vendor}_API_KEY", raising=False)
    monkeypatch.setattr(meter, "PAUSES", (0, 0))
    yield server
    server.stop()


@pytest.fixture
def shop(outdoor_copy, far_end, install_plugin):
    """With a plugin that has a written procedure, and a reader that cannot judge one."""
    install_plugin("favours", POLICY)
    install_plugin("doubtful", DOUBTFUL)
    return Shop(outdoor_copy, far_end)


@pytest.fixture(params=["claude", "jev"])
def hosted(request):
    return request.param
