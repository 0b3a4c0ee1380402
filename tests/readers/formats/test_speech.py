"""Subtitles and transcripts."""

import random

import pytest

import comprehensum as cs

SAID = [
    ("Ana Reyes", "00:00:04", "I think the kiln is too hot."),
    ("Bo Lind", "00:01:09", "Yes, we can turn it down at 10:30."),
    ("Ana Reyes", "00:12:00", "Will you tell the night shift?"),
]


def spoken(path):
    return [(s.speaker, s.time, s.text) for s in cs.analyze(cs.read(path), language="en").sentences]


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("zoom.vtt", "7\n{time}.000 --> {time}.900\n{name}: {text}\n\n"),
        ("teams.vtt", "ab-12/3-0\n{time}.000 --> {time}.900\n<v {name}>{text}</v>\n\n"),
        ("short.vtt", "{loose}.0 --> {loose}.54\n<v.loud {name}>{text}\n\n"),
        ("whisper.srt", "1\n{time},000 --> {time},900\n[{name}]: {text}\n\n"),
        ("zoom.txt", "[{name}] {time}\n{text}\n\n"),
        ("chat.txt", "{time} From {name} to Everyone:\n\t{text}\n"),
        ("teams.txt", "{name}   {short}\n{text}\n\n"),
        ("old teams.txt", "{loose}.0 --> {loose}.54\n{name}\n{text}\n\n"),
        ("whisper.txt", "[{short}.000 --> {short}.900]  {name}: {text}\n"),
        ("typed.txt", "{name} ({time}): {text}\n"),
        ("stamped.txt", "[{time}] {name}: {text}\n"),
        ("run in.txt", "{name} {short} {text}\n"),
        ("run in.md", "**{name}** {short} {text}\n"),
        ("otter.md", "{name}  {short}  \n{text}\n\n"),
        ("stamped.md", "[{time}] **{name}:** {text}\n\n"),
        ("page.html", "<p><b>{name}</b> ({time}): {text}</p>"),
    ],
)
@pytest.mark.parametrize("space", [" ", "\N{NO-BREAK SPACE}"])
def test_speakers_and_times_leave_the_sentence(save, name, form, space):
    turns = (
        form.format(
            name=who.replace(" ", space),
            time=time,
            text=text,
            short=time[3:],
            loose=time.replace(":0", ":")[1:],
        )
        for who, time, text in SAID
    )
    assert spoken(save(name, "WEBVTT\n\n" * name.endswith("vtt") + "".join(turns))) == SAID


def test_a_typed_conversation_keeps_its_title_and_has_no_times(save):
    text = "Kiln call\nDate: 5 March 2024\n" + "".join(f"{who}: {text}\n" for who, _, text in SAID)
    assert spoken(path := save("a.txt", text))[2:] == [(who, None, text) for who, _, text in SAID]
    assert cs.read(path)[0].date == "2024-03-05"


def test_a_sentence_runs_across_one_speakers_cues_and_not_into_anothers(save):
    lines = ["ana: The kiln is hot and", "ana: we should", "Bo (ops): Stop it now."]
    cues = "".join(f"00:0{n}.000 --> 00:0{n}.900\n{line}\n\n" for n, line in enumerate(lines))
    assert spoken(save("a.vtt", f"WEBVTT\n\n{cues}")) == [
        ("ana", "00:00:00", "The kiln is hot and we should"),
        ("Bo (ops)", "00:00:02", "Stop it now."),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Myth: We use a tenth of our brains.\nFact: We use all.\nMyth: I need less sleep.\nFact: You do not.",
        "09:00 Welcome and coffee\n09:30 Budget: next year\n10:15 Close",
        "Ana Reyes 10:00\nBo Lind 10:30\nAna Reyes 11:00",
        "Colour: The glaze is blue.\nSize: It is small.\nColour: The glaze is red.\nSize: It is large.",
        "The first train leaves at 10:30\nIt is never full.\nThe next one leaves at 11:15\nIt is slower.",
        "10:00:01 ERROR: disk full\n10:00:02 INFO: retrying\n10:00:09 ERROR: disk full",
    ],
)
def test_other_lines_with_labels_or_times_are_left_as_they_are(save, text):
    assert cs.read(save("a.txt", text))[0].text == text


@pytest.mark.parametrize(
    "line",
    [
        "MYTH: Bats are blind.",
        "One thing: it leaks.",
        "We lost [inaudible] tonnes.",
        "Use a List<String> if a < b.",
        "-5 degrees is too cold.",
    ],
)
def test_a_subtitle_loses_no_word(blocks, line):
    cues = [line, "It rained.", "It stopped."]
    text = "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues))
    assert blocks("a.srt", text) == [" ".join(cues)]


@pytest.mark.parametrize("extension", ["srt", "vtt"])
@pytest.mark.parametrize("seed", range(10))
def test_words_in_random_styles_and_cues_come_back(blocks, extension, seed):
    chance = random.Random(seed)
    words = [f"w{n}" if n % 5 else str(n) for n in range(40)]
    styles = ["{}", "<i>{}</i>", "<b><u>{}</u></b>", '<font color="red">{}</font>', "<c.share>{}</c>"]
    text, at = "WEBVTT\n\n" * (extension == "vtt"), 0
    while at < len(words):
        size = chance.randint(1, 6)
        styled = (chance.choice(styles).format(word) + chance.choice(" \n") for word in words[at : at + size])
        text += f"{at + 1}\n00:00:{at:02}.000 --> 00:00:{at + size:02}.000\n{''.join(styled).strip()}\n\n"
        at += size
    assert blocks(f"a.{extension}", text) == [" ".join(words)]


def test_citations_give_speaker_and_time(save):
    documents = cs.read(save("call.txt", "".join(f"[{time}] {who}: {text}\n" for who, time, text in SAID)))
    summary = cs.summarize(documents, "lead")
    assert "Bo Lind" not in summary.text
    for rendered in (cs.to_markdown(summary), cs.to_text(summary, 80), cs.to_html(summary, documents)):
        assert "call.txt, Bo Lind, 00:01:09" in rendered


def test_srt_becomes_prose(blocks):
    text = """1
00:00:01,000 --> 00:00:02,000
[wind]

2
00:00:02,000 --> 00:00:04,000
- The <i>frost</i> came
{\\an8}in April.

3
00:00:09,000 --> 00:00:10,000
GROWER: The last was in
1991
"""
    assert blocks("a.srt", text) == ["The frost came in April.", "The last was in 1991"]


def test_vtt_drops_notes_names_and_rolling_repeats(blocks):
    text = """WEBVTT

NOTE made by hand

00:01.000 --> 00:02.000 align:start
<v Ann>pears<00:01.200><c> &amp;</c><00:01.500><c> plums</c>

NOTE check this

second-cue
00:02.000 --> 00:03.000
pears &amp; plums
froze in

00:03.000 --> 00:04.000
froze in
1991
"""
    assert blocks("a.vtt", text) == ["pears & plums froze in 1991"]


def test_subtitles_with_no_cues(refusal):
    assert "no timed cues" in refusal("a.srt", "The frost came in April.")


def test_a_speaker_may_go_by_a_handle(save):
    cues = (
        f"00:0{n}.000 --> 00:0{n + 1}.000\n@ana / Ana (ops): {text}" for n, (_, _, text) in enumerate(SAID)
    )
    found = spoken(save("a.vtt", "WEBVTT\n\n" + "\n\n".join(cues)))
    assert [(who, text) for who, _, text in found] == [("@ana / Ana (ops)", text) for _, _, text in SAID]


def subtitles(*cues):
    return "".join(f"{n}\n00:00:0{n},000 --> 00:00:0{n},900\n{cue}\n\n" for n, cue in enumerate(cues))


def test_signs_and_brackets_inside_a_subtitled_sentence_stay(blocks):
    cues = ["It made", "-$5 a share", "(before tax)", "for\n[REDACTED] Lind.", "(applause)"]
    assert blocks("a.srt", subtitles(*cues)) == ["It made -$5 a share (before tax) for [REDACTED] Lind."]


def test_a_new_voice_is_not_the_last_one_that_was_named(save):
    found = spoken(save("a.srt", subtitles("ANA: Stop the kiln.", "- Why is that?", "It is fine.")))
    assert [who for who, _, _ in found] == ["ANA", None, None]


def test_a_caller_may_go_by_a_number(save):
    names = ["Ana Reyes", "+1 555 0100", "2nd Floor"]
    cues = (f"{name}: {text}" for name, (_, _, text) in zip(names, SAID, strict=True))
    assert [who for who, _, _ in spoken(save("a.srt", subtitles(*cues)))] == names


def test_instructions_keep_whom_they_are_for(blocks):
    text = "Adults: You take two.\nChildren: You take one.\nAdults: Stop at eight.\nChildren: Stop at two."
    assert blocks("a.txt", text) == [text]


@pytest.mark.parametrize("after", ["Summary: The kiln stays on.", "Decisions\nThe kiln stays on."])
def test_what_stands_around_a_typed_conversation_is_nobodys(save, after):
    text = "This call was held in\nthe yard.\n" + "".join(f"{who}: {text}\n" for who, _, text in SAID)
    found = spoken(save("a.txt", text + after))
    assert found[0] == (None, None, "This call was held in the yard.")
    assert found[-1] == (None, None, after.split("\n")[-1])


def test_verses_are_no_transcript(save):
    text = "John 3:16\nGod so loved the world.\nJohn 3:17\nHe sent his son.\nRomans 8:28\nWe know it."
    assert cs.read(save("a.txt", text))[0].text == text


def test_a_chat_needs_no_sentences(save):
    said = [("Mira", "kiln is hot"), ("bo", "turning it down"), ("Mira", "thanks a lot")]
    text = "".join(f"[10:0{n}] {who}: {words}\n" for n, (who, words) in enumerate(said))
    assert [(who, words) for who, _, words in spoken(save("a.txt", text))] == said


def test_a_cue_that_is_said_twice_stays_twice(blocks):
    assert blocks("a.srt", subtitles("Stop it.", "Stop it.", "Stop it.")) == ["Stop it. Stop it. Stop it."]
    assert blocks("a.srt", subtitles("it is", "it is\ntoo hot", "it is\ntoo hot")) == ["it is too hot"]
    assert blocks("a.srt", subtitles("<u>Stop</u> it.", "Stop <u>it.</u>")) == ["Stop it."]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_a_hyphen_that_waits_for_a_later_word_keeps_its_gap(save, name):
    ((*_, text),) = spoken(save(name, "Test it pre-\nrather than post-harvest."))
    assert text == "Test it pre- rather than post-harvest."


@pytest.mark.parametrize(
    ("header", "first", "second", "expected"),
    [
        ("start\tend", "0\t2400", "2400\t5000", [(None, "00:00:00"), (None, "00:00:02")]),
        ("Speaker\tStart", "Ana\t4.5", "Bo\t69", [("Ana", "00:00:04"), ("Bo", "00:01:09")]),
        ("speaker\ttimestamp", "Ana\t0:04", "Bo\t1:09", [("Ana", "00:00:04"), ("Bo", "00:01:09")]),
        ("speaker\ttime", "Ana\t09:00", "Bo\tlater", [("Ana", "09:00"), ("Bo", None)]),
        ("start\tend", "0\t20", "21\t46", [(None, None)] * 2),
        ("stars\ttime", "4\t12", "5\t15", [(None, None)] * 2),
    ],
)
def test_a_table_of_speech_gives_speakers_and_times(save, caplog, header, first, second, expected):
    text = f"{header}\ttext\n{first}\tThe kiln is too hot.\n{second}\tWe can turn it down now.\n"
    assert [(who, time) for who, time, _ in spoken(save("a.tsv", text))] == expected
    assert "Skipped" not in caplog.text


@pytest.mark.parametrize("line", ["{name}: {text}\n", "**{name}** {time} {text}\n"])
def test_a_transcript_in_markdown_keeps_its_headings_and_its_notes(save, line):
    talk = "".join(line.format(name=who, time=time, text=text) for who, time, text in SAID)
    talk += line.format(name="Bo Lind", time="00:13:00", text="I will.") * 2
    path = save(
        "call.md", f"## Kiln\n\n{talk}\n## Conclusion\n\n- Turn the kiln down\n- Tell the night shift\n"
    )
    found = [(s.heading, s.speaker, s.text) for s in cs.analyze(cs.read(path)).sentences]
    assert found[0] == ("Kiln", "Ana Reyes", SAID[0][2])
    assert found[-2:] == [
        ("Conclusion", None, "Turn the kiln down"),
        ("Conclusion", None, "Tell the night shift"),
    ]


def test_a_timetable_is_no_transcript(save):
    rows = [("Hall A", "09:00"), ("Hall B", "10:00"), ("Hall A", "11:00"), ("Hall B", "12:00")]
    text = "".join(f"{room} {time} A talk on kilns and their glazes.\n" for room, time in rows)
    assert cs.read(save("day.txt", text))[0].text == text


def test_a_nickname_speaks_where_nearly_every_line_has_a_name_and_a_time(save):
    said = [*SAID, ("kilnfan", "00:13:00", "I can do that.")]
    assert spoken(save("call.txt", "".join(f"{who} {time} {text}\n" for who, time, text in said))) == said


def test_a_new_voice_in_captions_ends_a_sentence_that_has_no_stop(save):
    cues = "00:01.000 --> 00:02.000\n>> we will call the roll\n\n00:02.000 --> 00:03.000\n>> present\n"
    assert [text for _, _, text in spoken(save("a.vtt", f"WEBVTT\n\n{cues}"))] == [
        "we will call the roll",
        "present",
    ]


def test_several_speak_under_one_of_meets_stamps(save):
    talk = "".join(f"{who}: {text}\n" for who, _, text in SAID)
    path = save("meet.txt", "".join(f"00:0{minute}:00\n\n{talk}" for minute in range(3)))
    assert spoken(path) == [(who, f"00:0{minute}:00", text) for minute in range(3) for who, _, text in SAID]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "lines",
    [
        ["How much should I take?", *["Adults: You take two.", "Children: You take one."] * 2],
        ["Added: Quick I/O.", "Removed: What we had for tapes.", "Added: We draw maps.", "Removed: Fax."],
        ["Yesterday: I fired the kiln.", "Today: I will glaze.", "Yesterday: I glazed.", "Today: I rest."],
        ["Question: Can I pay?", "Answer: Yes, we take cards.", "Question: When?", "Answer: Now."],
        ["At 8:30 the alarm rang.", "By 8:45 we had left.", "At 9:10 I called.", "By 9:40 it was out."],
        ["Hall A 9:00 Is clay art?", "Hall B 9:30 Glazes I like.", "Hall A 10:00 Lunch is served."],
    ],
)
def test_labels_and_times_stay_where_nobody_converses(blocks, name, lines):
    assert blocks(name, "\n\n".join(lines)) == lines


def test_a_conversation_is_known_by_its_questions_in_any_language(save):
    said = [("Jana", "Ist der Ofen heiß?"), ("Uwe", "Welcher denn?"), ("Jana", "Der große.")]
    path = save("a.txt", "".join(f"{who}: {text}\n" for who, text in said))
    assert [turn.speaker for turn in cs.read(path)[0].turns] == ["Jana", "Uwe", "Jana"]


def test_a_wrapped_sentence_stays_whole_beside_a_dialogue(blocks):
    talk = "".join(f"{who}: {text}\n" for who, _, text in SAID)
    wrapped, whole = (
        "It is\n**not** cheap, for one reason\nonly: gas.",
        "It is not cheap, for one reason only: gas.",
    )
    assert blocks("code.md", f"{wrapped}\nKilns: few.\n\n```\n{talk}```\n") == [f"{whole} Kilns: few."]
    assert blocks("talk.md", f"{talk}Bo Lind: {wrapped}\n")[-1] == whole


def test_a_heading_with_a_time_stays_a_heading(save):
    text = "".join(f"## 0{n}:00 Part {n}\n\n{said}\n\n" for n, (_, _, said) in enumerate(SAID))
    found = cs.analyze(cs.read(save("talk.md", text))).sentences
    assert [(s.heading, s.text) for s in found][1] == ("01:00 Part 1", SAID[1][2])
