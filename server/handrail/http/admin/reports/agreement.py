"""The section on how often staff agreed with the agent."""

from sqlmodel import Session

from handrail.desk.reports import sums
from handrail.desk.reports.scope import Scope
from handrail.desk.stores import Store
from handrail.dialogue.by_staff.wording import title_of
from handrail.http.admin.reports.section import Cell, Section
from handrail.storage.reports import ChatApproval
from handrail.storage.tables import table_of

_approvals = table_of(ChatApproval)


def by_tool(session: Session, scope: Scope, store: Store) -> Section:
    found = sums.count(session, scope, _approvals.c.tool, _approvals.c.outcome, table=_approvals)
    rows: list[list[Cell]] = []
    for tool in sorted({tool for tool, _ in found}):
        yes, no, neither = (found[tool, each] for each in ("approved", "refused", "undecided"))
        # Rounded down, so that 100% means every time.
        agreed: Cell = 100 * yes // (yes + no) if yes + no else ""
        rows.append([title_of(tool), yes, no, neither, agreed])
    return Section(
        "How often staff agreed",
        "Changes that the agent left to staff. The share is of those that were decided. "
        "The others still wait, or staff ended the chat another way.",
        ["Tool", "Approved", "Refused", "Not decided", "Agreed (%)"],
        rows,
        {"Approved": "green", "Refused": "orange", "Not decided": "blue"},
        "No change has needed approval.",
        "shares",
    )
