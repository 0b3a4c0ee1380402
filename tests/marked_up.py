"""Sentences wrapped at random in markup that must not change them."""

SENTENCES = [
    "Posted a loss of $4 million in the third quarter.",
    "Never call reset() on a running kiln.",
    "Comments on the cookie policy close on March 1.",
    "Share prices fell by 3.5% (see the related note).",
    "By Friday the café will take 50 µg samples.",
    "The author's footer needs no caption!",
    "Subscribe to nothing before the audit ends.",
]
NAMES = (
    "share-price comments sidebar footer nav byline caption hidden related cookie ad references meta credit"
)
TAGS = "a abbr b bdi cite code data dfn em font i ins kbd label mark samp small span strong time u var x-term"


def attributes(chance):
    return f'id="{chance.choice(NAMES.split())}" class="{" ".join(chance.sample(NAMES.split(), 2))}"'


def in_tag(chance, text):
    tag = chance.choice(TAGS.split())
    link = f' href="{chance.choice(["kiln.html", "#part"])}"' * (tag == "a")
    return f"<{tag}{link} {attributes(chance)}>{text}</{tag}>"


def wrapped(chance, sentence, wrap):
    """With `wrap` around some runs of its words, which may be all of them."""
    pieces = sentence.split()
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(pieces))
        end = chance.randint(start + 1, len(pieces))
        pieces[start:end] = [wrap(chance, " ".join(pieces[start:end]))]
    return " ".join(pieces)
