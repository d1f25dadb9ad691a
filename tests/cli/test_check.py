from click.testing import CliRunner

from handrail.cli import main
from handrail.desk.stores import load_store
from handrail.storage.database import DATABASE_FILE
from support.store_files import edit


def test_a_sound_store_is_summed_up():
    result = CliRunner().invoke(main, ["check", "outdoor"])
    assert (result.exit_code, result.stderr) == (0, "")
    assert "no problems found" in result.stdout
    assert "Changes   refund, store-credit, partial-refund" in result.stdout


def test_problems_of_every_level_are_reported_in_one_run(outdoor_copy):
    file = outdoor_copy / "store.toml"
    edit(file, '"USD"', '"dollars"\nreader = "locl"')
    edit(file, "window_days", "window")
    edit(file, "[widget]", '[lines]\ngreting = "Hi"\n[widget]')
    result = CliRunner().invoke(main, ["check", str(outdoor_copy)])
    assert (result.exit_code, result.stdout) == (1, "")
    heading, *lines = result.stderr.splitlines()
    assert heading == "Error: 4 problems:"
    keys = [line.removeprefix(f"{file}: ").partition(":")[0] for line in lines]
    assert keys == ["currency", "plugins.refunds.window", "lines.greting", "reader"]


def test_a_policy_that_the_reader_cannot_judge_is_warned_of(install_plugin, tmp_path):
    source = """
        from handrail import *

        step = Choose([Rule(Say("hello"))], policy="Greet the polite.", otherwise="goodbye")
        intent = Intent("greet", "Greet", description="Greet.", examples=["hi"], procedure=[step])

        @hookimpl
        def handrail_service():
            return Provider(lambda setup: Service(intents=[intent]))
    """
    install_plugin("manners", source)
    (tmp_path / "store.toml").write_text('name = "Shop"\n[plugins.manners]')
    result = CliRunner().invoke(main, ["check", str(tmp_path)])
    assert result.exit_code == 0
    assert result.stderr.startswith("Warning: intent 'greet': the local reader cannot judge")


def test_the_printed_lines_can_be_pasted_into_a_store_and_edited(outdoor_copy):
    printed = CliRunner().invoke(main, ["check", "outdoor", "--lines"]).stdout
    edit(outdoor_copy / "store.toml", "[widget]", printed.replace("Hello!", "Howdy!") + "[widget]")
    stock = load_store("outdoor", None).service.lines
    assert load_store(outdoor_copy, None).service.lines == {**stock, "hello": "Howdy!"}


def test_a_database_that_cannot_be_opened_is_one_clean_message(tmp_path):
    (tmp_path / DATABASE_FILE).write_text("not a database" * 100)
    add = ["staff", "add", "kim@example.com", "--name", "Kim", "--data", str(tmp_path)]
    result = CliRunner().invoke(main, add, input="a long enough password\n" * 2)
    assert result.exit_code == 1
    assert "Error: Cannot open the database" in result.stderr


def test_a_module_that_is_not_a_command_cannot_be_run():
    result = CliRunner().invoke(main, ["options"])
    assert result.exit_code == 2
    assert "No such command" in result.stderr
