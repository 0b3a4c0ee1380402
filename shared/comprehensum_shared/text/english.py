"""English word lists."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set(
    """
    a an the this that these those such some any each every either neither both all few many much more most
    other another own same several i me my mine myself we us our ours ourselves you your yours yourself
    yourselves he him his himself she her hers herself it its itself they them their theirs themselves who
    whom whose which what whatever whether am is are was were be been being have has had having do does did
    doing done can cannot could may might must shall should will would about above across after against along
    among around as at before behind below between beyond by down during for from in into of off on onto out
    over per since through to toward towards under until up upon via with within without and but or nor so yet
    if because although though while unless than then when where why how however thus therefore also too very
    just only even still again ever never here there now not no yes s t d m ll re ve n don doesn didn isn aren
    wasn weren hasn haven hadn wouldn couldn shouldn said say says oh ok okay uh um mm hmm huh yeah yep
    """
)

NEGATIONS = frozenset({"not", "no", "never", "cannot", "nor", "neither", "none", "nobody", "without"})

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_VALUES = {
    **{word: value for value, word in enumerate(_UNITS.split())},
    **{word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)},
    **{word: 1000**power for power, word in enumerate(("thousand", "million", "billion", "trillion"), 1)},
}
NUMBER_WORDS = frozenset({*NUMBER_VALUES, "dozen", "half", "twice"})

_SAME = {
    "": "a an the its their this these that those s on in at of and also",
    "be": "am is are was were isn aren wasn weren",
    "have": "has had hasn haven hadn",
    "do": "does did don doesn didn",
    "say": "said says",
    "not": "t",  # of "isn't"
}
SAME_AS = {word: plain for plain, words in _SAME.items() for word in words.split()}
"""Words that two tellings of one fact may differ in. Their opposites, such as "off" and "or", still count."""
