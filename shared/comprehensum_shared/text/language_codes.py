"""The languages that a user can name, by ISO 639 code or in English."""

import re

from comprehensum_shared.errors import OptionError

UNKNOWN = "und"
"""ISO 639's code for an undetermined language. It has no stemmer and no stop words."""

_NAMES = """
aa:afar ab:abkhazian af:afrikaans ak:akan am:amharic ar:arabic as:assamese ay:aymara az:azerbaijani
ba:bashkir be:belarusian bg:bulgarian bh:bihari bi:bislama bn:bengali bo:tibetan br:breton bs:bosnian
ca:catalan ceb:cebuano chr:cherokee co:corsican crs:seselwa cs:czech cy:welsh da:danish de:german dv:dhivehi
dz:dzongkha el:greek en:english eo:esperanto es:spanish et:estonian eu:basque fa:persian fi:finnish
fj:fijian fo:faroese fr:french fy:frisian ga:irish gd:scots_gaelic:scottish_gaelic gl:galician gn:guarani
gu:gujarati gv:manx ha:hausa haw:hawaiian he:hebrew hi:hindi hmn:hmong hr:croatian ht:haitian_creole
hu:hungarian hy:armenian ia:interlingua id:indonesian ie:interlingue ig:igbo ik:inupiak is:icelandic
it:italian iu:inuktitut ja:japanese jv:javanese ka:georgian kha:khasi kk:kazakh kl:greenlandic km:khmer
kn:kannada ko:korean ks:kashmiri ku:kurdish ky:kyrgyz la:latin lb:luxembourgish lg:ganda lif:limbu
ln:lingala lo:laothian:lao lt:lithuanian lv:latvian mfe:mauritian_creole mg:malagasy mi:maori mk:macedonian
ml:malayalam mn:mongolian mr:marathi ms:malay mt:maltese my:burmese na:nauru ne:nepali nl:dutch no:norwegian
nr:ndebele nso:pedi ny:nyanja oc:occitan om:oromo or:oriya:odia pa:punjabi pl:polish ps:pashto pt:portuguese
qu:quechua rm:rhaeto_romance rn:rundi ro:romanian ru:russian rw:kinyarwanda sa:sanskrit sco:scots sd:sindhi
sg:sango si:sinhalese:sinhala sk:slovak sl:slovenian sm:samoan sn:shona so:somali sq:albanian sr:serbian
ss:siswant st:sesotho su:sundanese sv:swedish sw:swahili syr:syriac ta:tamil te:telugu tg:tajik th:thai
ti:tigrinya tk:turkmen tl:tagalog:filipino tlh:klingon tn:tswana to:tonga tr:turkish ts:tsonga tt:tatar
ug:uighur:uyghur uk:ukrainian und:undetermined ur:urdu uz:uzbek ve:venda vi:vietnamese vo:volapuk war:waray
wo:wolof xh:xhosa yi:yiddish yo:yoruba za:zhuang zh:chinese:chineset zu:zulu zzp:pig_latin
"""
CODES = {word: entry.partition(":")[0] for entry in _NAMES.split() for word in entry.split(":")}
# Retired codes, and those of languages that share a stemmer and stop words.
CODES |= {"iw": "he", "jw": "jv", "nb": "no", "nn": "no", "fil": "tl", "un": UNKNOWN, "xx": UNKNOWN}


def standard_code(given: str) -> str:
    """ISO 639's code, from a name or a tag such as "pt-BR" or "en_US.UTF-8"."""
    words = re.split(r"[-_ ]", given.strip().lower())
    if code := CODES.get("_".join(words)) or CODES.get(words[0]):
        return code
    raise OptionError(f"Unknown language {given!r}. Choose from: {', '.join(sorted(set(CODES.values())))}.")
