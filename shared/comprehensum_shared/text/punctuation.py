"""The one table of the marks that end a sentence, in every script."""

UNSPACED_STOPS = "。｡！？"
STOPS = f".!?…‼⁇⁈⁉؟۔।॥։።፧။។།{UNSPACED_STOPS}"
CLOSERS = "\"'”’»«“›)]」』）】》"
"""What may follow a stop. German closes a quotation with marks that open one in English."""
ENDINGS = frozenset(STOPS + CLOSERS)
