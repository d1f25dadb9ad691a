import pytest
from graphql import FragmentSpreadNode, InlineFragmentNode

from handrail_shopify import operations
from support import shopify_schema
from support.far_end import FarEnd
from support.shopify import checked

OPERATIONS = [name for name in vars(operations) if name[0].isupper()]


def cost(node, fragments):
    """By Shopify's published rule: a point an object, times the size of each page it is in."""
    total = 0
    for each in node.selection_set.selections:
        if isinstance(each, FragmentSpreadNode):
            total += cost(fragments[each.name.value], fragments)
        elif isinstance(each, InlineFragmentNode):
            total += cost(each, fragments)
        elif each.selection_set:
            sizes = [int(a.value.value) for a in each.arguments or () if a.name.value == "first"]
            total += 1 + max(sizes, default=1) * cost(each, fragments)
    return total


@pytest.mark.parametrize("name", OPERATIONS)
def test_each_operation_is_valid_current_and_under_the_cost_limit(name):
    operation, *fragments = checked(getattr(operations, name)).definitions
    assert 0 < cost(operation, {each.name.value: each for each in fragments}) < 1000


@pytest.mark.parametrize("field", ["nickname", "totalPrice"])
def test_an_unknown_or_deprecated_field_is_caught(field):
    with pytest.raises(AssertionError, match=field):
        checked(f'{{ order(id: "1") {{ {field} }} }}')


@pytest.mark.parametrize(("status", "said"), [(404, "could not be fetched"), (200, "checksum")])
def test_a_schema_that_cannot_be_had_fails_the_tests(tmp_path, monkeypatch, status, said):
    class Registry(FarEnd):
        def answer(self, request):
            return status, b"not the package"

    with Registry() as registry:
        for name in ("npm_config_registry", "NPM_CONFIG_REGISTRY"):
            monkeypatch.setenv(name, registry.url)
        with pytest.raises(pytest.fail.Exception, match=said):
            shopify_schema.fetch(tmp_path / "schema.json")
    assert not list(tmp_path.iterdir())
