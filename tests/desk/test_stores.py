import pytest

from handrail.desk.stores import example_stores, find_store, load_store
from support.store_files import edit, problems_of
from support.tool_calls import call_tool

NAME = 'name = "Northpeak Outfitters"'


@pytest.mark.parametrize("name", example_stores())
def test_every_example_store_loads(name):
    assert load_store(name, None).id == name


def test_a_store_is_found_by_its_folder_or_its_file(outdoor_copy):
    assert find_store(outdoor_copy) == find_store(outdoor_copy / "store.toml") == outdoor_copy


def test_a_folder_without_a_store_is_told_the_examples(tmp_path):
    (problem,) = problems_of(tmp_path)
    assert problem.startswith(f"{tmp_path}: no store.toml there")
    assert "outdoor" in problem


@pytest.mark.parametrize(
    ("old", "new", "key", "fix"),
    [
        (NAME, "", "name", 'Add it. For example: name = "My Shop"'),
        (NAME, 'name = " "', "name", "at least 1 character"),
        ("currency", "Currency", "Currency", "Did you mean 'currency'?"),
        ('"USD"', '"dollars"', "currency", "such as USD"),
        ('"en_US"', '"english"', "locale", "such as en_US"),
        ("America/Denver", "Denver", "time_zone", 'time_zone = "Europe/London"'),
        ("America/Denver", "America", "time_zone", 'time_zone = "Europe/London"'),
        ('"#1f6f54"', '"green"', "widget.accent", 'accent = "#2563eb"'),
        ("accent", "acent", "widget.acent", "Did you mean 'accent'?"),
        ("[widget]", "[gates]\nintent = 90\n[widget]", "gates.intent", "less than or equal to 1"),
        ("[widget]", "[gates]\nintents = 1\n[widget]", "gates.intents", "Did you mean 'intent'?"),
        ("[widget]", "[lines]\nrefund.dnoe = 'x'\n[widget]", "lines.refund.dnoe", "'refund.done'"),
        ("[widget]", "[lines]\nhello = '{{ stor }}'\n[widget]", "lines.hello", "mean 'store'?"),
        ("[plugins.orders]", "[plugins.order]", "plugins.order", "Did you mean 'orders'?"),
        ("[plugins.sandbox]", "[plugins.sandbx]", "plugins.sandbx", "Did you mean 'sandbox'?"),
        ("[plugins.orders]", "[plugins]\norders = true", "plugins.orders", "[plugins.orders]"),
        ("[plugins.orders]", "[plugins.local]", "plugins.local", 'reader = "local"'),
        (NAME, f'{NAME}\nreader = "locl"', "reader", "Did you mean 'local'?"),
        (NAME, f'{NAME}\nreader = "orders"', "reader", "orders is not a reader"),
        ("window_days", "window", "plugins.refunds.window", "Did you mean 'window_days'?"),
        ("= 30", '= "a month"', "plugins.refunds.window_days", "window_days = 30"),
        ('"250.00"', '"250,00"', "plugins.refunds.ceiling", 'ceiling = "250.00"'),
        (
            "[plugins.orders]",
            "[plugins.orders]\norder_pattern = '(['",
            "plugins.orders.order_pattern",
            "valid regular expression",
        ),
    ],
)
def test_a_wrong_setting_names_the_file_the_key_and_the_fix(outdoor_copy, old, new, key, fix):
    file = outdoor_copy / "store.toml"
    edit(file, old, new)
    (problem,) = problems_of(outdoor_copy)
    assert problem.startswith(f"{file}: {key}: ")
    assert fix in problem


@pytest.mark.parametrize(
    ("content", "words"),
    [(b'name = "A"\ncurrency = USD\n', "line 2"), ('name = "Café"'.encode("cp1252"), "UTF-8")],
)
def test_a_file_that_is_not_toml_names_the_cause(tmp_path, content, words):
    (tmp_path / "store.toml").write_bytes(content)
    (problem,) = problems_of(tmp_path)
    assert problem.startswith(f"{tmp_path / 'store.toml'}: not valid TOML")
    assert words in problem


def test_a_file_as_people_type_and_save_it_gives_the_same_settings(outdoor_copy):
    file = outdoor_copy / "store.toml"
    edit(file, '"USD"', '"usd"')
    edit(file, '"en_US"', '"en-us"')
    file.write_text(file.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert load_store(outdoor_copy, None).settings == load_store("outdoor", None).settings


def test_a_service_without_a_back_end_says_which_to_name(tmp_path):
    (tmp_path / "store.toml").write_text(f"{NAME}\n[plugins.orders]")
    (problem,) = problems_of(tmp_path)
    assert "needs a back end for Orders. Name one, such as [plugins.sandbox]" in problem


def test_a_store_with_wrong_settings_leaves_no_files(outdoor_copy, tmp_path):
    edit(outdoor_copy / "store.toml", '"USD"', '"euros"')
    assert len(problems_of(outdoor_copy, tmp_path / "data")) == 1
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("plugin", "tool", "values"),
    [
        ("accounts", "send-reset", {}),
        ("orders", "look-up-order", {"order_id": "1234567890"}),
    ],
)
async def test_a_service_works_without_the_others(outdoor_copy, plugin, tool, values):
    (outdoor_copy / "store.toml").write_text(f"{NAME}\n[plugins.{plugin}]\n[plugins.sandbox]")
    service = load_store(outdoor_copy, None).service
    finished = await call_tool(service, tool, {"email": "ana@example.com", **values})
    assert finished.receipt.status == "ok"


async def test_stores_that_share_a_data_folder_share_no_shop(outdoor_copy, tmp_path):
    first = load_store("outdoor", tmp_path / "data")
    second = load_store(outdoor_copy.rename(tmp_path / "Second Shop"), tmp_path / "data")
    await call_tool(first.service, "send-reset", {"email": "ana@example.com"})
    assert second.id == "second-shop"
    assert [len(await store.back_ends[0].mailbox()) for store in (first, second)] == [1, 0]
