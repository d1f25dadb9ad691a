"""One local reader on the real model, shared by every test that needs it."""

from functools import cache

from handrail.dialogue.stock import STOCK_KINDS, stock_question
from handrail.reading.local import LocalReader


@cache
def local_reader():
    """Prepared for the stock questions. It learns a store's own when first asked them."""
    reader = LocalReader()
    reader.prepare([stock_question(kind) for kind in STOCK_KINDS])
    return reader
