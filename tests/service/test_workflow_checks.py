import pytest

from handrail import Deliver, Route, Service
from handrail.desk.stores import load_store
from handrail.service.combining import combine
from handrail.service.problems import DefinitionError
from support.workflows import flow, giving

END = [Deliver("a")]


def node(name, *routes, **options):
    return giving(name, {}, routes=routes, **{"provides": ["a"]} | options)


@pytest.mark.parametrize(
    ("nodes", "start", "words"),
    [
        ([node("one", Route("twoo"), *END), node("two")], [], "unknown node 'twoo'. Did you mean"),
        ([node("one", *END), node("two")], ["one"], "'two': it cannot be reached"),
        ([node("one", *END, requires=["b"])], [], "nothing provides 'b'"),
        (
            [node("one", Route("two"), requires=["b"]), node("two", *END, provides=["b"])],
            [],
            "'b' before",
        ),
        ([node("one", Route("two")), node("two", Route("one"), *END)], ["one"], "has no end"),
        ([node("one", *END, after=["two"]), node("two", after=["one"])], [], "wait for each other"),
        ([node("one", Deliver("c"))], [], "unknown field 'c'"),
        ([node("one")], [], "nothing is delivered"),
        ([node("one", *END), node("one")], [], "2 nodes are called"),
    ],
)
def test_a_wrong_workflow_cannot_be_defined(nodes, start, words):
    with pytest.raises(DefinitionError, match=words):
        flow(*nodes, start=start)


def test_a_node_may_not_list_a_change():
    shop = load_store("outdoor", None).service
    service = Service(
        intents=list(shop.intents.values()),
        tools=[shop.tools["refund"]],
        workflows=[flow(node("pay", *END, tools=["refund", "refnd"]))],
    )
    with pytest.raises(DefinitionError) as caught:
        combine({"test": service}, store="Test")
    assert "node 'pay': refund changes something" in str(caught.value)
    assert "node 'pay': unknown tool 'refnd'" in str(caught.value)
