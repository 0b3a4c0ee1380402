"""The columns of a cue and of its choices, read off the sentences one at a time."""

import numpy as np

from comprehensum_shared.discourse.cue_columns import NEVER
from comprehensum_shared.discourse.cues import KIND_OF
from comprehensum_shared.discourse.linear import band
from comprehensum_shared.discourse.phrases import NOUNS, Trait
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group

FINISHED = Trait.STOP | Trait.VERB
PERSONAL = Trait.PERSON | Trait.PERSON_NAME | Trait.NAME
AGREES = {
    "HE": PERSONAL,
    "SHE": PERSONAL,
    "IT": Trait.THING | Trait.NAME,
    "THEY": Trait.THINGS | Trait.PEOPLE,
}
PRONOUNS = dict.fromkeys((Tag.THING, Tag.NAME), Trait.IT) | dict.fromkeys(
    (Tag.THINGS, Tag.PEOPLE), Trait.THEY
)
PRONOUNS |= dict.fromkeys((Tag.PERSON, Tag.PERSON_NAME), Trait.HE | Trait.SHE)


def cue(parse, at):
    passage, phrases, word = parse.passage, parse.phrases, parse.word_at
    tags, groups, sentence = parse.tags.tolist(), passage.groups.tolist(), passage.sentence[at]
    (start, end), reach = passage.edges[sentence : sentence + 2], passage.reach[sentence]
    name, head, ahead = Group(groups[at]).name, phrases.head[at], [*tags[at + 1 : end + 1], 0]
    agrees = AGREES.get(name, Trait.THING | Trait.THINGS | Trait.NAME)
    family = Trait[name] if name in AGREES else 0
    is_speaker = tags[at - 1] == ahead[1] == Tag.PUNCTUATION and groups[at + 1] == Group.SAYING
    met, twice = 0 if is_speaker else int(phrases.met[at]), int(phrases.met_twice[at])
    before, whole, subjects = int(phrases.met[start]), int(phrases.met[end]), int(phrases.subjects[end])

    def gap(token):
        back = sentence - passage.sentence[token]
        return back if token and head != at and back <= reach else NEVER

    mention = phrases.earlier[head]
    older, is_met = phrases.earlier[mention], gap(mention) < NEVER
    bare = head == at + 1 and ahead[0] < Tag.NAME and groups[head + 1] != Group.OF
    predicated = Tag(tags[head + 1]).name in ("VERB", "AUXILIARY", "INFINITIVE", "ADVERB", "THING")
    points = name in ("HE", "SHE", "THEY", "THIS") or (name == "THE" and bare and predicated)
    deictic = groups[head] in (Group.UNIQUE, Group.WORK, Group.CALENDAR)
    return {
        "at": at, "sentence": sentence, "start": start, "reach": reach, "head": head, "agrees": agrees,
        "family": family, "mention_gap": gap(mention), "echo_gap": gap(phrases.echo[head]),
        "plain": points and not deictic and ahead[0] != Tag.RELATIVE and not met,
        "prominence": is_met and parse.role_at(mention), "personal": name in ("HE", "SHE"),
        "group": groups[at], "word": word(at), "tag": tags[at], "shape": parse.words.shape[passage.forms[at]],
        "last_word": word(at - 1), "last_tag": tags[at - 1], "next_word": word(at + 1), "next_tag": ahead[0],
        "next_group": groups[at + 1], "second_tag": ahead[1],
        "judged": Group.JUDGEMENT in groups[at + 1 : end][:4],
        "completed": np.argmax([tag == Tag.SUBORDINATOR for tag in ahead[:6]]),
        "place": band(at - start - 1), "opens": not met & (NOUNS | Trait.VERB), "broken": met & Trait.BREAK,
        "clause": met & (Trait.VERB | Trait.SUBORDINATOR | Trait.CONJUNCTION | Trait.COMMA),
        "verbs": (met & Trait.VERB) * (1 + bool(twice & Trait.VERB)),
        "quoted": (met & Trait.QUOTE) * (1 + bool(twice & Trait.QUOTE)),
        "nouns": met & NOUNS, "nouns_twice": twice & NOUNS,
        "people": met & (Trait.PERSON | Trait.PERSON_NAME),
        "agreeing": met & agrees, "any_agreeing": bool(met & agrees), "agreeing_twice": met & twice & agrees,
        "agreeing_subject": met & agrees & int(phrases.subjects[at]), "repeated": bool(met & family),
        "length": band(end - start), "named": whole & Trait.PERSON_NAME, "finished": whole & FINISHED,
        "topic": sum((traits & Trait.TOPIC) << n for n, traits in enumerate((whole, met, subjects))),
        "subjects": subjects & NOUNS, "noun_subject": bool(subjects & NOUNS), "ending": word(end - 1),
        "finished_before": before & FINISHED if reach else FINISHED,
        "family_before": bool(before & family) or not reach,
        "new_paragraph": reach and passage.paragraph[sentence] != passage.paragraph[sentence - 1],
        "span": min(head - at, 3), "bare": bare, "head_word": word(head), "head_group": groups[head],
        "word_after": word(head + 1), "tag_after": tags[head + 1], "role": parse.role_at(head),
        "seen": {0: 0, NEVER: 2}.get(gap(mention), 1), "same_form": is_met and word(mention) == word(head),
        "echo": band(gap(phrases.echo[head])), "next_echo": band(gap(phrases.echo[at + 1])),
        "mention_bare": is_met and groups[mention - 1] == Group.THE,
        "mention_of": is_met and 1 + (groups[mention + 1] == Group.OF),
        "earlier_bare": gap(older) < NEVER and 1 + (groups[older - 1] == Group.THE),
    }  # fmt: skip


def choices(parse, cue):
    edges, paragraphs, mention, found = parse.passage.edges, parse.passage.paragraph, cue["mention_gap"], []
    for wanted in (1, 2, 3, 4, mention if 5 < mention < NEVER else 5, 0):
        gap = wanted if wanted <= cue["reach"] else 0
        target = cue["sentence"] - gap
        traits, subjects = (int(each[edges[target + 1]]) if gap else 0 for each in parse.phrases[:3:2])
        is_first = not parse.passage.reach[target] or paragraphs[target] != paragraphs[target - 1]
        found.append({
            **{name: cue[name] for name in ("group", "word", "seen", "opens", "same_form", "prominence")},
            "gap": gap, "possible": gap == wanted, "kind": KIND_OF[cue["group"]],
            "distance": 6 if gap > 10 else min(gap, 5),
            "shares_noun": 0 < gap == mention, "echoes": 0 < gap == cue["echo_gap"],
            "takes_up": gap == mention - 1 and bool(traits & PRONOUNS.get(parse.tags[cue["head"]], 0)),
            "taken_up": 0 < gap == mention and any(each["takes_up"] for each in found),
            "family": bool(traits & cue["family"]), "nearer_family": any(each["family"] for each in found),
            "agreeing": traits & cue["agrees"], "any_agreeing": bool(traits & cue["agrees"]),
            "nearer_agreeing": any(each["agreeing"] for each in found), "subject": subjects & cue["agrees"],
            "finished": traits & FINISHED, "length": gap and band(edges[target + 1] - edges[target]),
            "same_paragraph": paragraphs[target] == paragraphs[cue["sentence"]],
            "opens_paragraph": gap and is_first,
        })  # fmt: skip
    return found
