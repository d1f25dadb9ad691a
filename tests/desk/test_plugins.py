import sys

import pytest

from handrail.desk.stores import load_store
from support.store_files import edit, problems_of
from support.tool_calls import call_tool

IMPORTS = "from handrail import *\n"
REFUND = {
    "order_id": "1234567890",
    "email": "ana@example.com",
    "item": "hiking boots",
    "quantity": "1",
    "reason": "damaged",
    "amount": "120.00",
}


def offering(hook, provider):
    return f"{IMPORTS}@hookimpl\ndef handrail_{hook}():\n    return {provider}\n"


def name_it(folder):
    edit(folder / "store.toml", "[widget]", "[plugins.extra]\n[widget]")


def test_an_installed_plugin_is_not_even_imported_until_a_store_names_it(
    install_plugin, outdoor_copy
):
    service = "Service(facts={'motto': 'Onward'})"
    module = install_plugin("extra", offering("service", f"Provider(lambda setup: {service})"))
    load_store(outdoor_copy, None)
    assert module not in sys.modules
    name_it(outdoor_copy)
    assert load_store(outdoor_copy, None).service.facts["motto"] == "Onward"


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("import a_missing_package", "No module named 'a_missing_package'"),
        ("def broken(:", "SyntaxError"),
        ("def handrail_service(): ...", "needs a hook marked with @hookimpl"),
        (offering("service", "Service()"), "returns a Provider"),
        (offering("servce", "Provider(print)"), "unknown hook 'handrail_servce'"),
        (offering("service", "Provider(lambda setup: 1 / 0)"), "ZeroDivisionError"),
        (offering("service", "Provider(lambda setup: None)"), "NoneType, and not a Service"),
        (offering("back_end", "Provider(lambda setup: {}['token'])"), "KeyError('token')"),
    ],
)
def test_a_broken_plugin_is_named_with_its_fault(install_plugin, outdoor_copy, source, words):
    install_plugin("extra", source)
    name_it(outdoor_copy)
    (problem,) = problems_of(outdoor_copy)
    assert problem.startswith(f"{outdoor_copy / 'store.toml'}: plugins.extra: ")
    assert words in problem


def test_two_packages_cannot_claim_one_plugin_name(install_plugin):
    module = install_plugin("orders", "")
    (problem,) = problems_of("outdoor")
    assert f"{module} and handrail_orders both claim the name 'orders'" in problem


def test_a_plugin_can_be_the_reader(install_plugin, outdoor_copy):
    reader = "type('Oracle', (), {'prepare': print, 'read': print})()"
    install_plugin("oracle", offering("reader", f"Provider(lambda setup: {reader})"))
    edit(outdoor_copy / "store.toml", "currency", 'reader = "oracle"\ncurrency')
    assert type(load_store(outdoor_copy, None).reader).__name__ == "Oracle"


@pytest.mark.parametrize(("rehearsal", "line"), [(True, "rehearsed"), (False, "refund.done")])
async def test_a_rehearsal_changes_no_real_back_end(
    install_plugin, outdoor_copy, tmp_path, rehearsal, line
):
    real = "Provider(__import__('handrail_sandbox').build, settings=Settings)"
    install_plugin("extra", "from handrail_sandbox import Settings\n" + offering("back_end", real))
    name_it(outdoor_copy)
    store = load_store(outdoor_copy, None if rehearsal else tmp_path)
    assert (await call_tool(store.service, "refund", REFUND)).say == line
    assert len(await store.back_ends[-1].ledger()) == (0 if rehearsal else 1)


@pytest.mark.parametrize("rehearsal", [True, False])
async def test_a_rehearsal_leaves_no_mark_through_a_plugin_that_made_no_promise(
    install_plugin, outdoor_copy, tmp_path, rehearsal
):
    tool = "Tool('mark', 'Marks.', run=lambda call: Result(note='Marked.'), writes=True)"
    install_plugin("extra", offering("service", f"Provider(lambda setup: Service(tools=[{tool}]))"))
    name_it(outdoor_copy)
    store = load_store(outdoor_copy, None if rehearsal else tmp_path)
    assert (store.service.tools["mark"].run(None).note == "Marked.") is not rehearsal
