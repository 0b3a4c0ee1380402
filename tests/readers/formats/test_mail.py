from email.message import EmailMessage

import pytest

import comprehensum as cs
from comprehensum.readers.formats.mail import copies

ASKED = "The kiln needs a new door. I will order one from Halden on Monday."
ANSWERED = "Halden has closed. I will ask the foundry instead."
INES, OMAR = "Ines Varga <ines@pots.example>", "Omar Reyes <omar@pots.example>"
BOTH = [("Ines Varga", "2024-05-06", ASKED), ("Omar Reyes", "2024-05-07", ANSWERED)]
TOP = f"From: {OMAR}\nSent: Tuesday, May 7, 2024 4:12 PM\nTo: Ines Varga\nSubject: RE: Kiln\n\n"
WROTE = f"On Mon, May 6, 2024 at 9:30\u202fAM {INES} wrote:"
FIELDS = f"From: {INES}\nSent: Monday, May 6, 2024 9:30 AM\nTo: Omar Reyes\nSubject: Kiln\n\n"


def told(*paths):
    return [(each.turn_at(0).speaker, each.date, " ".join(each.text.split())) for each in cs.read(*paths)]


def mail(body, sender=OMAR, date="Tue, 7 May 2024 16:12:00 +0200", **options):
    message = EmailMessage()
    message["From"], message["Date"], message["Subject"] = sender, date, "Re: Kiln"
    message.set_content(body, **options)
    return message


@pytest.mark.parametrize(
    "earlier",
    [
        f"-----Original Message-----\n{FIELDS}{ASKED}",
        f"{'_' * 32}\n{FIELDS}{ASKED}",
        FIELDS.replace("\n", "\n\n") + ASKED,
        FIELDS.replace(INES, "Varga, Ines [mailto:ines@pots.example]") + ASKED,
        FIELDS.replace("Reyes\n", "Reyes; Bo\nLind\nCc: Al\n") + ASKED,
        f"---------- Forwarded message ---------\nFrom: {INES}\nDate: Mon, May 6, 2024 at 9:30 AM\n"
        f"Subject: Kiln\nTo: <omar@pots.example>\n\n{ASKED}",
        f"Von: {INES}\nGesendet: 06.05.2024 09:30\nAn: Omar\nBetreff: Kiln\n\n{ASKED}",
        f"{WROTE}\n> {ASKED}",
        f"{WROTE}\n{ASKED}",
        WROTE.replace("<", "<\n") + f"\n\n> {ASKED}",
        f"> On 6 May 2024, at 09:30, {INES} wrote:\n>\n> {ASKED}",
        f"On Mon, May 06, 2024 at 09:30:11AM +0200, Ines Varga wrote:\n> {ASKED}",
        f"Am 06.05.2024 um 09:30 schrieb Ines Varga:\n> {ASKED}",
        f"On 6 May 2024, Ines Varga wrote:\n> {ASKED}",
    ],
)
def test_each_message_has_its_sender_and_date_and_no_header(save, earlier):
    assert told(save("a.txt", f"{TOP}{ANSWERED}\n\n{earlier}\n")) == BOTH
    assert told(save("a.eml", bytes(mail(f"{ANSWERED}\n\n{earlier}\n")))) == BOTH


def test_a_summary_names_whoever_promises(save):
    documents = cs.read(save("a.txt", f"{TOP}{ANSWERED}\n\n{FIELDS}{ASKED}"))
    assert [(each.id, each.title) for each in documents] == [("a.txt:1", "Kiln"), ("a.txt:2", "Kiln")]
    assert "I [Omar Reyes] will ask" in cs.summarize(documents, words=25, query="foundry").text


def test_a_reply_with_no_header_is_nobodys(save):
    assert told(save("a.txt", f"{ANSWERED}\n\n{WROTE}\n> {ASKED}")) == [BOTH[0], (None, None, ANSWERED)]


def test_answers_between_quoted_lines_are_the_writers(save):
    body = f"On 6 May 2024, Bo Lind wrote:\n> {WROTE}\n> > Is it hot?\n> Not yet.\nGood.\n> > Or wet?\n\nNo."
    assert [(who, text) for who, _, text in told(save("a.eml", bytes(mail(body))))] == [
        ("Ines Varga", "Is it hot? Or wet?"),
        ("Bo Lind", "Not yet."),
        ("Omar Reyes", "Good. No."),
    ]


def test_a_message_that_another_file_quotes_is_read_once(save):
    first = save("1.eml", bytes(mail(ASKED, INES, "Mon, 6 May 2024 07:30:10 +0000")))
    second = save("2.eml", bytes(mail(f"{ANSWERED}\n\n{WROTE}\n> {ASKED[:26]}\n> {ASKED[27:]}")))
    assert told(first, second) == BOTH
    assert [each.id for each in cs.read(second, first)] == ["2.eml:2", "1.eml"]


def test_a_copy_that_differs_is_kept(save):
    first = save("1.eml", bytes(mail(ASKED, INES, "Mon, 6 May 2024 09:30:00 +0000")))
    second = save("2.eml", bytes(mail(f"{ANSWERED}\n\n{WROTE}\n> {ASKED}\n>\n> Mind the hinge.")))
    assert [text for _, _, text in told(first, second)] == [ASKED, "Mind the hinge.", ANSWERED]


def test_the_same_words_on_another_day_are_another_message(save):
    assert len(told(save("a.txt", f"{FIELDS.replace('May 6', 'May 7')}Fired.\n\n{FIELDS}Fired."))) == 2


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize("cte", ["base64", "quoted-printable", "8bit"])
def test_encodings(save, name, cte):
    text = "The glaze from Besançon costs £40, " + "and more " * 12 + "besides."
    data = bytes(mail(text, "Zoë Brun <z@pots.example>", charset="iso-8859-1", cte=cte))
    assert told(save(name, data)) == [("Zoë Brun", "2024-05-07", text)]


@pytest.mark.parametrize(
    "earlier",
    [
        f"<div>{WROTE.replace('<', '&lt;')}<br></div><blockquote><div>{ASKED}</div></blockquote>",
        "<hr><div>" + FIELDS.replace("<", "&lt;").replace("\n", "<br>") + f"</div><p>{ASKED}</p>",
    ],
)
def test_html(save, earlier):
    assert told(save("a.eml", bytes(mail(f"<p>{ANSWERED}</p>{earlier}", subtype="html")))) == BOTH


def test_an_enclosed_message_is_read_and_another_attachment_is_named(save, caplog):
    message = mail(f"{ANSWERED}\n\n-- \nOmar Reyes\nPots Ltd\n")
    message.add_alternative(f"<p>{ANSWERED}</p>", subtype="html")
    message.add_attachment(mail(ASKED, INES, "Mon, 6 May 2024 09:30:00 +0000"))
    message.add_attachment(b"%PDF", "application", "pdf", filename="door.pdf")
    assert told(save("a.eml", bytes(message))) == BOTH
    assert "door.pdf" in caplog.text


def test_a_word_that_flowed_text_wraps_is_whole(save):
    data = f"From: {OMAR}\nContent-Type: text/plain; format=flowed; delsp=yes\n\nThe foun \ndry is  \nshut.\n"
    assert told(save("a.eml", data))[0][2] == "The foundry is shut."


def test_text_that_is_named_eml_is_refused(refusal):
    assert "not an email" in refusal("a.eml", ASKED)


@pytest.mark.parametrize(
    "text",
    [
        f"MEMO\nTo: All staff\nFrom: Ines Varga\nDate: May 6, 2024\nSubject: Kiln\n\n{ASKED}",
        FIELDS.replace("Sent", "Date").strip() + f"\nAbstract: On doors.\n\n{ASKED}",
        f"From: Leeds\nTo: York\nDate: 6 May 2024 9:30 AM\n\n{ASKED}",
        f"He left at 9:30.\n\nOn 6 May 1854, Ines Varga wrote:\n> {ASKED}\n\nNobody replied.",
        f"Replying\n========\n\nQuote like this.\n\n{WROTE}\n> {ASKED}\n",
        f"A header has four fields.\n\nFor example:\n\n{FIELDS.replace('Sent', 'Date')}{ASKED}",
    ],
)
def test_memos_forms_and_manuals_are_left_as_they_are(save, text):
    assert [each.text for each in cs.read(save("a.txt", text))] == [text]


def body_of(save, body, **options):
    (document,) = cs.read(save("a.eml", bytes(mail(body, **options))))
    return document.text


@pytest.mark.parametrize(
    ("title", "shown"),
    [
        ("Why the kiln cracked\n\n", FIELDS),
        ("", FIELDS),
        ("Why the kiln cracked\n\n", f"-----Original Message-----\n{FIELDS}"),
        ("Why the kiln cracked\n\n", f"{WROTE}\n> "),
    ],
)
def test_a_report_that_quotes_mail_is_no_thread(save, title, shown):
    text = f"{title}We were warned.\n\n{shown}{ASKED}\n\nFindings\n\nI blame the door."
    assert [each.text for each in cs.read(save("a.txt", text))] == [text]


def test_a_letter_above_bare_fields_is_a_reply(save):
    assert told(save("a.txt", f"Hi Ines,\n\n{ANSWERED}\n\n{FIELDS}{ASKED}"))[0] == BOTH[0]


@pytest.mark.parametrize(
    "lines",
    [
        "From: Leeds\nTo: York\nDate: 6 May 2024 9:30 AM",
        ">>> import kiln\n>>> kiln.fire()",
        "> 50 kg needs two people.\n< 50 kg needs one.",
    ],
)
def test_journeys_prompts_and_comparisons_are_the_writers(save, lines):
    body = f"{ASKED}\n\n{lines}\n\n{ANSWERED}"
    assert body_of(save, body) == body


def test_sentences_under_two_dashes_are_kept(save):
    assert body_of(save, f"{ASKED}\n\n-- \n{ANSWERED}\n") == f"{ASKED}\n\n{ANSWERED}"


def test_html_lists_keep_their_bullets(save):
    html = "<p>Never:</p><ul><li>Open it hot.<ul><li><p>Or warm.</p></li></ul></li><li>• Wet it.</li></ul>"
    assert body_of(save, html, subtype="html") == "Never:\n\n• Open it hot.\n\n◦ Or warm.\n\n• Wet it."


@pytest.mark.parametrize("postscript", ["", "\n\nP.S. The clay came.\n\nIt is wet."])
@pytest.mark.parametrize(
    ("sign_off", "card"),
    [
        ("Kind regards,\nOmar Reyes", "\nHead of Glazes | Pots Ltd\n\nThis message is private."),
        ("Best,\nOmar", "\n\nOmar Reyes | Pots Ltd\nPots Ltd makes the best pots."),
        ("Best,\n\nOmar", "\n\nHead of Glazes\n\nT: 0113 496 0000"),
    ],
)
def test_what_follows_the_senders_name_is_a_signature(save, sign_off, card, postscript):
    letter = f"{ANSWERED}\n\n{sign_off}"
    assert body_of(save, letter + card + postscript) == letter + postscript


@pytest.mark.parametrize(
    "ending",
    [
        "Best,\nInes\nHead of Glazes\n\nThe door is shut.",
        "On duty:\nOmar\nBo Lind\n\nThe door is shut.",
        "Best,\nOmar\nThe door is shut.",
        "Best,\nOmar\n\nFiring Notes\n\nThe door is shut.",
        "Best,\nOmar\nPots Ltd\n\nI forgot the clay.",
        "Best,\nOmar\nPots Ltd\n\n- Shut the door.",
        "Best,\nOmar\nPots Ltd\n\nIt is hot.\n\nIt is dry.\n\nIt is shut.",
    ],
)
def test_a_doubtful_signature_is_kept(save, ending):
    assert body_of(save, f"{ANSWERED}\n\n{ending}") == f"{ANSWERED}\n\n{ending}"


def test_answers_under_a_signature_are_kept(save):
    body = f"See below.\n\nBest,\nOmar\nPots Ltd\n\n{WROTE}\n> {ASKED}\n\nHalden has closed."
    assert told(save("a.eml", bytes(mail(body))))[1][2] == "See below. Best, Omar Halden has closed."


def test_a_long_thread_is_not_compared_pair_by_pair(save, monkeypatch):
    compared, like = [], copies._Kept.like
    monkeypatch.setattr(copies._Kept, "like", lambda *given: compared.append(like(*given)) or compared[-1])
    text = "".join(f"{FIELDS}Pot {number % 300} is fired.\n\n" for number in range(600))
    assert len(cs.read(save("a.txt", text))) == 300
    assert sum(map(len, compared)) < 600
