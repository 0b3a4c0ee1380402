"""Read documents' outlines: how prominent each sentence's place is, and how much each part weighs."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from comprehensum_shared.signals.structure.prose import Prose
from comprehensum_shared.text.outline import Section
from comprehensum_shared.text.section_roles import Role, is_a_version, opens_the_appendices, role_of

_STANDING = {
    Role.SUMMARY: 4.0,
    Role.CLOSING: 3.0,
    Role.KEY: 2.0,
    Role.BODY: 1.0,
    Role.MINOR: 0.3,
    Role.MATTER: 0.0,
}
"""Against the section around it."""
_OPENING = 0.5  # what opening a paragraph adds, and opening a section
_LEAST_VERSIONS = 3
_SHORT_SUMMARY = 12  # sentences
_DEEPER = 0.6  # what the parts inside a section weigh together, against it
_FRONT = 0.25  # of a document: its own summary starts no later
_PREAMBLE = 0.1  # about so much of a document introduces it,
DIALOGUE = 0.1  # unless so many of its sentences open with a quotation mark, as in a story


class Part(NamedTuple):
    """A document, a section, the text above a section's subsections, or a paragraph of a summary."""

    first: int
    stop: int
    claim: float
    """To a share of its parent's weight: its standing times the root of its length."""
    children: list["Part"]
    is_document: bool = False


class Layout:
    """Its arrays are filled in as documents are read."""

    def __init__(self, prose: Prose) -> None:
        self._prose, self.prominence = prose, prose.fitness.copy()
        self.in_summary = np.zeros(len(prose.fitness), np.bool_)
        self.passage = np.zeros(len(prose.fitness), np.int32)
        """The first sentence under the same heading."""

    def read(self, root: Section) -> Part:
        return self._part(root.first, root.stop, 1, self._sections(root))._replace(is_document=True)

    def _sections(self, root: Section) -> list[Part]:
        whole, size = slice(root.first, root.stop), root.stop - root.first
        if self._prose.is_quotation[whole].mean() < DIALOGUE:
            # With no headings to tell where a summary or an introduction is, the start stands for them.
            start = _STANDING[Role.KEY if root.children else Role.SUMMARY]
            self.prominence[whole] *= 1 + (start - 1) * np.exp(-np.arange(size) / size / _PREAMBLE)
        if not root.children:
            self.passage[whole] = root.first
            return []
        self.prominence[whole] *= 1 + _OPENING * self._prose.opens[whole]
        changes = list(_lists_of_changes(root))
        if 2 * sum(each.stop - each.first for each in changes) < size:  # Or else they are its subject.
            for each in changes:
                self.prominence[each.first : each.stop] = 0
        lead = Section(root.first, root.own_stop)
        sections = zip([lead, *root.children], self._top_roles(root), strict=True)
        return [self._section(*each, 1) for each in sections]

    def _top_roles(self, root: Section) -> list[Role]:
        """Of the text above the first heading, then of each section. What precedes a summary is a cover."""
        size, roles = root.stop - root.first, list(map(role_of, root.children))
        front = root.first + _FRONT * size
        for place, child in enumerate(root.children):
            if roles[place] is Role.SUMMARY and child.first > front:
                roles[place] = Role.CLOSING
        has_a_summary = Role.SUMMARY in roles
        cover = roles.index(Role.SUMMARY) if has_a_summary else 0
        for place, child in enumerate(root.children):
            # So much under "Contents" or "Abstract" means that later headings were missed or misjudged.
            if roles[place] in (Role.SUMMARY, Role.MATTER) and 2 * (child.stop - child.first) > size:
                roles[place] = Role.BODY if child.first <= front else Role.MINOR
        late = (place for place, each in enumerate(root.children) if 2 * (each.first - root.first) > size)
        back = next((place for place in late if opens_the_appendices(root.children[place])), len(roles))
        for outside in (slice(cover), slice(back, None)):
            roles[outside] = [Role.MINOR if role is Role.BODY else role for role in roles[outside]]
        if root.own_stop > front:
            return [Role.BODY, *roles]
        above = slice(root.first, root.own_stop)
        lead = self._prose.is_prose[above][~self._prose.is_dateline[above]]
        return [Role.MATTER if has_a_summary or 2 * lead.sum() < len(lead) else Role.SUMMARY, *roles]

    def _section(self, section: Section, role: Role, outer: float) -> Part:
        standing = min(outer * _STANDING[role], _STANDING[Role.SUMMARY])
        parts = [self._passage(section.first, section.own_stop, standing, role is Role.SUMMARY)]
        for child in section.children:
            inner = role_of(child)
            parts.append(self._section(child, Role.KEY if inner is Role.SUMMARY else inner, standing))
        if role is Role.SUMMARY:
            self.in_summary[section.first : section.stop] = True
        return self._part(section.first, section.stop, _STANDING[role], parts)

    def _passage(self, first: int, stop: int, standing: float, is_summary: bool) -> Part:
        """Each paragraph of a summary makes a point of its own, and each sentence of a short one."""
        is_prose = self._prose.is_prose[first:stop]
        self.prominence[first:stop] *= standing * (1 + _OPENING * is_prose / np.cumsum(is_prose).clip(1))
        self.passage[first:stop] = first
        opens = self._prose.is_prose if stop - first <= _SHORT_SUMMARY else self._prose.opens
        cuts = first + 1 + np.flatnonzero(opens[first + 1 : stop]) if is_summary else ()
        paragraphs = [self._part(*each, 1, []) for each in pairwise([first, *map(int, cuts), stop])]
        return self._part(first, stop, 1, paragraphs)

    def _part(self, first: int, stop: int, standing: float, children: list[Part]) -> Part:
        children = [child for child in children if child.claim]
        length = float(np.minimum(self.prominence[first:stop], 1).sum())
        return Part(
            first, stop, standing * length**0.5, children[0].children if len(children) == 1 else children
        )


def _lists_of_changes(section: Section) -> Iterator[Section]:
    """Whatever its name, a section whose subsections are mostly versions is one."""
    for child in section.children:
        if sum(map(is_a_version, child.children)) >= max(_LEAST_VERSIONS, len(child.children) / 2):
            yield child
        else:
            yield from _lists_of_changes(child)


def weighed(parts: list[Part], weight: float = 1) -> Iterator[tuple[Part, float]]:
    """These parts and all inside them, each with its share of the weight."""
    total = sum(part.claim for part in parts)
    for part in parts:
        if part.claim:
            yield part, (share := weight * part.claim / total)
            yield from weighed(part.children, share if part.is_document else _DEEPER * share)
