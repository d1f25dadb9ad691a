"""Follows docs/tutorial.md: writes its files, runs its commands and compares what they print."""

import os
import re
import shlex
import subprocess
import sysconfig
import venv
from pathlib import Path

from click.testing import CliRunner

from handrail.cli import main

TUTORIAL = Path(__file__).parents[2] / "docs" / "tutorial.md"
BLOCK = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
TYPED = re.compile(r"^> (.*\n)", re.MULTILINE)
PROGRAMS = {
    "pip": ["-m", "pip"],
    "pytest": ["-m", "pytest"],
    "handrail": ["-c", "from handrail.cli import main; main()"],
}
# pip reads the second as "build isolation: 0".
OFFLINE = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
# A reader has none of our pytest plugins, and does not compile Handrail anew for each command.
AS_A_READER = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": ""}


def python_with_handrail(folder):
    """Stands in for the first block: a new environment that sees the packages of this one."""
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (site / "outer.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    )
    return folder / "bin" / "python"


def patched(text, diff):
    for hunk in diff.split("@@\n"):
        old, new = (
            "".join(line[1:] for line in hunk.splitlines(keepends=True) if line[0] != other)
            for other in "+-"
        )
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    return text


def run(python, program, arguments, shown):
    result = subprocess.run(
        [python, *PROGRAMS[program], *arguments],
        env=os.environ | OFFLINE | AS_A_READER,
        input="".join(TYPED.findall(shown)),
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    if shown:
        assert result.stdout == TYPED.sub("> ", shown)


def test_the_tutorial_works_as_written(tmp_path, monkeypatch):
    python, ran = python_with_handrail(tmp_path / "venv"), []
    monkeypatch.chdir(tmp_path)
    for language, name, content in BLOCK.findall(TUTORIAL.read_text("utf-8")):
        if name:
            file = Path(name)
            text = patched(file.read_text("utf-8"), content) if language == "diff" else content
            file.write_text(text, "utf-8")
        commands = re.split(r"(?m)^\$ ", content)[1:] if language == "console" else []
        for command, _, shown in (text.partition("\n") for text in commands):
            program, *arguments = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*arguments)
            elif arguments[0] == "new-plugin":  # It needs nothing from the new environment.
                assert CliRunner().invoke(main, arguments).exit_code == 0
            else:
                run(python, program, arguments, shown)
                ran.append(program)
    assert ran == ["pip", "pytest", "handrail", "handrail", "pytest"]
