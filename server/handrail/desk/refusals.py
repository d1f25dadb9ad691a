"""The desk's way of saying no."""


class Refused(Exception):
    """Nothing was done. The text says why, and is fit to show to whoever asked."""
