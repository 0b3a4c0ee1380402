import random
import re

import numpy as np
import pytest

from comprehensum_shared.text.characters import decode
from comprehensum_shared.text.document import Document, Heading
from comprehensum_shared.text.languages import choose_language
from comprehensum_shared.text.sentences import split
from comprehensum_shared.text.splitting import blocks
from comprehensum_shared.text.splitting.chunks import CHUNK_WORDS, LONGEST_SENTENCE
from comprehensum_shared.text.splitting.stops import find_stops
from comprehensum_shared.text.splitting.unwrap import MARGIN, unwrap
from comprehensum_shared.text.splitting.words import WordList, words_after, words_before
from naive import splitting as naive

ENGLISH = choose_language([], "en")


def sentences(text, code="en"):
    document = text if isinstance(text, Document) else Document("a", text)
    spans, _ = split([document], choose_language([], code))
    return [document.text[start:end] for start, end in zip(spans.start, spans.end, strict=True)]


def flow_of(text):
    return unwrap(text, np.zeros(1, np.int64))


@pytest.mark.parametrize(
    "item",
    [
        "Sato et al. (2021) bred moths.|Osei et al. [4] did not.|Neither did Brandt et al.|Others tried.",
        "Yields are in Tab. 2 and Figs. 6-8.|Eqn. (3) fits, as does Eq. A in App. C here.",
        "He peeled a fig.|Wasps came.|She said no.|They stayed.",
        "Use a grain, e.g. Barley, or a pulse, i.e. Lentils.|Compare oats vs. Rye.",
        "Stir for 20 min.|Add salt after approx. 3 h.|Cool to 5 °C.|Crystals form.",
        "Bees lack vitamin K.|Larvae get it from pollen, says the author P. Ndlovu.",
        "Call the matrix A.|Rows of A sum to one.|Mary T. Okoye and J. A. Wu proved it.",
        "Growth of B. subtilis slowed.|pH fell.|16 flasks were lost.",
        "Frost killed the vines.4,9|Olives lived.²|Figs did too.[7][8]|Nobody knows why.[citation needed]",
        "The mill shut in 1931. [2] [3]|It burned down.",
        "The dam is old.|[5] argues that it is safe.",
        "It rained.|(It often does.)|We left (at 6 a.m. sharp).",
        "Do this: 1. Rinse the jar.|2. Fill it.|3. Seal it.",
        "2.1. Sowing in spring",
        "They moved to the U.S.|The U.S. Navy hired them at 9 a.m. Friday.",
        "Gen. Ruiz met Dr. He at St. Olaf on Nov. 3.|Borax Corp. paid.",
        "It won Roe v. Wade and Yahoo! bought it.|Why?|Nobody knows...|Really.",
        "She waited . . . and waited.|Then she left.",
        "It wasn't Ann's.|Bob owned it.",
        '"Is it safe?" she asked.|"It is. Climb in," he said.|She did.',
        "``We won. It was close,'' he said.|``Go home.''|They went.",
        "“Stop.”|Nobody did.",
        'The pipe is 5" wide.|It leaks.|A 3" one would not.',
        'He said "wait.|Nobody did.|The bus left.',
        "Open (the gate.|Walk in.|Sit down.",
        "the soup was cold. |we sent it back. |never again",
        "THE GATE IS SHUT.|USE THE U.S. AND E.U. LANES.|DO NOT WAIT.",
        "So we start .|Um .|Is it on ?|Yes .",
        "The mill shut in May.|Bees moved to Troy, Mich.|Keepers followed.",
        "Make one first.|Pass torch.Tensor objects to ASP.NET or Node.js today.|See www.Example.com now.",
        "Orchard.Net reported the frost.|Growers blamed it.",
    ],
)
def test_english_boundaries(item):
    expected = [sentence.strip() for sentence in item.split("|")]
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    ("code", "gap", "item"),
    [
        ("en", "", "The kiln cracked on Friday.Potters lost a batch.A new one is due."),
        (
            "de",
            " ",
            "»Der Ofen ist kalt.«|Er kostet ca. 900 Euro, z. B. in Ulm.|Im 19. Jahrhundert war er neu.",
        ),
        ("de", " ", "„Komm her!“, rief sie.|Er kam."),
        ("fr", " ", "Elle dit : « Le four est froid. Partons ! »|M. Roux resta."),
        ("es", " ", "¿Está frío el horno?|Sí.|¡Vamos!"),
        ("ru", " ", "Печь остыла.|Так решил А. С. Попов.|Все ушли."),
        ("el", " ", "Κρύωσε ο φούρνος;|Ναι."),
        ("hi", " ", "भट्ठी ठंडी है।|सब चले गए।"),
        ("zh", "", "窑炉坏了。|工人在C车间等候！|他说：“别急。明天修。”|大家走了。"),
        ("ja", "", "窯が割れた。|「直せますか？」と彼は聞いた。|Aさんは帰った。"),
    ],
)
def test_other_languages_and_missing_spaces(code, gap, item):
    expected = item.split("|") if "|" in item else re.findall(r".+?\.", item)
    assert sentences(gap.join(expected), code) == expected


def test_a_long_quotation_is_split():
    assert len(sentences('"' + "The river rose again that night. " * 12 + 'We left," she said.')) == 13


@pytest.mark.parametrize(
    "dateline",
    [
        "OSLO (AP) _ ",
        "LA PAZ, Bolivia (Reuters) - ",
        "HANOI, March 2 (Xinhua) -- ",
        "IZMIR (Turkey), May 9 (Xinhua) -- ",
        "ST. PAUL, Minn. _ ",
        "NAIROBI — ",
    ],
)
def test_a_dateline_is_left_out(dateline):
    assert sentences(f"{dateline}Rain fell. It stopped.") == ["Rain fell.", "It stopped."]
    assert sentences(f"Wet Week\n\n{dateline}Rain fell.") == ["Wet Week", "Rain fell."]


@pytest.mark.parametrize(
    "text",
    [
        "WARNING — Do not drink it.",
        "NASA — Boeing's client — agreed.",
        "UNESCO — the agency — agreed.",
        "LOVE IT - Works well.",
        "RUMOUR — Bats are blind.",
        "CODEINE (ORAL) - Take one a day.",
        "RETRACTED, May 5 — Bats are blind.",
        "HIGHLY RECOMMENDED — Works well.",
    ],
)
def test_other_capitals_before_a_dash_stay(text):
    assert sentences(text) == [text]


@pytest.mark.parametrize(
    "marked",
    [
        "It was shown by Reyes et al. (Science, 2011) in mice.|Nobody doubts it.",
        'He called it "a slow ruin [...]" (Lind 12).|Few agreed.',
        'He called it "a slow ruin." (Lind 12).|Few agreed.',
        "1.) Light the kiln.|2.) Shut the door.",
        f"Moss spreads in shade.[{', '.join(map(str, range(10, 30)))}]|Sun halts it.",
        'A sign said "wet paint.|Nobody cared.|A 9" brush lay there.',
    ],
)
def test_brackets_markers_and_inch_marks(marked):
    assert sentences(marked.replace("|", " ")) == marked.split("|")


def test_a_short_line_in_capitals_may_lie_inside_a_sentence():
    text = "The prize went to a team paid by the\nUN AND UNICEF\nand is based in Oslo. It was shared."
    assert [sentence.split()[-1] for sentence in sentences(text)] == ["Oslo.", "shared."]


def test_headings_are_no_sentences():
    text = "Kilns\nThey get hot\nX\nGlaze melts."
    document = Document("a", text, headings=(Heading(0, 5), Heading(19, 20)))
    assert sentences(document) == ["They get hot", "Glaze melts."]


def test_given_sentences_are_kept_one_for_one():
    given = Document.from_sentences("b", [" One. Two. ", "", "- three"], [0, 0, 1])
    assert sentences(given) == ["One. Two.", "", "- three"]
    spans, _ = split(
        [Document("a", "It is. So be it."), given, Document("c", ""), Document("d", "End.")], ENGLISH
    )
    assert spans.document.tolist() == [0, 0, 1, 1, 1, 3]
    assert spans.paragraph.tolist() == [0, 0, 1, 1, 2, 3]


@pytest.mark.parametrize("count", [46, 61, 90, 91, 500])
def test_unpunctuated_text_becomes_even_chunks(count):
    document = Document("talk", " ".join(["clay"] * count))
    assert sorted(len(chunk.split()) for chunk in sentences(document)) == naive.even_chunks(
        count, CHUNK_WORDS
    )
    assert split([document], ENGLISH)[1][0].startswith("talk: text with no sentence ends")


def test_a_long_real_sentence_stays_whole():
    text = "We dug the clay, " * 30 + "and went home."
    assert sentences(text) == [text]
    assert split([Document("a", text)], ENGLISH)[1] == []


@pytest.mark.parametrize("unit", ["a", "窑", "a- ", "word, ", ".", "(", "ก"])
def test_no_sentence_passes_the_cap(unit):
    found = sentences(unit * 300_000)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert "".join(found).replace(" ", "") == unit.strip() * 300_000


@pytest.mark.parametrize("gap", [" ", "\n", "\n\n", "\r\n\r\n"])
def test_block_size_changes_nothing(monkeypatch, gap):
    lines = [f"Dr. Oyelaran fired {'big ' * (n % 7)}pot {n} on Saturday." for n in range(600)]
    documents = [Document("a", gap.join(lines)), *(Document("b", line) for line in lines)]
    whole, _ = split(documents, ENGLISH)
    monkeypatch.setattr(blocks, "BLOCK_CHARACTERS", 2000)
    assert np.array_equal(split(documents, ENGLISH)[0], whole)


PIECES = [
    *[
        "Kiln",
        "clay",
        "a",
        "I",
        "Mr",
        "U.S",
        "et",
        "al",
        "3",
        "12",
        "OSLO",
        "(AP)",
        "窑",
        "。",
        "é",
        "�",
        "\x00",
        "😀",
    ],
    *".....,!?\"'()[]-•_…",
    *[" "] * 14,
    *["\n", "\n", "\n\n", "\r\n", "\r", "\t", "\u00a0", "\u2029", "[1]", "1. ", ". ", "''"],
]


@pytest.mark.parametrize("code", ["en", "de", "zh"])
def test_spans_are_trimmed_and_ordered_and_lose_nothing(code):
    chance = random.Random(1)
    texts = ["".join(chance.choices(PIECES, k=chance.choice([0, 1, 3, 30, 300]))) for _ in range(1500)]
    spans, _ = split([Document("a", text) for text in texts], choose_language([], code))
    assert set(np.diff(spans.paragraph)) == {0, 1}
    assert np.diff(spans.paragraph)[np.diff(spans.document) > 0].all()
    dropped = re.compile(r"\s*(?:[-•]|\d+[.)]|a\)|\(\w+\))?\s*(?:(?:OSLO|U\.S|I).*[_-])?\s*", re.DOTALL)
    for number, text in enumerate(texts):
        at, own = 0, spans.document == number
        for start, end in zip(spans.start[own], spans.end[own], strict=True):
            assert at <= start < end
            assert text[start:end] == text[start:end].strip()
            assert dropped.fullmatch(text[at:start])
            at = end
        assert not text[at:].strip()


def test_flowed_text_matches_the_naive_version():
    chance = random.Random(2)
    for _ in range(300):
        text = "".join(chance.choices(PIECES, k=chance.randrange(60)))
        flow = flow_of(text)
        flowed = decode(flow.codes)
        offsets = [flow.origin[at] for at, character in enumerate(flowed) if not character.isspace()]
        assert (flowed.strip().replace("\n", " "), offsets) == naive.flowed_words(text)


def test_stops_and_words_match_the_naive_versions():
    chance, lexicon = random.Random(3), WordList.build([(1, ["kiln", "e.g"]), (2, ["kiln", "Öl"])])
    pieces = ["kiln", "kiln.", "e.g.", "Öl?", "x2...", "(a. b)", "(so.)", "(no)", "Kiln."]
    for _ in range(300):
        text = " ".join(chance.choices(pieces, k=chance.randint(1, 12)))
        flow = flow_of(text)
        flowed = decode(flow.codes)
        if (stops := find_stops(flow, flowed, "en")) is None:
            assert not naive.stops(text)
            continue
        assert list(zip(stops.start - MARGIN, stops.end - MARGIN, strict=True)) == naive.stops(text)
        for read, slow, places in (
            (words_before, naive.word_before, stops.start),
            (words_after, naive.word_after, stops.end),
        ):
            words, expected = read(flow, lexicon, places), [slow(flowed, at) for at in places]
            assert [flowed[a:b] for a, b in zip(words.start, words.end, strict=True)] == expected
            assert (words.kinds & 3).tolist() == [{"kiln": 3, "e.g": 1, "Öl": 2}.get(w, 0) for w in expected]
