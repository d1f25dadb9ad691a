"""The desk's way of saying no."""


class Refused(Exception):
    """Nothing was done. The text says why, and is fit to show to whoever asked."""


class NotSaved(Refused):
    """The database is out of use, so the same thing may work later."""

    def __init__(self) -> None:
        super().__init__("That could not be saved. Please try again in a moment.")
