"""What each punctuation mark does, and the case of letters."""

import numpy as np

from comprehensum_shared.arrays import Codes, Flags
from comprehensum_shared.text.punctuation import STOPS

BLANK, NEWLINE = ord(" "), ord("\n")
BREAK = "\u2029"
"""Unicode's paragraph separator. It stands between documents and in place of headings."""

STOP, PAUSE, BULLET, UNUSABLE, SINGLE_QUOTE, DOUBLE_QUOTE, BRACKET = range(1, 8)
"""Roles from SINGLE_QUOTE up come in pairs."""

ROLES = np.zeros(0x110000, np.uint8)
ROLES[0xD800:0xE000] = UNUSABLE  # lone surrogates, which sentencex refuses
SIDES = np.zeros(0x110000, np.int8)
"""1 for a mark that usually opens a pair, -1 for one that usually closes it."""

for _table, _value, _marks in (
    (ROLES, STOP, STOPS),
    (ROLES, PAUSE, ",;:，、；：،؛"),
    (ROLES, BULLET, "-*+–•‣⁃◦▪▫■□●○·・►▶➢✓✔\uf0b7"),
    (ROLES, SINGLE_QUOTE, "'`‘’‚‹›『』"),
    (ROLES, DOUBLE_QUOTE, '"“”„«»「」'),
    (ROLES, BRACKET, "()[]{}（）【】《》"),
    (SIDES, 1, "`‘‚‹『“„«「([{（【《"),
    (SIDES, -1, "’›』”»」)]}）】》"),
):
    _table[[ord(mark) for mark in _marks]] = _value


def is_upper(codes: Codes) -> Flags:
    return np.strings.isupper(codes.view("U1"))


def is_lower(codes: Codes) -> Flags:
    return np.strings.islower(codes.view("U1"))


def is_digit(codes: Codes) -> Flags:
    return (codes >= ord("0")) & (codes <= ord("9"))
