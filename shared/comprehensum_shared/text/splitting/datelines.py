"""News datelines, such as "LONDON (AP) _ ", which are no part of the sentence after them."""

import re

from comprehensum_shared.arrays import Flags, Ints
from comprehensum_shared.text.splitting.marks import is_upper
from comprehensum_shared.text.splitting.unwrap import Flow

_PLACE = r"[A-Z][A-ZÀ-Þ.'’]{1,20}+(?:[ /-](?:[a-z]{1,3}['’ ])?[A-ZÀ-Þ][A-ZÀ-Þ.'’]{0,20}+){0,4}+"
_DETAIL = r", ?[A-Z\d][\w.'’-]{0,20}+(?: (?:of |and )?[A-Z\d][\w.'’-]{0,20}+){0,3}+"  # a region or a date
_AGENCY = r" ?\([A-Z][\w .&/-]{1,24}\)| /\w{2,20}/"
_DATELINE = (
    rf"(?P<place>{_PLACE})(?P<source>(?:{_DETAIL}){{0,3}}+(?:(?:{_AGENCY})(?:{_DETAIL})?){{0,2}})"
    r"(?P<dash> _ | ?(?:--|—|―) ?| [–-] )(?=[`'\"“‘]{0,2}[A-Z\d$])"
)
# One word that is no adverb or adjective, or a name that is built as those of cities are.
_BARE_PLACE = (
    r"\S+(?<!LY)(?<!ED)(?<!FUL)(?<!OUS)(?<!BLE)(?<!ENT)(?<![^J]ING)(?<!SOME)|.+ (?:CITY|BEACH|TOWN|DC|D\.C\.)"
    r"|(?:LOS|LAS|LA|EL|SANT?A?|S[AÃ]O|ST\.|FORT|RIO DE|HONG|TEL|BUENOS|KUALA|ABU|ADDIS) \S+"
    r"|NEW (?:YORK|DELHI|ORLEANS)|UNITED NATIONS|THE HAGUE"
)
# Capitals before a dash that name no place, and carry meaning.
_LABELS = """WARNING CAUTION DANGER NOTE NOTICE IMPORTANT URGENT UPDATE UPDATED EDIT CORRECTION BREAKING ALERT
    ERROR TODO TIP EXAMPLE SUMMARY ABSTRACT CONCLUSION CONCLUSIONS RESULTS METHODS BACKGROUND QUESTION ANSWER
    PROS CONS CHAPTER PART SECTION ARTICLE STEP NOT NO DO NEVER AVOID GREAT GOOD BAD TERRIBLE EXCELLENT FALSE
    TRUE LOVE PERFECT AWFUL AMAZING BEWARE SCAM JUNK"""


def skip_datelines(flow: Flow, text: str, near_top: Flags) -> Ints:
    """Where each paragraph's first sentence starts."""
    starts = flow.starts.copy()
    shouted = (is_upper(flow.codes[starts]) & is_upper(flow.codes[starts + 1])).nonzero()[0]
    if len(shouted):
        match = re.compile(_DATELINE).match
        for paragraph, start in zip(shouted.tolist(), starts[shouted].tolist(), strict=True):
            found = match(text, start)
            if found and _is_dateline(found, near_top[paragraph]):
                starts[paragraph] = found.end()
    return starts


def _is_dateline(found: re.Match[str], near_top: bool) -> bool:
    place, source, dash = found.groups()
    if not set(place.split()).isdisjoint(_LABELS.split()):
        return False
    if dash == " _ " or (source.endswith((")", "/")) and (near_top or "," in source or "(AP)" in source)):
        return True
    if not source and not re.fullmatch(_BARE_PLACE, place):
        return False
    # With no agency to vouch for it, it may be a subject before an aside: "NASA — Boeing's client — said".
    rest = found.string[found.end() : found.end() + 200].partition("\n")[0].partition(". ")[0]
    aside = rest.count(dash) == 1 and len(place) < 6
    return (
        near_top and len(place) > 3 and not aside and not rest.isupper() and (bool(source) or dash != " - ")
    )
