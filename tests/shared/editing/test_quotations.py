import pytest

from comprehensum import Document
from comprehensum_shared.editing.quotations import quoted_spans


def quoted(text, part=None):
    start = text.index(part or text)
    return [text[a:b] for a, b in quoted_spans(Document("d", text), start, start + len(part or text))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('She said "go" and then "stay".', ['"go"', '"stay"']),
        ("“It’s ‘fine’ now,” Ana’s aunt said.", ["“It’s ‘fine’ now,”"]),
        ("``He said `no,''' the pilot's mate said.", ["``He said `no,'''"]),
        ("''We sail,'' she said.", ["''We sail,''"]),
        ("'We can't sail,' she said.", ["'We can't sail,'"]),
        ("In the '70s, 'the pilots' union lost,' he said.", ["'the pilots' union lost,'"]),
        ("Sie sagte „nein“ und ging.", ["„nein“"]),
        ("The pilots' boat isn't 5\" wider, so get 'em.", []),
        ('He said, "We sail', ['"We sail']),
        ('We sail," he said.', ['We sail,"']),
    ],
)
def test_marks_of_each_style(text, expected):
    assert quoted(text) == expected


def test_a_quotation_reaches_later_sentences_of_its_paragraph_only():
    assert quoted('"We sail. We fish," he said.', 'We fish," he said.') == ['We fish,"']
    assert quoted('"We sail. We fish. We eat.', "We fish.") == ["We fish."]
    assert quoted('"We sail.\n\nThey fish.', "They fish.") == []
    assert quoted('They fish.\n\nWe sail," he said.', "They fish.") == []


def test_a_quotation_opened_out_of_reach_is_told_by_its_end():
    assert quoted('"' + "We sail. " * 1000 + 'We fish. We eat," he said.', "We fish.") == ["We fish."]
