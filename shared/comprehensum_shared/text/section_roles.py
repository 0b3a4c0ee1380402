"""What a section is for, by the name in its heading."""

import re
from enum import Enum, auto

from comprehensum_shared.text.divisions import ATTACHED
from comprehensum_shared.text.outline import Section


class Role(Enum):
    SUMMARY = auto()
    CLOSING = auto()
    KEY = auto()
    """It says what the work is for, or what came of it."""
    BODY = auto()
    MINOR = auto()
    """It backs up the body."""
    MATTER = auto()
    """It is about the document, and not about its subject."""


# In these patterns "_" stands for a space.
_MATTER = r"""references | bibliography | works_cited | (?:foot|end)notes? | see_also | further_reading
    | external_links | (?:table_of_)?contents | list_of_(?:tables|figures) | glossary.* | key_?words
    | (?:\w+_and_)?(?:acronyms|abbreviations).* | (?:\w+_)?acknowledge?ments?.* | about_the_authors?
    | author\S*_(?:contributions?|information|address(?:es)?) | (?:conflicts?_of|competing)_interests?
    | (?:data|code)_availability.* | (?:full_)?copyright_(?:notice|statement) | disclaimers? | legal_notices?
    | contact_(?:us|information) | change_?log | (?:revision|document)_history | exhibits(?:,.*|_and_.*)?
    | exhibit_index | (?:.*_)?forward.looking_(?:statements?|information) | safe_harbor_statement.*
    | (?:document|report)_(?:structure|organi[sz]ation) | available_information | .*project_gutenberg.*
    | literatur(?:verzeichnis)? | einzelnachweise | weblinks | danksagung | bibliographie | références
    | remerciements | referencias | bibliografía | agradecimientos | литература | примечания | 参考文献"""
_MAYBE_MATTER = r"""notes? | sources | citations | index | funding | copyright | licen[cs]e | contacts?
    | signatures? | certifications?"""
_MINOR = r"""appendi(?:x|ces) | annex(?:es)? | supplementary | financial_statements | related_works? | preface
    | foreword | accounting_(?:policies|estimates) | non-gaap | controls_and_procedures"""
_SUMMARY = r"""abstract | syllabus | synopsis | headnote | tl;?dr | in_brief | executive_overview
    | (?:\w+_){0,2}(?:summary|highlights|at_a_glance) | summary_(?:for|of)(?:_\w+){1,3} | what_\w+_found
    | (?:key|main)_(?:findings|points|messages|takeaways)
    | zusammenfassung | kurzfassung | résumé | resumen | resumo | sommario | аннотация | 摘要 | 要旨"""
_CLOSING = r"conclusions? | concluding | fazit | conclusiones"
_KEY = r"""summary | highlights | overview | introduction | introductory | purpose | results | findings
    | recommendations | discussion_and | outlook | einleitung | introducción"""
_PATTERNS = {
    role: re.compile(pattern.replace("_", "[ ]"), re.VERBOSE)
    for role, pattern in {
        Role.MATTER: rf"^(?:{_MATTER})$",
        Role.MINOR: rf"^(?:{_MAYBE_MATTER})$ | \b(?:{_MINOR})\b",
        Role.SUMMARY: rf"^(?:{_SUMMARY})$",
        Role.CLOSING: rf"^(?:\S+_){{0,2}}(?:{_CLOSING})\b",
        Role.KEY: rf"^(?:\S+_)?(?:{_KEY})\b | \b(?:{_KEY})$ | ^(?:general|(?:our_)?business|about_us)$",
    }.items()
}
_DECISIONS = re.compile(r"(?i)\W*(?:conclusions?|resolutions?|decisions?|outcomes?)\b[^.]{0,20}$")
_ACTIONS = re.compile(r"(?i)\W*(?:action (?:items?|points?)|actions|(?:suggested )?next steps)\W*$")
_VERSION = re.compile(r"(?i)(?:(?:version|release) v?|v)\d+\.\d")
_APPENDICES = re.compile(r"(?i)\b(?:appendices|appendixes|annexes)$")
_ATTACHED = ATTACHED | {"note"}
_LONGEST_NAME = 200


def role_of(section: Section) -> Role:
    name = section.name[:_LONGEST_NAME].casefold()
    named = next((role for role, pattern in _PATTERNS.items() if pattern.search(name)), Role.BODY)
    return Role.MINOR if section.label in _ATTACHED and named is not Role.MATTER else named


def is_a_version(section: Section) -> bool:
    return bool(_VERSION.match(section.name))


def opens_the_appendices(section: Section) -> bool:
    return bool(_APPENDICES.search(section.name[:_LONGEST_NAME]))


def is_of_decisions(heading: str) -> bool:
    return bool(_DECISIONS.match(heading))


def is_of_actions(heading: str) -> bool:
    return bool(_ACTIONS.match(heading))
