"""Words that tell what a period beside them means. sentencex has lists too, but not of how each is used."""

from functools import cache

from comprehensum_shared.text.english import MONTHS, WEEKDAYS
from comprehensum_shared.text.splitting.words import WordList

LEADING, NUMBERED, TRAILING, PLAIN, STATE, OPENER, LABEL, BEFORE_NAME, CLOCK, ZONE, DOMAIN = (
    1 << n for n in range(11)
)

# Never the last word of a sentence.
_SCHOLARLY = """e.g i.e eg ie cf c.f vs v.s viz approx appr ca w.r.t wrt a.k.a s.t w.l.o.g incl excl esp
    suppl"""
_TITLES = """Mr Mrs Ms Messrs Mme Mlle Dr Drs Prof Profs Rev Hon Gen Lt Col Maj Capt Sgt Cpl Pvt Pfc Adm Cmdr
    Brig Gov Govs Sen Sens Rep Reps Pres Supt Insp Det Atty Asst Assoc Msgr Fr Mt Ft Supp"""
# Followed by a number or a label. Some are also plain words.
_NUMBERED = """fig figs eq eqs eqn eqns tab tabs tbl sec secs sect ch chap chaps ref refs vol vols no nos nr p
    pp para art thm lem prop cor def defn alg algo app appx ex exp expt ver v ed op pt est avg max min ext tel
    c cl jan feb mar apr jun jul aug sep sept oct nov dec"""
# May end a sentence, but often come before a capital that starts none.
_NAMELIKE = """Inc Corp Co Cos Ltd Bros Jr Sr St Ave Blvd Rd Dept Univ Inst Natl Intl Int Proc Conf Trans Soc
    Am Acad Sci Res Lett Phys Chem Biol Med Comput Eng Ph.D v Eds"""
_TRAILING = """al etc resp ibid eds spp sp var subsp cv wt vol conc temp dept govt avg yr yrs hr hrs lb lbs oz
    ft sq"""
# sentencex takes these for abbreviations, but before a capital they end a sentence.
_PLAIN = """May Art Arc Miss Me Fed OK Ok No Ken Bart Con Cal Yahoo Etc ID LA CA DC HR AM ME Jan Feb Mar Apr
    Jun Jul Aug Sept Oct Nov Dec"""
# After a town and a comma, these end a sentence rather than start a title.
_STATES = """Ala Ariz Ark Calif Colo Conn Del Fla Ga Ill Ind Kan Ky La Md Mass Mich Minn Mo Mont Neb Nev Okla
    Ont Ore Pa Penn Tenn Tex Va Vt Wash Wis Wyo"""
# Besides the stop words, these have a capital only at the start of a sentence.
_OPENERS = """Later Next Finally First Second Third Moreover Furthermore Meanwhile Instead Nevertheless
    Nonetheless Hence Consequently Additionally Similarly Indeed Unlike Despite According Given Using Based
    Note Let See Last Today Yesterday Recently Previous Recent Further Overall Once Like Others One Two Three
    Nobody Nothing None Everyone Results Figure Table Section Mr Mrs Ms Dr Officials Police Authorities People
    Earlier Whereas"""
# A single capital after one of these is a label, not an initial.
_LABELS = """vitamin hepatitis group type class plan phase grade stage model method system option appendix
    annex figure fig table section part panel exhibit schedule series site level condition experiment study
    set matrix vector factor protein algorithm theorem lemma case step unit building room gate war"""
_BEFORE_NAMES = """said says told wrote writes named called asked added met thank thanks author writer poet
    novelist professor director president chairman chief executive officer secretary spokesman spokeswoman
    lawyer attorney judge senator governor economist historian scientist physicist researcher analyst editor
    founder actor colleague friend son father wife husband brother sister coach manager leader late see"""
_ZONES = """Eastern Central Pacific Mountain GMT UTC CET BST EST EDT CST CDT MST MDT PST PDT ET PT
    Jan Feb Aug Sept Oct Nov Dec"""


def _in_every_case(words: str) -> list[str]:
    return f"{words} {words.upper()}".split() + [word.capitalize() for word in words.split()]


@cache
def word_list(code: str, stop_words: frozenset[str]) -> WordList:
    lists = [(OPENER, [word.capitalize() for word in stop_words if len(word) > 1])]
    lists.append((DOMAIN, ["Com", "Net", "Org"]))
    if code != "en":
        return WordList.build([*lists, (TRAILING, ["al", "etc"]), (LEADING, ["M", "MM", "Dr", "Prof"])])
    return WordList.build(
        [
            *lists,
            (OPENER, ["A", "I", "THE", *_OPENERS.split()]),
            (
                LEADING,
                f"{_SCHOLARLY} {_SCHOLARLY.title()} E.g I.e {_TITLES} MR MRS DR PROF mr mrs dr prof".split(),
            ),
            (NUMBERED, {*_in_every_case(_NUMBERED)} - {"C", "P", "V"}),
            (TRAILING, f"{_TRAILING} {_NAMELIKE} {_NAMELIKE.upper()} inc corp ltd".split()),
            (PLAIN, _PLAIN.split()),
            (STATE, _STATES.split()),
            (LABEL, _in_every_case(_LABELS)),
            (BEFORE_NAME, [*_BEFORE_NAMES.split(), *(stop_words - {"be", "is"})]),
            (CLOCK, ["a.m", "p.m"]),
            (ZONE, [*_ZONES.split(), *WEEKDAYS, *MONTHS]),
        ]
    )
