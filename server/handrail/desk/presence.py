"""Who is online, viewing or typing."""

from handrail.desk.parts import Part


class Presence(Part):
    pass
