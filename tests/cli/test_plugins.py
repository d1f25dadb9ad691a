import re

from click.testing import CliRunner

from handrail.cli import main


def test_it_lists_what_each_plugin_offers():
    result = CliRunner().invoke(main, ["plugins"])
    assert result.exit_code == 0
    for name, offers in [("refunds", "service"), ("sandbox", "back end"), ("local", "reader")]:
        assert re.search(rf"^{name} +{offers} +handrail \S+ +\w", result.stdout, re.MULTILINE)


def test_a_broken_plugin_is_named_and_the_rest_are_still_listed(install_plugin):
    install_plugin("faulty", "raise RuntimeError('no licence')")
    result = CliRunner().invoke(main, ["plugins"])
    assert result.exit_code == 1
    assert re.search("^faulty +broken", result.stdout, re.MULTILINE)
    assert "sandbox" in result.stdout
    assert "no licence" in result.stderr
