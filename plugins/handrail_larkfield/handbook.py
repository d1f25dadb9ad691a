"""The written policy, by section."""

import re
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from handrail import Point, SetupError
from handrail_larkfield.rules import Section

_SECTION = re.compile(r"^#+\s+(\d+\.\d+)\.?\s+([^\n]+)\n(.*?)(?=^#|\Z)", re.MULTILINE | re.DOTALL)


class Handbook(BaseModel):
    sections: dict[str, tuple[str, str]]
    """A title and its wording, by number."""

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            found = _SECTION.findall(file.read_text("utf-8-sig"))
        except (OSError, UnicodeDecodeError) as error:
            raise SetupError(f"{file} could not be read as UTF-8 text: {error}") from None
        sections = {n: (title.strip(), " ".join(text.split())) for n, title, text in found}
        if missing := [each for each in Section if each not in sections]:
            fix = f'Give each a heading, such as "### {missing[0]} Title".'
            raise SetupError(f"{file} lacks the sections {', '.join(missing)}. {fix}")
        return cls(sections=sections)

    def cite(self, section: Section, text: str, *, tool: str = "", receipt: str = "") -> Point:
        title, wording = self.sections[section]
        name = f"{section} {title}"
        return Point(text=text, section=name, wording=wording, tool=tool, receipt=receipt)
