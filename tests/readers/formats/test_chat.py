import pytest

import comprehensum as cs

TALK = [
    ("Ines", 2, "is the kiln still hot?"),
    ("Omar", 3, "Yes. I lit it at 9:30 AM"),
    ("Ines", 5, "Note: we open it tomorrow."),
]


def said(document):
    at, found = 0, []
    for text in document.text.split("\n\n"):
        found.append((*document.turn_at(at)[1:], text))
        at += len(text) + 2
    return found


@pytest.mark.parametrize(
    ("form", "date"),
    [
        ("{0}  1:0{1} PM\n{2}\n", None),
        ("{0} 1:0{1} PM\n{2}\n", None),
        ("{0}\n  1:0{1} PM\n{2}\n", None),
        ("{0} [1:0{1} PM]\n{2}", None),
        ("{0} — Today at 1:0{1} PM\n{2}", None),
        ("[5/26/2024 1:0{1} PM] {0}\n{2}", "2024-05-26"),
        ("{0}  May 26th, 2024 at 1:0{1} PM\n{2}", "2024-05-26"),
        ("[2024-05-26 13:0{1}] {0}: {2}", "2024-05-26"),
        ("\u200e[26/05/2024, 13:0{1}:00] {0}: {2}", "2024-05-26"),
        ("5/26/24, 1:0{1}\u202fPM - {0}: {2}", "2024-05-26"),
        ("26.05.24, 13:0{1} - {0}: {2}", "2024-05-26"),
        ("05/06/2024, 1:0{1} p. m. - {0}: {2}", None),
        ("13:0{1} <@{0}> {2}", None),
        ("2024-05-26T13:0{1}:00 <{0}> {2}", "2024-05-26"),
    ],
)
def test_names_and_times_leave_the_sentences(save, form, date):
    (document,) = cs.read(save("a.txt", "\n".join(form.format(*each) for each in TALK)))
    assert said(document) == [(name, f"13:0{minute}:00", text) for name, minute, text in TALK]
    assert document.date == date


def test_what_slack_adds_is_left_out_and_like_words_are_not(save):
    text = (
        "Ines Varga  1:02 PM\nWhen do we fire? I forget. (edited)\n:fire:\n2\n1:04\nAnd how many wrote?\n\n"
        "2 replies\nLast reply today at 1:30 PMView thread\n\n"
        "Omar Reyes  1:05 PM\n1:15\n3 replies\n\nKiln Bot\nAPP  1:06 PM\nIt is lit.\n\n"
        "Omar Reyes  1:07 PM\nI will come\nToday\n\nInes Varga  1:08 PM\nSee you at 2:00 PM"
    )
    assert [
        (who.split()[0], time[:5], words) for who, time, words in said(*cs.read(save("a.txt", text)))
    ] == [
        ("Ines", "13:02", "When do we fire? I forget."),
        ("Ines", "13:04", "And how many wrote?"),
        ("Omar", "13:05", "1:15"),
        ("Omar", "13:05", "3 replies"),
        ("Kiln", "13:06", "It is lit."),
        ("Omar", "13:07", "I will come"),
        ("Omar", "13:07", "Today"),
        ("Ines", "13:08", "See you at 2:00 PM"),
    ]


def test_each_day_is_a_document_and_a_notice_is_nobodys(save):
    text = (
        "12/05/2024, 23:50 - Ines added Omar\n12/05/2024, 23:58 - Ines: Der Ofen ist aus.\nDie Tür klemmt.\n"
        "13/05/2024, 00:01 - +49 151 000: Morgen kommt Ersatz."
    )
    first, second = cs.read(save("a.txt", text))
    assert (first.id, first.date, second.date) == ("a.txt:1", "2024-05-12", "2024-05-13")
    assert [who for who, _, _ in said(first) + said(second)] == [None, "Ines", "Ines", "+49 151 000"]


@pytest.mark.parametrize(
    "text",
    [
        "[2024-05-26 13:02] cron: began\n[2024-05-26 13:03] sshd: key seen\n[2024-05-26 13:04] cron: done",
        "Hall A  9:00 AM\nWe open.\n\nHall B  10:00 AM\nYou throw a pot.\n\nHall A  1:00 PM\nWe eat.",
        "Monday 9:00 AM\nI lit it.\n\nTuesday 9:00 AM\nIs it hot?\n\nMonday 9:00 AM\nI think so.",
        "<p> I open a paragraph.\n<b> What is bold?\n<p> I open another.\n",
    ],
)
def test_logs_timetables_and_markup_are_left_as_they_are(save, text):
    assert [each.text for each in cs.read(save("a.txt", text))] == [text]


def test_a_recordings_minutes_are_not_hours(save):
    text = "May 26, 2024, 9:30AM\n\n" + "\n".join(f"{n}   0:0{t}\n{words}\n" for n, t, words in TALK)
    assert cs.read(save("a.txt", text))[0].turns[-1].time == "00:00:05"


@pytest.mark.parametrize(
    ("form", "lines"),
    [
        ("26/05/2024, 13:0{1} - {0}: {2}", "10:00 Doors open\n10:30 Glazes: Bo on ash"),
        ("{0}  1:0{1} PM\n{2}\n", "Room Alpha 10:30 AM\nBring clay."),
        ("{0} 1:0{1} PM\n{2}\n", "Room Alpha 10:30 AM\nBring clay."),
        ("{0}  1:0{1} PM\n{2}\n", "\nThursday"),
        ("{0}  1:0{1} PM\n{2}\n", "pot.mov (edited)\npot.mov (raw)"),
    ],
)
def test_a_messages_later_lines_are_its_own(save, form, lines):
    talk = [TALK[0], ("Omar", 3, f"I have a plan.\n{lines}"), TALK[2]]
    (document,) = cs.read(save("a.txt", "\n".join(form.format(*each) for each in talk)))
    assert [words for who, _, words in said(document) if who == "Omar"][1:] == lines.strip().split("\n")


def test_a_day_starts_where_the_clock_goes_back(save):
    text = "Ines  1:02 PM\nIs it hot?\n(edited)\n\nOmar  1:03 PM\nI think so.\n\n"
    text += "Thursday\n\nInes  9:00 AM\n👍\n12"
    first, second = cs.read(save("a.txt", text))
    assert first.text == "Is it hot?\n\nI think so."
    assert second.text.endswith("12")


@pytest.mark.parametrize(
    "text",
    [
        "Opening Talk  9:00 AM\nWhy fire clay?\n\nGlaze Panel  10:00 AM\nWhat is ash for?",
        "Leeds Station  9:00 AM\nI missed the train.\n\nYork Minster  1:00 PM\nI ate lunch.",
    ],
)
def test_programmes_and_diaries_are_no_chat(save, text):
    assert [each.text for each in cs.read(save("a.txt", text))] == [text]
