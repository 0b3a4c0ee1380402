"""The one table of the marks that end a sentence, in every script."""

UNSPACED_STOPS = "。｡！？"
STOPS = f".!?…‼⁇⁈⁉؟۔।॥։።፧။។།{UNSPACED_STOPS}"
CLOSERS = "\"'”’»«“›)]」』）】》"
"""What may follow a stop. German closes a quotation with marks that open one in English."""
ENDINGS = frozenset(STOPS + CLOSERS)
DOUBLE_QUOTES, QUESTION_MARKS, COLONS = frozenset('"“”'), frozenset("?？؟"), frozenset(":：")
NESTED_BULLETS = "•◦▪"
"""With which readers mark the items of a list, from the outermost."""


def gap_after(sentence: str) -> str:
    """One with no full stop ends its line, or it would run into the next. A wide stop needs no space."""
    if sentence[-1:] not in ENDINGS or (sentence[-1] == ")" and set(STOPS).isdisjoint(sentence)):
        return "\n"
    return "" if sentence.rstrip(CLOSERS).endswith(tuple(UNSPACED_STOPS)) else " "
