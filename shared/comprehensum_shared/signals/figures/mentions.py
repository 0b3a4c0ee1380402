"""Read each figure: its value, what it counts or measures, and what is said of that."""

import numpy as np

from comprehensum_shared.arrays import Bytes, Ints
from comprehensum_shared.kernels.jit import kernel, subkernel
from comprehensum_shared.kernels.sparse import Runs
from comprehensum_shared.signals.figures.roles import Forms, Role
from comprehensum_shared.signals.figures.statements import (
    ABOUT,
    FALLS,
    NONE,
    OVER,
    PLANNED,
    RUNNING,
    SO_FAR,
    STANDS,
    TALLY,
    Mentions,
)

_ASIDE = 128  # a part, a change, a forecast or an old figure
_LEAST, _GREATEST = 1e-9, 1e18
_REACH = 24  # tokens, from a figure back to its subject
_LONGEST_PHRASE = 4


def mentions(tokens: Runs, forms: Forms) -> Mentions:
    roles = forms.role.take(tokens.ids)
    most = np.count_nonzero(roles >= Role.YEAR.value)
    wholes, values = np.empty((6, most), np.int32), np.empty((2, most))
    count = _scan(tokens, roles, forms, Mentions(*wholes, *values))
    return Mentions(*wholes[:, :count], *values[:, :count])


@subkernel
def _role(roles: Bytes, at: int) -> int:
    return int(roles[at]) if 0 <= at < len(roles) else Role.MARK.value


@subkernel
def _number(roles: Bytes, ids: Ints, forms: Forms, at: int) -> tuple[float, float, int]:
    """The number that starts here, the scale word or suffix that ends it, and the token after it."""
    value, role = forms.value[ids[at]], _role(roles, at)
    at += 1
    if role == Role.DIGITS:
        grouped = forms.digits[ids[at - 1]] <= 3
        while _role(roles, at + 1) == Role.DIGITS:
            digits, part = forms.digits[ids[at + 1]], forms.value[ids[at + 1]]
            if grouped and _role(roles, at) == Role.COMMA and digits == 3:
                value = 1000 * value + part
            elif _role(roles, at) == Role.POINT:
                value, grouped = value + part / 10.0**digits, False
            else:
                break
            at += 2
    scale, total = forms.scale[ids[at - 1]], 0.0
    while True:
        step = at + (_role(roles, at) == Role.DASH or (scale > 1 and _role(roles, at) == Role.AND))
        if _role(roles, step) == Role.SCALE:
            scale *= forms.value[ids[step]]
        elif role == Role.DIGITS or _role(roles, step) != Role.NUMERAL:
            return total + value * scale, scale, at
        elif scale > 1:
            total, value, scale = total + value * scale, forms.value[ids[step]], 1.0
        elif value >= 20 and forms.value[ids[step]] < 10:
            value += forms.value[ids[step]]
        else:
            return total + value, scale, at
        at = step + 1


@subkernel
def _range(roles: Bytes, ids: Ints, forms: Forms, at: int) -> tuple[float, float, int]:
    """Both ends of "12 to 19 million", or one number twice."""
    low, low_scale, stop = _number(roles, ids, forms, at)
    joint, before = _role(roles, stop), at - 1 - (_role(roles, at - 1) == Role.CURRENCY)
    second = stop + 1 + (_role(roles, stop + 1) == Role.CURRENCY)
    is_step = _role(roles, before) == Role.FROM or _verb_of_change(roles, stop) != NONE  # "rose by 5 to 20"
    joined = joint == Role.DASH or (joint == Role.TO and not is_step)
    if (joined or _role(roles, before) == Role.BETWEEN) and _role(roles, second) >= Role.DIGITS:
        high, scale, end = _number(roles, ids, forms, second)
        low *= scale if low_scale == 1 and low * scale < high else 1
        return min(low, high), max(low, high), end
    return low, low, stop


@subkernel
def _counted(roles: Bytes, stop: int) -> tuple[int, int, int]:
    """The noun of the phrase after a number, a participle before that noun, and the phrase's marks."""
    modifier, marks = NONE, 0
    for at in range(stop, min(stop + _LONGEST_PHRASE, len(roles))):
        role = _role(roles, at)
        if role == Role.PARTICIPLE:
            modifier = at
        elif role == Role.MORE or role == Role.NEW:
            marks = _ASIDE
        elif Role.PLURAL <= role <= Role.CURRENCY or role == Role.DURATION:
            return at, modifier, marks
        elif role == Role.AND and _role(roles, at + 1) == Role.FILLER:
            continue  # "fifty or so"
        elif role not in (Role.WORD.value, Role.DASH.value, Role.FILLER.value):
            break
    return NONE, NONE, marks


@subkernel
def _said_after(roles: Bytes, at: int) -> int:
    """The predicate in "... were confirmed dead" or "... have been ordered to evacuate"."""
    start = at
    if _role(roles, at) == Role.COMMA and _role(roles, at + 1) == Role.PART:
        at += 1
        while at < min(len(roles), start + _REACH) and _role(roles, at) != Role.COMMA:
            at += 1
        at += 1
    elif _role(roles, at) == Role.CLAUSE and _role(roles, at + 1) == Role.PERFECT:
        at += 1
    while Role.LINK <= _role(roles, at) <= Role.TO and at < start + _REACH:
        at += 1
    role = _role(roles, at)
    is_linked = role == Role.WORD and at > start and _role(roles, at - 1) == Role.LINK
    is_verb = role == Role.WORD and at > start + 1 and _role(roles, at - 1) == Role.TO
    return at if role in (Role.FATE.value, Role.PARTICIPLE.value) or is_linked or is_verb else NONE


@subkernel
def _verb_of_change(roles: Bytes, to: int) -> int:
    """The verb of "rose by 100 to" or "raised its offer to"."""
    for at in range(to - 1, max(to - _REACH // 2, 0) - 1, -1):
        role = _role(roles, at)
        if Role.TALLY <= role <= Role.FALL:
            return at
        if role == Role.CLAUSE or role == Role.TO or (role == Role.COMMA and roles[at + 1] != Role.DIGITS):
            break
    return NONE


@subkernel
def _said_before(roles: Bytes, start: int) -> tuple[int, int]:
    """The word that governs a figure, as in "killing at least ..." or "the cost rose to ...", and marks."""
    at, marks, linked = start - 1, 0, False
    while at >= max(start - _REACH, 0):
        role = _role(roles, at)
        if role == Role.ABOUT:
            marks |= ABOUT
        elif role == Role.OVER or role == Role.MORE:
            marks |= OVER
        elif role == Role.RAISE and not marks & TALLY:  # "raised $5 million", not "raised the toll to 5"
            return at, marks
        elif role == Role.TALLY or role == Role.RAISE:
            marks |= 0 if _role(roles, at + 1) == Role.OF else TALLY
        elif role == Role.MOVE or role == Role.FALL:
            marks |= (TALLY if linked else _ASIDE) | (FALLS if role == Role.FALL else 0)  # not "rose 5%"
        elif role in (Role.PART.value, Role.FROM.value) and not linked:
            return NONE, marks | _ASIDE
        elif role == Role.BY and not linked:  # "rose by 5" is a change, and "leads by 5" a margin
            return NONE, marks | (0 if _verb_of_change(roles, at) == NONE else _ASIDE)
        elif role > Role.WEEKDAY and role != Role.OTHER:
            break
        elif role < Role.LINK:
            return at, marks
        elif role == Role.TO and _verb_of_change(roles, at) != NONE:
            verb, marks = _verb_of_change(roles, at), marks | TALLY
            marks |= FALLS if roles[verb] == Role.FALL else 0
            at = verb + 1 if _role(roles, verb + 1) in (Role.BY.value, Role.FROM.value) else at
        linked |= role in (Role.TO.value, Role.TALLY.value, Role.OVER.value)
        at -= 1
    return NONE, marks


@subkernel
def _subject(roles: Bytes, governor: int, start: int) -> int:
    """The "toll", "evacuees" or "cost" of "the toll in ...", "the number of evacuees", "the cost of ..."."""
    head, in_phrase = governor, True
    for at in range(start - 1, max(start - _REACH, 0) - 1, -1):
        role = _role(roles, at)
        if role == Role.FATE and _role(roles, at - 1) < Role.DIGITS:
            return at
        if role == Role.TALLY and _role(roles, at + 1) == Role.OF:
            noun = _counted(roles, at + 2)[0]
            if noun != NONE and noun < start:
                said = _said_after(roles, noun + 1)
                return said if said != NONE and _role(roles, noun) == Role.PEOPLE else noun
        in_phrase &= at > governor or role < Role.SAYING
        if in_phrase and at < governor and role <= Role.PLURAL:
            head = at if Role.OF <= _role(roles, at + 1) <= Role.FROM else head
    return head


@subkernel
def _whole(roles: Bytes, unit: int, after: int, otherwise: int) -> int:
    """The noun of "$4 million in damage" or "90% of the ballots"."""
    if (
        unit == Role.CURRENCY
        and _role(roles, after) == Role.PLACING
        and _role(roles, after + 1) <= Role.PLURAL
    ):
        return after + 1
    if unit == Role.PERCENT and _role(roles, after) == Role.OF:
        return _counted(roles, after + 1 + (_role(roles, after + 1) == Role.SMALL))[0]
    return otherwise


@subkernel
def _mood(roles: Bytes, start: int, is_money: bool) -> int:
    """The marks that the clause so far gives. What a thing will cost is its cost."""
    marks = 0
    for at in range(start - 1, max(start - _REACH // 2, 0) - 1, -1):
        role = _role(roles, at)
        if role == Role.COMMA or role == Role.CLAUSE:
            break
        if role == Role.OTHER or (role == Role.UNREAL and not is_money):
            marks |= _ASIDE
        elif role == Role.FUTURE:
            marks |= STANDS if is_money else STANDS | PLANNED
        marks |= SO_FAR if role == Role.PERFECT and at < start - 1 else 0
    return marks


@subkernel
def _quantity(roles: Bytes, start: int, stop: int, has_unit: bool) -> tuple[int, int, int]:
    """The tokens that give a figure's kind and its detail, and its marks."""
    noun, modifier, marks = _counted(roles, stop)
    after = stop if noun == NONE else noun + 1
    if _role(roles, start - 1) == Role.CURRENCY:
        noun, modifier, after, start = start - 1, NONE, stop, start - 1
    elif has_unit:
        noun, modifier, after = stop - 1, NONE, stop  # "110mph"
    unit = Role.MEASURE.value if noun == stop - 1 else _role(roles, noun)
    governor, hedges = _said_before(roles, start - (_role(roles, start - 1) == Role.DASH))
    marks |= hedges | _mood(roles, start, unit == Role.CURRENCY)
    marks |= STANDS if _role(roles, governor) == Role.PLURAL else 0  # a verb, as in "covers 900 cars"
    if unit == Role.DURATION or (noun == NONE and _role(roles, stop) == Role.OF):
        return NONE, NONE, marks
    if _role(roles, governor) == Role.MEASURE and (noun == NONE or unit <= Role.PLURAL):
        return governor, NONE, marks  # "magnitude 7.1"
    marks |= FALLS | SO_FAR if _role(roles, after) == Role.REMAIN else 0
    marks |= SO_FAR if _role(roles, after + (_role(roles, after) == Role.CLAUSE)) == Role.PERFECT else 0
    said, is_equated = _said_after(roles, after), False
    if said == NONE or (_role(roles, governor) == Role.FATE and _role(roles, said) != Role.FATE):
        said = governor if modifier == NONE else modifier
        is_bare = noun == NONE and _role(roles, stop) > Role.PARTICIPLE
        is_put_at = unit == Role.CURRENCY and _role(roles, start - 2) == Role.LINK
        is_equated = (is_bare or is_put_at) and _role(roles, start - 1) == Role.LINK
        if _role(roles, said) != Role.FATE and unit != Role.PLURAL:
            said = (
                _subject(roles, governor, start)
                if marks & TALLY or is_equated
                else _whole(roles, unit, after, said)
            )
    predicate = _role(roles, said)
    fate = noun if unit == Role.FATE else said
    if _role(roles, fate + 1) == Role.AND and _role(roles, fate + 2) == Role.FATE and fate >= stop:
        marks |= _ASIDE  # "killed or wounded"
    if unit == Role.FATE:
        return noun, modifier, marks
    if unit == Role.MEASURE:
        if said == NONE or _role(roles, after) <= Role.PLURAL:
            said = after if _role(roles, after) <= Role.PLURAL else NONE  # "mph winds"
        return noun, said, marks
    if Role.LENGTH <= unit <= Role.CURRENCY:
        return noun if unit != Role.LENGTH or marks & TALLY else NONE, said, marks
    if predicate == Role.FATE or unit == Role.PEOPLE:
        return said, NONE if unit == Role.PEOPLE else noun, marks
    if noun == NONE:
        return said if marks & TALLY or is_equated else NONE, NONE, marks
    return noun, said, marks


@subkernel
def _is_amount(roles: Bytes, ids: Ints, forms: Forms, at: int) -> bool:
    """Not in "June 5", "Flight 447", "COVID-19", "several hundred", "no one" or "five of the 13"."""
    before = _role(roles, at - 1)
    named = at - 1 - (before == Role.DASH or before == Role.POINT)
    if _role(roles, named) == Role.MONTH or _role(roles, at + 1) == Role.MONTH:
        return False
    if named > 0 and roles[named] == Role.WORD and forms.is_capital[ids[named]]:
        return False
    if roles[at] == Role.SCALE:
        return bool(before == Role.LINK)
    if roles[at] == Role.NUMERAL and forms.value[ids[at]] == 1:
        return bool(before != Role.SMALL and before != Role.PARTICIPLE)
    of = at - 1 - (before == Role.SMALL)
    return not (_role(roles, of) == Role.OF and _role(roles, of - 1) >= Role.DIGITS)


@subkernel
def _stands(ids: Ints, forms: Forms, start: int) -> bool:
    found = False
    for at in range(max(start - _REACH // 2, 0), min(start + _REACH // 2, len(ids))):
        found |= forms.stands[ids[at]]
    return found


@kernel
def _scan(tokens: Runs, by_token: Bytes, forms: Forms, out: Mentions) -> int:
    count = 0
    for sentence in range(len(tokens.bounds) - 1):
        first, last = tokens.bounds[sentence], tokens.bounds[sentence + 1]
        ids, roles, at = tokens.ids[first:last], by_token[first:last], 0
        while at < len(roles):
            if roles[at] == Role.YEAR and _role(roles, at + 1) in (Role.PEOPLE.value, Role.MEASURE.value):
                roles[at] = Role.DIGITS.value
            if roles[at] < Role.DIGITS or not _is_amount(roles, ids, forms, at):
                at += 1
                continue
            low, high, stop = _range(roles, ids, forms, at)
            has_unit = roles[stop - 1] == Role.DIGITS and forms.sense[ids[stop - 1]] != NONE
            kind, detail, marks = _quantity(roles, at, stop, has_unit)
            if kind != NONE and _LEAST < high < _GREATEST and not marks & _ASIDE:
                out.sentence[count], out.start[count] = sentence, at - (_role(roles, at - 1) == Role.CURRENCY)
                out.stop[count] = stop + (_role(roles, stop) == Role.PERCENT)
                out.kind[count] = ids[kind]
                out.marks[count] = marks | (STANDS if marks & RUNNING or _stands(ids, forms, at) else 0)
                out.detail[count] = NONE if detail == NONE else ids[detail]
                out.low[count], out.high[count] = low, high
                count += 1
            at = stop
    return count
