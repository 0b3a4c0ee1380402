FIRST = "The frost came in the last week of April."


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
    assert "no timed cues" in refusal("a.srt", FIRST)
