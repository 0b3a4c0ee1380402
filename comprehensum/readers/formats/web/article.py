"""Which of a page's blocks are its article, and which are the site around it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate

from comprehensum.readers.dates import find_date
from comprehensum.readers.formats.prose import ends_sentence, is_prose_cell
from comprehensum.readers.formats.web.blocks import Block, Box
from comprehensum.readers.formats.web.roles import NAVIGATION, OUTSIDE, TEXT_BLOCKS, is_article_body

_LEAST_ARTICLE = 200
"""In characters of prose, as are the next two."""
_MOST_IN_WIDGET = 500
_LONGEST_BYLINE = 150
_AGO = re.compile(r"\d+ \w+ ago\b")
BY_NAMES = re.compile(
    r"(?:By|by|BY|Von|Par|Por):? ((?:(?:[A-ZÀ-Þ][\w.'’-]*|and|&|de|van|von),?(?: |$)){2,12})(?:$|[|·•—–-]|on )"
)


def mark_surroundings(blocks: list[Block], root: Box) -> list[Block]:
    """Leave out the blocks that are not the article's. Returns those near its title that may be bylines."""
    page = _Page(blocks, root)
    page.leave_out_comments()
    page.narrow()
    page.leave_out_widgets()
    return page.trim()


class _Page:
    def __init__(self, blocks: list[Block], root: Box) -> None:
        self._blocks, self._root = blocks, root
        self._weights = [len(" ".join(block.text.split())) * _is_prose(block) for block in blocks]
        self._recount()
        self._links = self._totals(lambda block: len(block.text.strip()) * (block.left_out == NAVIGATION))
        self._headings = self._totals(lambda block: 0 < block.level <= 3)
        self._stamps = self._totals(_is_stamp)
        self._linked = self._totals(lambda block: block.is_linked)
        self._spine: list[Box] = []

    def leave_out_comments(self) -> None:
        """Signed and dated entries after the article. Where they open the page, as in a forum, they are it."""
        invites_replies = self._root.element.find(".//textarea") is not None
        first_entry = len(self._blocks)
        threads: list[Box] = []
        for box in _boxes(self._root, lambda box: invites_replies or not self._is_titled_article(box)):
            entries = [child for child in box.children if self._is_entry(child)]
            is_list = box.tag in ("ol", "ul") and invites_replies
            if entries and (is_list or len({_form(entry) for entry in entries}) < len(entries)):
                if 0.8 * self._prose(box) <= sum(map(self._prose, entries)):
                    threads += entries
                    first_entry = min(first_entry, entries[0].start)
        if threads and self._sums[first_entry] >= _LEAST_ARTICLE:
            done = 0
            for entry in sorted(threads, key=lambda entry: entry.start):
                self._leave_out(max(entry.start, done), done := max(entry.end, done), "comments")
            self._recount()

    def narrow(self) -> None:
        """Go down through the boxes that hold most of the prose, and judge what stands beside each."""
        holder = self._root
        mains = [box for box in _boxes(holder) if box.tag == "main" and self._prose(box)]
        if len(mains) == 1:
            self._keep_only(holder, mains[0].start, mains[0].end, self._title(holder, mains[0]))
            holder = mains[0]
        while holder.children:
            self._spine.append(holder)
            inner = max(holder.children, key=self._prose)
            if 2 * self._prose(inner) <= self._prose(holder) or inner.tag in TEXT_BLOCKS - {"section"}:
                break
            title = self._title(holder, inner)
            is_declared = is_article_body(inner.element) or inner.tag == "article"
            is_titled = title is not None and title >= inner.start and self._links[-1] > 0
            beside = [box for box in holder.children if box is not inner and not self._continues(box, inner)]
            for box in beside:
                holds_title = title is not None and box.start <= title < box.end
                is_standfirst = title is not None and title <= box.start < inner.start
                is_apart = (is_declared or is_titled) and not is_standfirst
                if not holds_title and (is_apart or self._is_mostly_links(box)):
                    self._leave_out(box.start, box.end)
            holder = inner
            if is_article_body(inner.element):
                break
        self._spine.append(holder)

    def leave_out_widgets(self) -> None:
        """Forms, asides that lead elsewhere, and teasers for other pages."""
        spine = {box.element for box in self._spine}
        for box in _boxes(self._root):
            if box.element not in spine and box.start < box.end and self._is_widget(box):
                self._leave_out(box.start, box.end)
            teasers = [child for child in box.children if self._is_teaser(child)]
            if len(teasers) > 1 and box.element not in spine:
                for teaser in teasers:
                    self._leave_out(teaser.start, teaser.end)

    def trim(self) -> list[Block]:
        """Leave out the bylines before the first sentence, and the headings after the last."""
        kept = [block for block in self._blocks if not block.left_out]
        if all(block.level for block in kept):  # Then what seemed to surround the article is all there is.
            for block in self._blocks:
                block.left_out = None if block.left_out == OUTSIDE else block.left_out
            return []
        while kept[-1].level:
            kept.pop().left_out = NAVIGATION
        start = next((at for at, block in enumerate(self._blocks) if not block.left_out), 0)
        opening = []
        for block in self._blocks[start : start + 30]:
            text = " ".join(block.text.split())
            if not block.left_out and not block.level and ends_sentence(text) and len(text) > _LONGEST_BYLINE:
                break
            if (
                not block.level
                and len(text) <= _LONGEST_BYLINE
                and (block.left_out or _is_byline(block, text))
            ):
                block.left_out = block.left_out or "bylines"
                opening.append(block)
        return [block for block in opening if block.left_out in ("bylines", NAVIGATION, OUTSIDE)]

    def _title(self, holder: Box, inner: Box) -> int | None:
        """Where the main heading of `inner` is: in it before its prose is half over, or else the last before it."""
        middle = bisect_left(self._sums, self._sums[inner.start] + self._prose(inner) / 2)
        first = bisect_left(self._titles, inner.start)
        if first < len(self._titles) and self._titles[first] < middle:
            return self._titles[first]
        return self._titles[first - 1] if first and self._titles[first - 1] >= holder.start else None

    def _keep_only(self, holder: Box, start: int, end: int, title: int | None) -> None:
        is_titled = title is not None and title < start and not self._blocks[title].is_linked
        for at in (*range(holder.start, start), *range(end, holder.end)):
            if not (is_titled and at == title):
                self._leave_out(at, at + 1)

    def _continues(self, box: Box, inner: Box) -> bool:
        """Whether it is more of the same text: a part of a text, a box of the same form, or a headed section."""
        if box.start == box.end or (box.tag == "aside" and inner.tag != "section"):
            return False
        if (
            _form(box) == _form(inner)
            and (box.element.get("class") or not box.element.get("id"))
            and box.tag not in ("td", "tr")
        ):
            return self._prose(box) > 0
        if inner.tag == "article" and self._links[-1]:
            return False
        has_links = self._links[box.end] > self._links[box.start]
        is_section = box.start > inner.start and self._blocks[box.start].level > 0
        return box.tag in TEXT_BLOCKS or inner.tag == "section" or (is_section and not has_links)

    def _is_mostly_links(self, box: Box) -> bool:
        return 2 * (self._links[box.end] - self._links[box.start]) > self._prose(box)

    def _is_titled_article(self, box: Box) -> bool:
        titled = bisect_left(self._titles, box.start) < bisect_left(self._titles, box.end)
        return (box.tag == "article" and titled) or is_article_body(box.element)

    def _is_entry(self, box: Box) -> bool:
        opening = min(box.start + 3, box.end)
        return (
            box.tag in ("li", "div", "article")
            and self._stamps[opening] > self._stamps[box.start]
            and self._linked[box.end] > self._linked[box.start]
            and self._headings[box.end] == self._headings[box.start]
            and box.end - box.start > 1
            and self._prose(box) > 0
        )

    def _is_widget(self, box: Box) -> bool:
        if box.tag == "aside":
            return self._links[box.end] > self._links[box.start] or box.element.find(".//form") is not None
        return box.tag == "form" and self._prose(box) < _MOST_IN_WIDGET

    def _is_teaser(self, box: Box) -> bool:
        """A short box whose heading is a link to another page."""
        if (
            box.tag not in ("div", "li", "article")
            or self._prose(box) > _MOST_IN_WIDGET
            or box.end - box.start > 8
        ):
            return False
        headings = (block for block in self._blocks[box.start : box.end] if block.level and block.is_linked)
        return any(
            block.element.xpath("(ancestor::a | .//a)[not(contains(@href, '#'))]") for block in headings
        )

    def _leave_out(self, start: int, end: int, kind: str = OUTSIDE) -> None:
        for at in range(start, end):
            block = self._blocks[at]
            if block.left_out != NAVIGATION:
                block.left_out = kind if self._weights[at] or _is_stamp(block) else NAVIGATION
            self._weights[at] = 0

    def _recount(self) -> None:
        self._sums = [0, *accumulate(self._weights)]
        self._titles = [
            at for at, block in enumerate(self._blocks) if block.level == 1 and not block.left_out
        ]

    def _prose(self, box: Box) -> int:
        return self._sums[box.end] - self._sums[box.start]

    def _totals(self, measure: Callable[[Block], int]) -> list[int]:
        return [0, *accumulate(map(measure, self._blocks))]


def _boxes(root: Box, enters: Callable[[Box], bool] = lambda _: True) -> Iterator[Box]:
    waiting = [root]
    while waiting:
        yield (box := waiting.pop())
        waiting += filter(enters, box.children)


def _form(box: Box) -> tuple[str, str]:
    return box.tag, "".join(box.element.get("class", "").split()[:1])


def _is_prose(block: Block) -> bool:
    return not block.left_out and not block.level and is_prose_cell(block.text.strip()[-200:])


def _is_stamp(block: Block) -> bool:
    """A line that dates something."""
    text = block.text.strip()
    if len(text) > _LONGEST_BYLINE or ends_sentence(text) or not any(map(str.isdigit, text)):
        return False
    return bool(block.element.find(".//time") is not None or _AGO.search(text) or find_date(text))


def _is_byline(block: Block, text: str) -> bool:
    if ends_sentence(text):
        return False
    plain_words = sum(word.islower() for word in text.split())
    is_signed = block.element.xpath("descendant-or-self::*[@rel='author' or @itemprop='author']")
    in_list = block.element.tag == "li"
    return bool(
        BY_NAMES.match(text) or is_signed or (_is_stamp(block) and plain_words <= (0 if in_list else 3))
    )
