"""The trail of everything that moved money or changed access."""

from handrail.desk.parts import Part


class Audit(Part):
    pass
