import tomllib

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.cli.order_numbers import OrderNumber
from handrail.desk.rehearsal import rehearse
from handrail.dialogue.patterns import find
from handrail.service.links import within
from handrail.testing import ScriptedReader
from support.own_shop import SECRET

SANDBOX = ["--back-end", "sandbox"]
HTTP = ["--back-end", "http", "--set", "url=shop.example/handrail"]
THIRD_PARTY = '''
    """Acme's warehouse."""
    from pydantic import BaseModel, Field
    import handrail as h

    class Settings(BaseModel):
        depot: int = Field(description="The depot's number.", examples=[12])
        bays: dict[str, bool] = {}
        user_env: str = "ACME_USER"
        pin_env: str = "ACME_PIN"

    class Acme:
        def __init__(self, setup):
            setup.secret(setup.settings.user_env, "user_env", "the user")
            setup.secret(setup.settings.pin_env, "pin_env", "the PIN")

        async def find_order(self, number, email): ...

    @h.hookimpl
    def handrail_back_end():
        return h.Provider(Acme, settings=Settings)
'''


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my-shop"


@pytest.fixture
def init(folder):
    def run(*flags, answers=None):
        return CliRunner().invoke(main, ["init", str(folder), *flags], input=answers)

    return run


def written(folder):
    return tomllib.loads((folder / "store.toml").read_text("utf-8"))


def check(folder):
    return CliRunner().invoke(main, ["check", str(folder)])


async def test_a_sandbox_store_finds_its_example_order(init, folder):
    result = init(*SANDBOX, "--order-number", "LH-20417", "--public-url", "https://help.example")
    assert '<script async src="https://help.example/widget.js?store=my-shop">' in result.stdout
    text = "where is lh 20417? ana@example.com"
    chat = rehearse(folder, ScriptedReader({text: {"intent": "track"}}))
    assert "My Shop" in chat.last.said
    assert "delivered" in (await chat.send(text)).said


def test_every_flag_reaches_the_file(init, folder, monkeypatch):
    name = 'Zoë\'s "Laden" \\ {{ 1 }}'
    flags = """--set endpoints=pay,cancel --set http.key_hours=48 --locale de-DE --time-zone
        Europe/Berlin --site https://www.Laden.example/shop --return-days 14 --ceiling 1.200,5€
        --mail-server smtp.example.com:465 --mail-from hilfe@laden.example --mail-user zoe"""
    result = init(*HTTP, "--name", name, "--return-address", "Hof 1, Ulm", *flags.split())
    store = written(folder)
    assert (store["name"], store["locale"], store["currency"]) == (name, "de_DE", "EUR")
    assert store["time_zone"] == "Europe/Berlin"
    http = {"url": "https://shop.example/handrail", "endpoints": ["pay", "cancel"], "key_hours": 48}
    assert store["plugins"]["http"] == http
    assert store["plugins"]["refunds"] == {
        "window_days": 14,
        "ceiling": "1200.50",
        "return_address": "Hof 1, Ulm",
        **dict.fromkeys(["damaged", "wrong_item", "other"], "return-first"),
    }
    assert store["widget"] == {
        "origins": ["https://www.laden.example", "https://laden.example"],
        "link_hosts": ["www.laden.example", "laden.example"],
    }
    assert (store["email"]["port"], store["email"]["username"]) == (465, "zoe")
    assert (result.exit_code, check(folder).exit_code) == (0, 1)
    for variable in ("SHOP_SIGNING_SECRET", "SMTP_PASSWORD"):
        assert f"export {variable}=" in result.stdout
        monkeypatch.setenv(variable, SECRET)
    assert check(folder).exit_code == 0


def test_it_asks_and_asks_again_after_a_wrong_answer(init, folder):
    answers = ["htp", "HTTP", "http://shop.example", "shop.example", "", "Corner", "en_GB", ""]
    answers += ["Mars", "london", "shop.example", "", "14 days", "", "", ""]
    result = init("--ask", answers="\n".join(answers) + "\n")
    assert result.exit_code == 0, result.output
    assert "Did you mean 'http'?" in result.output and "Use https://" in result.output
    store = written(folder)
    assert (store["currency"], store["time_zone"]) == ("GBP", "Europe/London")
    assert store["plugins"]["http"] == {"url": "https://shop.example"}


def test_a_third_partys_settings_become_questions_and_comments(init, folder, install_plugin):
    install_plugin("acme", THIRD_PARTY)
    result = init("--ask", "--set", 'bays={"north 1" = true}', answers="acme\n7\n" + "\n" * 10)
    assert "The depot's number.\ndepot (such as 12): " in result.output
    assert "export ACME_USER=" in result.output and "export ACME_PIN=" in result.output
    table = "# Acme's warehouse.\n[plugins.acme]\n# The depot's number.\ndepot = 7\n"
    table += 'bays = {"north 1" = true}\n# user_env = "ACME_USER"\n'
    assert table in (folder / "store.toml").read_text()


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "Missing --back-end. Use one of: "),
        (["--back-end", "refunds"], "no back end 'refunds'"),
        (["--back-end", "http"], "Missing --set http.url=VALUE"),
        ([*HTTP, "--set", "ur=x"], "http.url, "),
        ([*HTTP, "--set", "secret_env=whsec_hunter2"], "environment variable"),
        ([*SANDBOX, "--currency", "pounds"], "ISO 4217"),
        ([*SANDBOX, "--ceiling", "-5"], "one amount"),
        ([*SANDBOX, "--return-days", "soon"], "number of days"),
        ([*SANDBOX, "--site", "*.example.com"], "no wildcard"),
        ([*SANDBOX, "--order-number", "it's 1"], "such as #1001"),
        ([*SANDBOX, "--mail-server", "smtp.example.com"], "Missing --mail-from"),
        ([*SANDBOX, "--mail-from", "a@example.com"], "Missing --mail-server"),
    ],
)
def test_a_wrong_flag_is_named_and_nothing_is_written(init, folder, flags, words):
    result = init(*flags)
    assert (result.exit_code, folder.exists()) == (2, False)
    assert words in result.stderr and "hunter2" not in result.output


def test_back_ends_that_cannot_work_leave_room_for_a_second_try(init):
    assert "Stripe holds no orders" in init("--back-end", "stripe").stderr
    result = init(*HTTP, "--back-end", "stripe")
    assert result.exit_code == 0 and "export STRIPE_API_KEY=" in result.stdout


def test_nothing_is_overwritten(init, folder):
    folder.mkdir()
    (folder / "sandbox.toml").write_text(mine := 'accounts = ["me@example.com"]')
    assert init(*SANDBOX, "--name", "First").exit_code == 0
    assert "already there" in init(*SANDBOX, "--name", "Second").stderr
    assert (written(folder)["name"], (folder / "sandbox.toml").read_text()) == ("First", mine)


@pytest.mark.parametrize(
    ("example", "typed", "value"),
    [
        ("#1001", "order #10234, 3 pairs for 120", "10234"),
        ("57", "it was 1203", "1203"),
        ("10234", "#9876", "9876"),
        ("#en1001", "en 1002", "EN1002"),
        ("1001-UK", "1044-uk", "1044-UK"),
        ("2026.00123", "2027.00004", "2027.00004"),
        ("A7F3K9", "b2c4d6", "B2C4D6"),
    ],
)
def test_one_order_number_gives_the_shape_of_the_rest(example, typed, value):
    number = OrderNumber(example)
    for text, expected in [(typed, value), (example, number.bare), (number.numbered(1),) * 2]:
        assert [each.value for each in find(number.pattern, text, "en_US")] == [expected]


@pytest.mark.parametrize(
    ("back_end", "setting", "link"),
    [
        ("shopify", "shop=tea", "https://shopify.com/1/account"),
        ("shopify", "shop=tea", "https://tea.myshopify.com/account/login"),
        ("shopify", "shop=tea", "https://tools.usps.com/go/TrackConfirmAction?tLabels=9400"),
        ("woocommerce", "url=tea.example/shop", "https://tea.example/shop/?page_id=9"),
    ],
)
def test_a_back_ends_own_links_are_allowed(init, folder, back_end, setting, link):
    init("--back-end", back_end, "--set", setting)
    hosts = written(folder)["widget"]["link_hosts"]
    assert within(link, hosts) and not within("https://other.myshopify.com/", hosts)
