"""Tools that staff run, and their approvals."""

from handrail.desk.parts import Part
from handrail.storage.tables import Staff


class StaffCalls(Part):
    async def awaiting(self, conversation: str, staff: Staff) -> list[object]:
        return []
