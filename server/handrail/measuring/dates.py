"""Measures whether a date slot's candidates are exactly the dates in a message."""

import re
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from handrail.dialogue.dates import Lean, find_dates
from handrail.measuring.asking import over_cases
from handrail.measuring.report import Figure, Report
from handrail.measuring.rows import Row, read_rows
from handrail.sheets import BadRow


def measure(files: Sequence[Path], today: date, lean: Lean, locale: str) -> Report:
    cases = [case for file in files for case in read_rows(file, ("text", "dates"), _parse)]

    async def find(text: str) -> set[str]:
        return {found.value for found in find_dates(text, today, lean, locale)}

    found = over_cases([text for text, _ in cases], find)
    pairs = [(wanted, got) for (_, wanted), got in zip(cases, found, strict=True)]
    recalled = (day in got for wanted, got in pairs for day in wanted)
    precise = (day in wanted for wanted, got in pairs for day in got)
    return Report(
        title=f"Dates: {len(cases):,} messages on {today}, leaning to the {lean}, in {locale}",
        figures=[
            Figure.of("right", "Whole set right", (wanted == got for wanted, got in pairs)),
            Figure.of("found", "Dates that were found", recalled),
            Figure.of("candidates_right", "Candidates that were right", precise),
        ],
        predictions=[{"dates": sorted(got)} for got in found],
        mistakes=[(_listed(wanted), _listed(got)) for wanted, got in pairs if wanted != got],
    )


def _parse(row: Row) -> tuple[str, set[str]]:
    listed = row.cells["dates"]
    if not isinstance(listed, list):
        listed = re.findall(r"""[^\s,;|\[\]"']+""", row.cell("dates"))
    try:
        return row.text, {date.fromisoformat(str(day).strip()).isoformat() for day in listed}
    except ValueError:
        what = f"its dates are {row.cells['dates']!r}"
        raise BadRow(what, "Write each as year-month-day, such as 2019-03-08.") from None


def _listed(days: set[str]) -> str:
    return " ".join(sorted(days)) or "none"
