import re

import pytest

from comprehensum.readers.formats.scripts import Scripts, subscript


def written(text):
    """Of a text with its raised parts in braces."""
    scripts, (done, *pieces) = Scripts(), re.split("[{}]", text)
    for raised, after in zip(pieces[::2], pieces[1::2], strict=True):
        done += scripts.raised(raised, done, after) + after
    return done


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10{6} and 10{−3}", "10⁶ and 10⁻³"),
        ("40 m{2} and x{n+1}", "40 m² and xⁿ⁺¹"),
        ("2{k} and e{a+b} and 2{(a+b)}", "2^k and e^(a+b) and 2^(a+b)"),
        ("(a+b){2} grows", "(a+b)² grows"),
        ("256{3} colours", "256³ colours"),
        ("dated by {14}C", "dated by ¹⁴C"),
        ("by {14}C dating", "by ¹⁴C dating"),
        ("It froze. {4}We left", "It froze. We left"),
        ("add 1{1}/2 cups", "add 1 ¹/2 cups"),
        ("the 21{st} of May", "the 21st of May"),
        ("Pearex{TM} and Plumex{®}", "PearexTM and Plumex®"),
        ("the best x{*} is", "the best x^* is"),
    ],
)
def test_raised_text_keeps_its_meaning(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It froze.{1} It thawed.{2,3}", "It froze. It thawed."),
        ("pears{†} and plums{[citation needed]}", "pears and plums"),
        ("growers{a} agreed", "growers agreed"),
        ("in 1999{7} alone", "in 1999 alone"),
        ("Growers{1} lost 40{2} trees", "Growers lost 40 trees"),
    ],
)
def test_a_note_mark_goes(text, expected):
    assert written(text) == expected


@pytest.mark.parametrize(("text", "expected"), [("2", "₂"), ("max ", "_max "), ("i,j", "_(i,j)"), (" ", " ")])
def test_lowered_text(text, expected):
    assert subscript(text) == expected
