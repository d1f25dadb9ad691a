import asyncio

import pytest
from click.testing import CliRunner

from handrail.cli import main
from handrail.testing import BackEndContract
from support import woocommerce
from support.destinations import PASSWORD, MailHost, add_settings
from support.own_shop import SECRET, OwnShop

ANA = "ana@example.com"
QUICK_READER = """
    import handrail as h
    from handrail.testing import ScriptedReader

    @h.hookimpl
    def handrail_reader():
        return h.Provider(lambda setup: ScriptedReader({}))
"""


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch, install_plugin):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHOP_SIGNING_SECRET", SECRET)
    install_plugin("quick", QUICK_READER)


@pytest.fixture
def init(tmp_path):
    def run(back_end, *settings, site="shop.example", reader="quick"):
        flags = [f"--back-end={back_end}", f"--site={site}", *(f"--set={s}" for s in settings)]
        result = CliRunner().invoke(main, ["init", "shop", *flags])
        assert result.exit_code == 0, result.output
        file = tmp_path / "shop" / "store.toml"
        file.write_text(f'reader = "{reader}"\n{file.read_text()}')
        return file.parent

    return run


@pytest.fixture
def shop():
    with OwnShop() as shop:
        yield shop


def doctor(*flags):
    result = CliRunner().invoke(main, ["doctor", "shop", *flags])
    assert result.exit_code == ("FAIL" in result.stdout), result.output
    return result.stdout


def test_a_sound_store_passes_and_nothing_is_changed(init, shop, tmp_path):
    init("http", f"url={shop.url}", "endpoints=pay,cancel")
    shop.orders["1001"]["tracking_link"] = "https://post.example/1"
    said = doctor("--order", "#1001", "--email", ANA)
    assert "ok    Order #1001 is found: delivered, $140.00" in said and "FAIL" not in said
    assert 'Add "post.example" to link_hosts' in said
    assert "Codes cannot be mailed\n      Add a mail server" in said
    assert "So every refund goes to staff" in said
    assert {request.path for request in shop.received} == {"/check", "/find-order"}
    assert not (tmp_path / "handrail-data").exists()


def test_every_failure_is_listed_with_its_fix(init, shop):
    folder = init("http", f"url={shop.url}", "endpoints=send-reset", site="", reader="local")
    add_settings(folder, '[readers.local]\nmodel_folder = "nowhere"\n[alerts.slack]')
    said = doctor("--order", "AB-12", "--email", ANA)
    fixes = [
        "SLACK_WEBHOOK_URL",
        "does not list send-reset",
        "order_pattern",
        "origins = ",
        "lacks",
    ]
    assert [fix for fix in fixes if fix not in said] == []
    assert said.count("FAIL") == len(fixes)


def test_a_store_that_wants_proof_needs_a_way_to_give_it(init, shop, monkeypatch):
    folder = init("http", f"url={shop.url}")
    add_settings(folder, '[identity]\nlevels = { look-up-order = "verified" }')
    assert "FAIL  Codes cannot be mailed" in doctor()
    add_settings(folder, 'secret_env = "TOKEN_SECRET"')
    assert "in the environment variable TOKEN_SECRET" in doctor()
    monkeypatch.setenv("TOKEN_SECRET", SECRET)
    assert "FAIL" not in doctor()


def test_an_order_that_is_not_found_fails(init):
    init("sandbox")
    assert "FAIL" not in doctor("--order", "1002", "--email", ANA)
    assert "FAIL  Order 1003 is found" in doctor("--order", "1003", "--email", ANA)


def test_all_the_missing_secrets_are_named_at_once(init, monkeypatch):
    with woocommerce.FakeWooCommerce(BackEndContract.orders) as fake:
        init("woocommerce", f"url={fake.url}")
        said = doctor()
        assert (said.count("WOOCOMMERCE_KEY"), said.count("WOOCOMMERCE_SECRET")) == (1, 1)
        monkeypatch.setenv("WOOCOMMERCE_KEY", woocommerce.KEY)
        monkeypatch.setenv("WOOCOMMERCE_SECRET", woocommerce.SECRET)
        assert "FAIL" not in doctor("--order", "#1001", "--email", ANA)


@pytest.mark.parametrize(
    ("password", "words"),
    [(PASSWORD, "ok    Codes can be mailed"), ("no", "refused the login"), ("", "MAIL_PASSWORD")],
)
async def test_the_mail_login_is_tried_and_nothing_is_sent(init, monkeypatch, password, words):
    folder = init("sandbox")
    monkeypatch.setenv("MAIL_PASSWORD", password)
    async with MailHost("starttls") as host:
        add_settings(folder, host.settings(folder))
        said = await asyncio.to_thread(doctor)
    assert words in said and ("FAIL" in said) == (password != PASSWORD)
    assert host.mails == []


@pytest.mark.parametrize("command", [["doctor"], ["serve", "--port", "0"]])
def test_a_broken_plugin_is_named_at_start_up(init, install_plugin, command):
    add_settings(init("sandbox"), "[plugins.faulty]")
    install_plugin("faulty", "raise RuntimeError('no licence')")
    result = CliRunner().invoke(main, [*command, "shop"])
    assert result.exit_code == 1
    assert "the plugin faulty" in result.output and "no licence" in result.output
