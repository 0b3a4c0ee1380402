import subprocess
import sys

import pytest

from comprehensum_shared.errors import OptionError
from comprehensum_shared.text.corpus import Corpus
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import choose_language

TEXTS = {
    "en": "The kiln cracked on Friday, and the potters lost all of the work that they had made this month. ",
    "de": "Der Ofen ist am Freitag gerissen, und die Töpfer haben die Arbeit eines ganzen Monats verloren. ",
    "fr": "Le four s'est fissuré vendredi, et les potiers ont perdu tout le travail de ce mois. ",
    "es": "El horno se agrietó el viernes y los alfareros perdieron todo el trabajo de este mes. ",
    "pt": "O forno rachou na sexta-feira e os oleiros não conseguiram salvar o trabalho deste mês. ",
    "ru": "В пятницу печь треснула, и гончары потеряли всё, что они сделали за этот месяц. ",
    "uk": "У п'ятницю піч тріснула, і гончарі втратили все, що вони зробили за цей місяць. ",
    "el": "Ο φούρνος ράγισε την Παρασκευή και οι αγγειοπλάστες έχασαν όλη τη δουλειά του μήνα. ",
    "he": "הכבשן נסדק ביום שישי, והקדרים איבדו את כל העבודה של החודש. ",
    "hi": "शुक्रवार को भट्ठी टूट गई और कुम्हारों का इस महीने का सारा काम बर्बाद हो गया। ",
    "ko": "금요일에 가마가 갈라져서 도공들은 이번 달의 작품을 모두 잃었다. ",
    "bo": "ང་ཚོས་ལས་ཀ་བྱས་པ་ཡིན། ",
    "zh": "窑炉在星期五裂开了，工人们损失了这个月的全部陶器。",
    "ja": "金曜日に窯が割れて、職人たちは今月の作品をすべて失いました。",
    "th": "เตาเผาแตกเมื่อวันศุกร์ และช่างปั้นสูญเสียผลงานทั้งหมดของเดือนนี้ ",
}


def detect(*texts):
    return choose_language([Document("a", text) for text in texts], None)


@pytest.mark.parametrize("code", TEXTS)
def test_detection(code):
    for texts in [TEXTS[code]], [TEXTS[code] * 500], [TEXTS[code]] * 500:
        language = detect(*texts)
        assert (language.code, language.notes) == (code, ())


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12 34",
        "ok",
        "KILN SHUT. REPAIRS DUE FRIDAY.",
        "lid broke\ncord short\nloud\n" * 300,
        "nginx 502 upstream timeout, pod OOMKilled, kubectl rollout undo",
        "".join(f"2024-03-0{n % 9} status unpacked libkiln{n}:amd64 1.{n}-2\n" for n in range(60)),
        "😀😀 → ✓✓",
        "α = 0.5, β = 0.3, γ = 2",
        "Café menu: crème brûlée, chili con carne, pasta al dente",
        "\0\x1b\ud800\ufffe",
    ],
)
def test_terse_text_is_english(text):
    assert detect(text).code == "en"


def test_an_untold_script_is_not_english():
    assert detect("Печь").code != "en"


def test_latin_names_inside_another_script_are_no_second_language():
    language = detect("我们用 Docker 和 Kubernetes 部署了新的服务。" * 20)
    assert (language.code, language.notes) == ("zh", ())


def test_a_script_without_a_known_language_is_undetermined():
    assert detect("ⴰⵣⵓⵍ ⴼⵍⵍⴰⵡⵏ").code == "und"


def test_mixed_input_gets_a_note_and_follows_the_bulk():
    english, german, french = TEXTS["en"], TEXTS["de"], TEXTS["fr"]
    for texts, codes in (
        ([english * 70, german * 30], {"en"}),
        ([english * 30, german * 70], {"de"}),
        ([*[english] * 20, german * 70], {"de"}),
        ([(english + german * 3) * 40], {"de"}),
        ([english * 40, german * 30, french * 35], {"de", "fr"}),
    ):
        corpus = Corpus.build([Document("a", text) for text in texts])
        assert corpus.language.code in codes
        assert "mixes languages" in corpus.notes[0]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        *[("EN", "en"), ("pt-BR", "pt"), ("zh_Hant", "zh"), ("nb", "no"), ("iw", "he"), ("und", "und")],
        *[("German", "de"), ("Scots", "sco"), ("Scots Gaelic", "gd"), ("english_GB", "en"), ("ceb", "ceb")],
    ],
)
def test_a_named_language_is_taken(given, code):
    assert choose_language([Document("a", TEXTS["fr"])], given).code == code


def test_an_unknown_language_lists_the_choices():
    with pytest.raises(OptionError, match=r"'qq'.* de, .* zh"):
        choose_language([], "qq")


def test_stems_and_stop_words():
    german = choose_language([], "de")
    assert german.stem(["häuser", "hauses"]) == ["haus", "haus"]
    assert "und" in german.stop_words
    assert choose_language([], "vi").stem(["running"]) == ["running"]


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("zh", ["窑炉在星期五裂开了。", "工人们修好了窑炉。", "明天会下雨。"]),
        ("ja", ["金曜日に陶器が割れました。", "職人は陶器を直しました。", "明日は雨になりました。"]),
        ("th", ["เตาเผาแตกเมื่อวันศุกร์", "ช่างซ่อมเตาเผาแล้ว", "พรุ่งนี้ฝนจะตก"]),
    ],
)
def test_unspaced_sentences_share_character_pairs(code, texts):
    corpus = Corpus.build([Document("a", text) for text in texts])
    assert (corpus.language.code, len(corpus)) == (code, 3)
    counts, terms = corpus.terms.counts, corpus.terms
    pairs = [
        {term for term in counts[1][a:b] if term >= terms.stems and not terms.is_stop[term]}
        for a, b in zip(counts[0], counts[0][1:], strict=False)
    ]
    assert len(pairs[0] & pairs[1]) > len(pairs[0] & pairs[2])


def test_english_loads_no_detector():
    program = f"""
import sys
from comprehensum_shared.text.document import Document
from comprehensum_shared.text.languages import choose_language
choose_language([Document("a", {TEXTS["en"]!r} * 100)], None)
sys.exit("gcld3" in sys.modules or "stopwordsiso" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
