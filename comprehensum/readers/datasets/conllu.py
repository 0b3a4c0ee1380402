"""Read GUM's CoNLL-U annotations: parts of speech, subjects and objects, and the words that point back."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from comprehensum_shared.discourse.phrases import Role
from comprehensum_shared.discourse.tagger import Tag
from comprehensum_shared.discourse.words import Group, group_of
from comprehensum_shared.errors import InputError
from comprehensum_shared.text.document import Document

_NAMES_OF = {
    Tag.PARTICIPLE: "VBN",
    Tag.GERUND: "VBG",
    Tag.INFINITIVE: "VB",
    Tag.POSSESSIVE: "POS PRP$",
    Tag.SUBORDINATOR: "TO SCONJ",
    Tag.RELATIVE: "WDT WP WRB",
    Tag.ADVERB: "RB ADV",
    Tag.ADJECTIVE: "ADJ",
    Tag.NUMBER: "NUM",
    Tag.VERB: "VERB",
    Tag.AUXILIARY: "AUX",
    Tag.PREPOSITION: "ADP",
    Tag.CONJUNCTION: "CCONJ",
    Tag.DETERMINER: "DET",
    Tag.PRONOUN: "PRON",
    Tag.PUNCTUATION: "PUNCT",
}
_TAGS = {name: tag for tag, names in _NAMES_OF.items() for name in names.split()}  # Penn's, and universal
_ROLES = {"nsubj": Role.SUBJECT, "obj": Role.OBJECT, "iobj": Role.OBJECT}
_POINTING = (Group.THIS, Group.THAT, Group.SUCH)
_PRONOUNS = (Group.HE, Group.SHE, Group.IT, Group.THEY, Group.THIS, Group.THAT)


class Label(NamedTuple):
    """What is known of one word."""

    start: int
    """Its offset in the sentence."""
    tag: Tag
    role: Role
    reach: int
    """How many sentences back it points, or 0."""


class Annotated(NamedTuple):
    document: Document
    labels: list[list[Label]]


class _Word(NamedTuple):
    form: str
    universal: str
    penn: str
    head: int
    relation: str
    notes: dict[str, str]


class _Mention(NamedTuple):
    first: int
    last: int
    head: int
    entity: str
    person: bool
    given: bool


def read_folder(folder: Path) -> list[Annotated]:
    if not folder.is_dir():
        raise InputError(f"{folder}: not a folder")
    paths = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".conllu")
    if not paths:
        raise InputError(f"{folder}: no .conllu files in this folder")
    return [annotated for path in paths for annotated in _read(path)]


def _read(path: Path) -> Iterator[Annotated]:
    try:
        for text in re.split(r"(?m)^(?=# newdoc)", path.read_text(encoding="utf-8-sig")):
            blocks = [block for block in re.split(r"\n\s*\n", text) if re.search(r"(?m)^[^#\s]", block)]
            if blocks:
                yield _annotate(path.stem, blocks)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except (ValueError, IndexError) as error:
        raise InputError(f"{path}: not UTF-8 CoNLL-U with GUM's annotations ({error})") from error


def _annotate(name: str, blocks: list[str]) -> Annotated:
    sentences = [_words(block) for block in blocks]
    owner = [number for number, words in enumerate(sentences) for _ in words]
    last_seen: dict[str, int] = {}
    texts, paragraphs, labels = [], [0], []
    for number, (block, words) in enumerate(zip(blocks, sentences, strict=True)):
        mentions = _mentions(words)
        targets = _connectives(words, number, owner) | _references(words, mentions, last_seen)
        last_seen |= {mention.entity: number for mention in mentions}
        people = {mention.head for mention in mentions if mention.person}
        written = re.search(r"(?m)^# text = (.*\S)", block)
        text = " ".join(written[1].split() if written else (word.form for word in words))
        end, found = 0, []
        for at, word in enumerate(words):
            start = max(text.find(word.form, end), end)
            end = start + len(word.form)
            person = at in people or (word.relation == "flat" and word.head in people)
            role = _ROLES.get(word.relation, Role.NONE)
            if word.relation == "flat":  # a name's role belongs to its first word, but its last is looked at
                role = _ROLES.get(words[word.head].relation, Role.NONE)
            found.append(Label(start, _tag(word, person), role, number - targets.get(at, number)))
        texts.append(text)
        paragraphs.append(paragraphs[-1] + bool(re.search(r"(?m)^# newpar\b(?!_)", block)))
        labels.append(found)
    return Annotated(Document.from_sentences(name, texts, paragraphs[1:]), labels)


def _words(block: str) -> list[_Word]:
    words = []
    for line in block.splitlines():
        if re.match(r"\d+\t", line):
            _, form, _, universal, penn, _, head, relation, _, notes = line.split("\t")
            pairs = dict(note.split("=", 1) for note in notes.split("|") if "=" in note)
            words.append(_Word(form, universal, penn, int(head) - 1, relation.partition(":")[0], pairs))
    if not words:
        raise ValueError("a sentence has no numbered, tab-separated words")
    return words


def _tag(word: _Word, person: bool) -> Tag:
    if word.universal == "PROPN":
        return Tag.PERSON_NAME if person else Tag.NAME
    if word.universal == "NOUN":
        if word.penn.endswith("S"):
            return Tag.PEOPLE if person else Tag.THINGS
        return Tag.PERSON if person else Tag.THING
    return _TAGS.get(word.penn) or _TAGS.get(word.universal, Tag.OTHER)


def _mentions(words: list[_Word]) -> list[_Mention]:
    """`Entity=(7-person-giv:act-…` opens a mention of entity 7, and `7)` closes it."""
    unclosed: defaultdict[str, list[tuple[int, list[str]]]] = defaultdict(list)
    mentions = []
    for at, word in enumerate(words):
        for bracket in re.findall(r"\(?[^()]+\)?", word.notes.get("Entity", "")):
            fields = bracket.strip("()").split("-")
            if bracket.startswith("("):
                unclosed[fields[0]].append((at, fields))
            if bracket.endswith(")") and unclosed[fields[0]]:
                first, (entity, kind, status, *_) = unclosed[fields[0]].pop()
                head = next((k for k in range(first, at + 1) if not first <= words[k].head <= at), first)
                mentions.append(_Mention(first, at, head, entity, kind == "person", status.startswith("giv")))
    return sorted(mentions, key=lambda mention: mention.first)


def _references(words: list[_Word], mentions: list[_Mention], last_seen: dict[str, int]) -> dict[int, int]:
    """The sentence that each pronoun, demonstrative and bare "the N" needs, by the phrase's first word."""
    settled = {mention.entity for mention in mentions if words[mention.head].universal == "PROPN"}
    targets = {}
    for first, last, head, entity, _, given in mentions:
        opener, noun = group_of(words[first].form), words[head].universal == "NOUN"
        points = (
            (first == last and opener in _PRONOUNS)
            or (noun and opener in _POINTING)
            or (noun and opener == Group.THE and last == first + 1)
        )
        if points and given and entity in last_seen and entity not in settled:
            targets[first] = last_seen[entity]
        settled.add(entity)
    return targets


def _connectives(words: list[_Word], number: int, owner: list[int]) -> dict[int, int]:
    """The sentence that each explicit connective reaches back to, by the connective's last word."""
    offset, targets = owner.index(number), {}
    for word in words:
        for relation in word.notes.get("PDTB", "").split(";"):
            if relation.startswith("Explicit:"):
                # The last three fields count words through the document: the connective, then its arguments.
                marker, *arguments = (re.findall(r"\d+", field) for field in relation.split(":")[-3:])
                reached = [owner[int(place) - 1] for argument in arguments for place in argument]
                earlier = [sentence for sentence in reached if sentence < number]
                if marker and earlier and owner[int(marker[0]) - 1] == number:
                    targets[int(marker[-1]) - 1 - offset] = max(earlier)
    return targets
