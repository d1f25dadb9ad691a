"""Photos in a conversation."""

from handrail.desk.parts import Part


class Photos(Part):
    pass
