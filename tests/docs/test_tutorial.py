"""Follows docs/tutorial.md: writes its files, runs its commands and compares what they print."""

import os
import re
import shlex
import subprocess
import sysconfig
import venv
from pathlib import Path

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


def python_with_handrail(folder):
    """Stands in for the first block: a new environment that sees the packages of this one."""
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    (site / "outer.pth").write_text(
        f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})"
    )
    return folder / "bin" / "python"


def test_the_tutorial_works_as_written(tmp_path):
    python, folder, ran = python_with_handrail(tmp_path / "venv"), tmp_path / "giftcards", []
    for language, file, content in BLOCK.findall(TUTORIAL.read_text("utf-8")):
        if file:
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(content, "utf-8")
        commands = re.split(r"(?m)^\$ ", content)[1:] if language == "console" else []
        for command, _, shown in (text.partition("\n") for text in commands):
            program, *arguments = shlex.split(command)
            result = subprocess.run(
                [python, *PROGRAMS[program], *arguments],
                cwd=folder,
                env=os.environ | OFFLINE,
                input="".join(TYPED.findall(shown)),
                capture_output=True,
                encoding="utf-8",
                timeout=600,
            )
            assert result.returncode == 0, result.stdout + result.stderr
            if shown:
                assert result.stdout == TYPED.sub("> ", shown)
            ran.append(program)
    assert ran == ["pip", "handrail", "handrail", "pytest"]
