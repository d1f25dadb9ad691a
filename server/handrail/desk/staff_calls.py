"""Tools that staff run, and their approvals."""

from handrail.desk.parts import Part


class StaffCalls(Part):
    pass
