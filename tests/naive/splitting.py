"""Slow, obvious versions of the splitter's kernels."""

import re


def flowed_words(text):
    """The words with one blank between them, and the original offset of each visible character."""
    return " ".join(text.split()), [at for at, character in enumerate(text) if not character.isspace()]


def word_before(text, end):
    return re.search(r"(?:[^\W_]+(?:\.[^\W_]+)*)?\Z", text[:end])[0]


def word_after(text, start):
    return re.match(r"[ \"()]*((?:[^\W_]+(?:\.[^\W_]+)*)?)", text[start:])[1]


def stops(paragraph):
    """(start, end) of each run of stops that is neither last nor inside brackets, which do not nest."""
    asides = [found.span() for found in re.finditer(r"\([^()]*\)", paragraph)]
    return [
        found.span()
        for found in re.finditer(r"[.?]+\)?", paragraph)
        if found.end() < len(paragraph) and not any(a < found.start() and found.end() < b for a, b in asides)
    ]


def even_chunks(count, most):
    """The sizes of the fewest chunks of at most `most` words, as even as can be."""
    chunks = -(-count // most)
    return sorted(count // chunks + (chunk < count % chunks) for chunk in range(chunks))
