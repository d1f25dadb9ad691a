"""Finds conversations by word, email or order."""

from handrail.desk.parts import Part


class Search(Part):
    pass
