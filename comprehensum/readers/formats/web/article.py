"""Which of a page's blocks are its article, and which are the site around it."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from comprehensum.readers.formats.prose import ends_sentence, is_prose_cell, tidy
from comprehensum.readers.formats.web.blocks import Block, Box
from comprehensum.readers.formats.web.roles import NAVIGATION, OUTSIDE, TEXT_BLOCKS, is_article_body
from comprehensum.readers.formats.web.signatures import is_dated, is_title

# In characters of prose.
_LEAST_ARTICLE = 200
_MOST_IN_WIDGET = 500

_THREAD = re.compile("comment(?!ar)|repl(?:y|ies)|respons", re.IGNORECASE)
_COPYRIGHT = re.compile(r"©|Copyright (?:©|\(c\)|\d{4})")
_WORDS = re.compile(r"[\u3040-\u9fff]{2}|[^\W\d_]+")
_CELLS = ("tr", "td", "th")
_OF_A_TEXT = ("main", "article", "section")


def leave_out_surroundings(blocks: list[Block], root: Box) -> None:
    page = _Page(blocks, root)
    page.leave_out_comments()
    page.leave_out_widgets(article=page.narrow())
    keep_afterwords(blocks, root, had_text=page.text)
    kept = [block for block in blocks if not block.left_out]
    if all(block.level for block in kept):  # Then what seemed to surround the article is all that there is.
        for block in blocks:
            block.left_out = None if block.left_out == OUTSIDE else block.left_out
    else:
        while kept[-1].level:
            kept.pop().left_out = NAVIGATION


def keep_afterwords(blocks: list[Block], root: Box, had_text: Callable[[Box], int] | None = None) -> None:
    """Sentences in an article's own footer or address, such as a correction.

    `had_text` measures a box before the site was left out. Without it, all of the page is the article.
    """
    has_text, feet = _Tally(blocks, lambda block: not block.left_out), set()
    waiting = [(root, had_text is None, False)]
    while waiting:
        box, in_article, in_foot = waiting.pop()
        is_apart = box.tag in ("nav", "dialog") or (in_foot and box.tag in ("form", "aside"))
        if is_apart or (had_text and had_text(box) and not has_text(box)):
            continue
        if box.tag in ("article", "main") or is_article_body(box.element):
            in_article = has_text(box) > 0
        in_foot |= in_article and box.element.tag in ("footer", "address") and not box.element.get("role")
        if in_foot and not box.element.xpath("a[@rel] | span/a[@rel]"):  # A blog's line of tags and author.
            feet.add(box.element)
        waiting += ((child, in_article, in_foot) for child in box.children)
    for block in blocks:
        if block.element in feet and block.left_out in (OUTSIDE, "bylines") and ends_sentence(block.text):
            plain_words = sum(not word.istitle() for word in _WORDS.findall(block.text))
            if plain_words > 2 and not block.level and not _COPYRIGHT.search(block.text):
                block.left_out = None


class _Tally:
    """A measure of blocks, summed over any box in constant time."""

    def __init__(self, blocks: list[Block], measure: Callable[[Block], int]) -> None:
        self.before = [0, *accumulate(map(measure, blocks))]
        self.total = self.before[-1]

    def __call__(self, box: Box) -> int:
        return self.before[box.end] - self.before[box.start]


class _Page:
    def __init__(self, blocks: list[Block], root: Box) -> None:
        self._blocks, self._root = blocks, root
        self._boxes = list(_boxes_in(root))
        self._prose = _Tally(blocks, _prose_length)
        self.text = _Tally(blocks, lambda block: len(block.text) * (not block.left_out))
        self._links = _Tally(blocks, lambda block: len(block.text) * (block.left_out == NAVIGATION))
        self._headings = _Tally(blocks, lambda block: 0 < block.level <= 3)
        self._statements = _Tally(blocks, _says_something)
        self._linked = _Tally(blocks, lambda block: block.linked)
        stated = tidy(root.element.findtext("head/title") or "")
        self._titles = [
            at
            for at, block in enumerate(blocks)
            if not block.left_out and (block.level == 1 or (block.level and is_title(block.text, stated)))
        ]

    def leave_out_comments(self) -> None:
        """Signed entries after the article. Where they open the page, as in a forum, they are it."""
        has_reply_form = self._root.element.find(".//textarea") is not None
        comments = [entry for box in self._boxes for entry in self._thread(box, has_reply_form)]
        comments.sort(key=lambda entry: entry.start)
        if comments and self._prose.before[comments[0].start] >= _LEAST_ARTICLE:
            done = 0
            for entry in comments:
                self._leave_out(range(max(entry.start, done), done := max(entry.end, done)), "comments")
            self._prose = _Tally(self._blocks, _prose_length)

    def narrow(self) -> Box:
        """The innermost box of the article. On the way down to it, what stands beside is judged."""
        holder = main = self._only(lambda box: box.tag == "main" and self._prose(box) > 0) or self._root
        title = self._title(self._root, main)
        outside = (*range(main.start), *range(main.end, self._root.end))
        self._leave_out(at for at in outside if at != title or self._blocks[at].linked)
        declared = self._only(
            lambda box: (
                (is_article_body(box.element) or (box.tag == "article" and self._holds_title(box)))
                and main.start <= box.start < box.end <= main.end
                and (box.start, box.end) != (main.start, main.end)
                and self._prose(box) >= _LEAST_ARTICLE
            )
        )
        while inner := self._inner(holder, declared):
            declared = None if inner is declared else declared
            title = self._title(holder, inner)
            for box in holder.children:
                if box is not inner and self._is_apart(box, inner, holder, title):
                    self._leave_out(range(box.start, box.end))
            holder = inner
        return holder

    def leave_out_widgets(self, article: Box) -> None:
        """Forms, asides that lead elsewhere, and teasers for other pages."""
        for box in self._boxes:
            if box.start > article.start or box.end < article.end:
                teasers = [child for child in box.children if self._is_teaser(child)]
                for widget in [box] if self._is_widget(box) else teasers if len(teasers) > 1 else []:
                    self._leave_out(range(widget.start, widget.end))

    def _only(self, test: Callable[[Box], bool]) -> Box | None:
        """The box that passes, if any others that do are inside it."""
        found = list(filter(test, self._boxes))
        return found[0] if found and all(box.end <= found[0].end for box in found) else None

    def _inner(self, holder: Box, declared: Box | None) -> Box | None:
        """The child that holds the article, unless `holder` is its body."""
        if declared:
            return next(box for box in holder.children if box.start <= declared.start < box.end)
        inner = max(holder.children, key=self._prose, default=None)
        if not inner or is_article_body(holder.element) or 2 * self._prose(inner) <= self._prose(holder):
            return None
        own_text = sum(
            self._prose(box) for box in holder.children if box.tag in TEXT_BLOCKS and box is not inner
        )
        is_text = inner.tag in TEXT_BLOCKS - {"section"} or own_text >= _LEAST_ARTICLE
        return None if is_text else inner

    def _title(self, holder: Box, inner: Box) -> int | None:
        """Where the main heading is: in the first half of `inner`, or else the last one before it."""
        middle = bisect_left(self._prose.before, self._prose.before[inner.start] + self._prose(inner) / 2)
        first = bisect_left(self._titles, inner.start)
        if first < len(self._titles) and self._titles[first] < middle:
            return self._titles[first]
        return self._titles[first - 1] if first and self._titles[first - 1] >= holder.start else None

    def _holds_title(self, box: Box) -> bool:
        return bisect_left(self._titles, box.start) < bisect_left(self._titles, box.end)

    def _is_apart(self, box: Box, inner: Box, holder: Box, title: int | None) -> bool:
        """Whether a box beside the one that holds the article is no part of it."""
        if title is not None and box.start <= title < box.end:
            return False
        is_standfirst = box.start < inner.start and (
            box.tag == "header" if title is None else title < box.start
        )
        is_titled = title is not None and title >= inner.start
        is_declared = (inner.tag == "article" and is_titled) or is_article_body(inner.element)
        heading = self._blocks[box.start - 1]
        if (
            heading.level
            and heading.element is box.element.getprevious()
            and not is_titled
            and not is_declared
        ):
            return False  # A section of the text that `inner` is also a section of.
        if is_standfirst or (holder.tag in _OF_A_TEXT and not is_titled and not is_declared):
            return 2 * self._links(box) > self.text(box) and box.tag not in TEXT_BLOCKS
        if _are_alike(box, inner) and self._prose(box):
            return False
        is_site = self._links.total > 0
        if is_site and is_declared:
            return True
        if box.tag in TEXT_BLOCKS or (box.tag == "aside" and inner.tag == "section" and not is_titled):
            return box.tag == "section" and box.element.find(".//form") is not None
        if self._prose(box) > _MOST_IN_WIDGET:
            return 3 * self._linked(box) > self._prose(box)
        if self._links(box) or any(
            _COPYRIGHT.match(block.text) for block in self._blocks[box.start : box.end]
        ):
            return True
        is_section = box.start > inner.start and self._blocks[box.start].level > 0
        stands_outside = is_titled and not is_section and box.tag not in _CELLS
        return is_site and (stands_outside or not self._statements(box))

    def _thread(self, box: Box, has_reply_form: bool) -> list[Box]:
        """Its children, if they have the form of comments, and a reply form or their names bear that out."""
        entries = [child for child in box.children if self._is_entry(child)]
        if not entries or sum(map(self._prose, entries)) < 0.8 * self._prose(box):
            return []
        are_many = len({_form(entry) for entry in entries}) < len(entries)
        are_dated = all(
            any(map(is_dated, self._blocks[each.start : min(each.start + 3, each.end)]))
            for each in entries[:5]
        )
        are_named = all(_THREAD.search(entry.element.get("class", "")) for entry in entries)
        is_list = are_many or box.tag in ("ol", "ul")
        return (
            entries
            if (are_named and (are_many or are_dated)) or (is_list and are_dated and has_reply_form)
            else []
        )

    def _is_entry(self, box: Box) -> bool:
        """Prose with a line of another kind, such as a name, before or after it."""
        return (
            box.tag in ("li", "div", "article")
            and self._prose(box) > 0
            and not self._headings(box)
            and not all(_says_something(self._blocks[at]) for at in (box.start, box.end - 1))
            and box.end - box.start > 1
        )

    def _is_widget(self, box: Box) -> bool:
        if box.tag == "aside":
            return bool(self._links(box) or not self._statements(box) or box.element.xpath(".//form"))
        return box.tag == "form" and self._prose(box) < _MOST_IN_WIDGET

    def _is_teaser(self, box: Box) -> bool:
        """A short box whose heading is a link to another page."""
        is_short = self._prose(box) < _MOST_IN_WIDGET and box.end - box.start <= 8
        return (
            is_short
            and box.tag in ("div", "li", "article")
            and any(
                block.level
                and block.linked
                and block.element.xpath("(ancestor::a | .//a)[not(contains(@href, '#'))]")
                for block in self._blocks[box.start : box.end]
            )
        )

    def _leave_out(self, places: Iterable[int], kind: str = OUTSIDE) -> None:
        """A site's labels count as navigation, since nobody would miss them."""
        for block in map(self._blocks.__getitem__, places):
            if not block.left_out:
                block.left_out = kind if _prose_length(block) or is_dated(block) else NAVIGATION


def _boxes_in(root: Box) -> Iterator[Box]:
    """In the page's order."""
    waiting = [root]
    while waiting:
        yield (box := waiting.pop())
        waiting += reversed(box.children)


def _form(box: Box) -> tuple[str, str]:
    return box.tag, "".join(box.element.get("class", "").split()[:1])


def _are_alike(box: Box, other: Box) -> bool:
    """Boxes with no class and their own ids are a layout's regions."""
    is_region = box.tag in _CELLS or (box.element.get("id") and not box.element.get("class"))
    return box.tag == other.tag == "article" or (_form(box) == _form(other) and not is_region)


def _prose_length(block: Block) -> int:
    is_prose = not block.left_out and not block.level and is_prose_cell(block.text[-100:])
    return len(block.text) * is_prose


def _says_something(block: Block) -> bool:
    if block.left_out or block.level:
        return False
    return ends_sentence(block.text) or block.element.tag in ("li", "td") or len(block.text) > 100
