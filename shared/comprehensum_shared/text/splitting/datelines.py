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
# A label such as "MYTH — " has the same form, so a dateline must name a known agency or place.
_WIRE = re.compile(
    r"[(/](?:AP|AFP|ANI|ANSA|AAP|CNN|CP|DPA|EFE|IANS|PA|PTI|TASS|UPI|Reuters|Bloomberg|Xinhua|Kyodo|Yonhap"
    r"|Interfax|[\w ]*(?:News|Press|Wire|Times|Post)\w*)[)/]",
    re.IGNORECASE,
)
_STATE = re.compile(r", ?(?:[A-Z]\.[A-Z]\.|[A-Z][a-z]{1,4}\.)(?:,|$)")
_CITIES = """ABUJA ADDIS_ABABA AMMAN AMSTERDAM ANKARA ATHENS ATLANTA BAGHDAD BANGKOK BEIJING BEIRUT
    BELGRADE BERLIN BOGOTA BOSTON BRASILIA BRUSSELS BUDAPEST BUENOS_AIRES CAIRO CANBERRA CAPE_TOWN
    CARACAS CHICAGO COPENHAGEN DALLAS DAMASCUS DENVER DETROIT DHAKA DOHA DUBAI DUBLIN FRANKFURT GAZA_CITY
    GENEVA HANOI HAVANA HELSINKI HONG_KONG HOUSTON ISLAMABAD ISTANBUL JAKARTA JERUSALEM JOHANNESBURG
    KABUL KIEV KUALA_LUMPUR KYIV LAGOS LAS_VEGAS LIMA LISBON LONDON LOS_ANGELES MADRID MANILA MEXICO_CITY
    MIAMI MILAN MONTREAL MOSCOW MUMBAI NAIROBI NEW_DELHI NEW_ORLEANS NEW_YORK OSLO OTTAWA PARIS
    PHILADELPHIA PHOENIX PRAGUE RIO_DE_JANEIRO RIYADH ROME SAN_DIEGO SAN_FRANCISCO SAO_PAULO SEATTLE
    SEOUL SHANGHAI SINGAPORE STOCKHOLM SYDNEY TAIPEI TEHRAN TEL_AVIV THE_HAGUE TOKYO TORONTO
    UNITED_NATIONS VATICAN_CITY VIENNA WARSAW WASHINGTON WELLINGTON ZURICH"""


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
    if dash == " _ " or _WIRE.search(source):
        return True
    # With no agency to vouch for it, it may be a subject before an aside: "PARIS — the host — said".
    rest = found.string[found.end() : found.end() + 200].partition("\n")[0].partition(". ")[0]
    is_place = place.replace(" ", "_") in _CITIES.split() or bool(_STATE.match(source))
    return near_top and is_place and rest.count(dash) != 1 and not rest.isupper()
