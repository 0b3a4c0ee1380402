"""What a sentence does in a meeting. Each act pools several pairs of kinds, so fewer marks teach it."""

from comprehensum_shared.arrays import Flags
from comprehensum_shared.signals.meetings.talk import Talk
from comprehensum_shared.text.english import word_set

Acts = dict[str, Flags]

_MODALS = "will would should can be to we"
_IN_FAVOUR, _VOTERS = word_set("favor favour"), word_set("all those aye")
_BARE_WORDS, _CURT_WORDS = 4, 10


def acts_of(talk: Talk) -> Acts:
    has, says = talk.has, talk.says
    goes_with, is_going_to = says("go", "with"), says("be", "will")
    intends = says("we", "will") | says("let", "be we") | (is_going_to & has("we"))
    ought, is_curt = says("we", "should would can") | says("will should can", "we"), talk.words <= _CURT_WORDS
    moves = (
        says("i would", "move") & ~says("move", "on")
        | says("do", "motion")
        | says("motion", "to")
        | says("want to", "move") & has("i")
    )
    rules = has("motion") & has("decided") | says("motion", "have") | says("so", "decided") & is_curt
    rules |= says("it", "decided") & is_curt & (talk.subjects == 0) & ~has("? we i you they")
    return {
        "we_intend": intends,
        "we_intend_to_settle": intends & (has("adopt refuse") | goes_with),
        "we_ought": ought,
        "proposes": ought
        | intends
        | has("propose")
        | says("i", "would")
        | says("wh", "if other") & has("we") & has("?"),
        "moves_a_motion": moves,
        "rules_on_it": rules & (talk.subjects <= _BARE_WORDS) & ~moves,
        "settling_verb": says(f"{_MODALS} not opening so", "adopt refuse") | goes_with,
        "opens_with_a_verb": says("opening so", "adopt refuse task"),
        "name_as_a_verb": says("will would should can we", "name"),
        "will_not": says("will", "not") | says("not", "will"),
        "states_a_fact": says("name figure other", "will be") & ~has("i you if maybe"),
        "promises": says("i name person", "will can") | (is_going_to & has("i")),
        "requests": says("can would", "you name person") | has("please") | says("you", "will"),
        "task_verb": says("will would should can to we you please i name person", "task")
        | says("will", "let"),
        "talk_verb": says(f"{_MODALS} you i", "talk procedure start"),
        "by_a_date": says("by next", "deadline figure agenda next"),
        "concludes": says("opening assent", "so"),
        "concludes_after_assent": says("assent", "so"),
        "supposes": says("if", "we you it they i"),
        "has_decided": says("we have be was so", "decided") | says("we can", "agree") | says("do", "decide"),
        "has_yet_to_decide": says("decide wh", "if wh") | says("to should", "decide") | has("option"),
        "has_no_word_of_deciding": ~has("decide decided adopt refuse propose agree motion move not")
        & ~(goes_with | says("will would", "be name do")),
        "has_no_word_of_tasking": ~_tasks(talk),
        "hedges": has("maybe if but"),
        "assents": (talk.words <= _BARE_WORDS) & has("assent") & ~has("?"),
        "takes_it_up": says("do with adopt refuse", "it")
        & intends
        & is_curt
        & (talk.subjects == 0)
        & ~has("? but clock procedure start talk")
        & ~says("it", "generality figure"),
        "calls_for_objections": has("object") | (has("?") & has("assent anyone")),
        "moves_on": says("next", "agenda")
        | says("anyone", "anyone")
        | says("opening assent so", "next")
        | says("move", "on")
        | (says("move start", "to with") & is_curt & ~has("i deadline")),
    }


def calls_the_vote(talk: Talk) -> Flags:
    """As "all those in favor, say aye" does, which is neither a motion nor its outcome."""
    return talk.uses(_IN_FAVOUR) & talk.uses(_VOTERS) & ~talk.has("i we decided was figure")


def _tasks(talk: Talk) -> Flags:
    """Any way of saying that someone is to do something."""
    pairs = (
        ("i you person we", "will can should"),
        ("name other they be", "will"),
        ("can would", "you"),
        ("name person decided", "to"),
        ("opening so person was decided", "task"),
    )
    found = talk.has("please") | (talk.says("be", "task") & talk.has("i you person"))
    for first, second in pairs:
        found |= talk.says(first, second)
    return found
