"""What the desk knows of a customer's browser."""

from handrail.desk.parts import Part


class Visitors(Part):
    pass
