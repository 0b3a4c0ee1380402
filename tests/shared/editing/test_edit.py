import pytest

from comprehensum_shared.editing.edit import Edit, edited


@pytest.mark.parametrize(
    ("text", "edits", "expected"),
    [
        ("Okonjo\n  left.", [(0, 0, "Dalia")], "[Dalia] Okonjo left."),
        ("He, too, left.", [(2, 2, "Wilf")], "He [Wilf], too, left."),
        ("It sued the Co., twice.", [(15, 15, "Acme")], "It sued the Co. [Acme], twice."),
        ("But Okonjo left.", [(4, 4, "mayor"), (0, 4, "")], "[Mayor] Okonjo left."),
        ("But it's late.", [(0, 4, "")], "It's late."),
        ("But iPhones sold.", [(0, 4, "")], "iPhones sold."),
        ("But os.path works.", [(0, 4, "")], "os.path works."),
        ("It sued Acme Co. Monday.", [(16, 23, "")], "It sued Acme Co."),
        ("it ran [1].", [(6, 10, "")], "it ran."),
    ],
)
def test_spacing_and_capitals(text, edits, expected):
    assert edited(text, 0, len(text), [Edit(a, b, "name", words) for a, b, words in edits]) == expected
