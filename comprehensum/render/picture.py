"""The layout of the picture of a survey: a lane for each subtopic, and the path across them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from comprehensum.render.wording import letters
from comprehensum.results import Subtopic, Summary

LANE_HEIGHT = 62
"""In pixels. The style sheet gives the lanes' labels the same height."""
STEP_WIDTH = 26
MOST_UNVISITED = 4


class Lane(NamedTuple):
    subtopic: Subtopic
    y: int
    visited: bool


class Step(NamedTuple):
    lane: Lane
    x: str
    """A percentage, so that the path stretches with the page while its dots and numbers keep their size."""
    anchor: str
    chance: float | None
    """The content model's probability of this move."""
    letter: str
    """Numbers are the citations'."""
    is_paragraph: bool


class Picture(NamedTuple):
    lanes: list[Lane]
    steps: list[Step]
    left_out: int
    width: int
    height: int
    step_of: list[Step | None]
    """By sentence. Context goes with the sentence that needs it."""


def draw(summary: Summary, anchors: Sequence[str]) -> Picture | None:
    """A step is a run of sentences on one subtopic. `anchors` names each sentence in the page."""
    stops = [
        (sentence.paragraph, sentence.subtopic, at)
        for at, sentence in enumerate(summary.sentences)
        if sentence.subtopic is not None and not sentence.context
    ]
    runs = [list(run) for _, run in groupby(stops, key=lambda stop: stop[:2])]
    path = [run[0] for run in runs]
    if not path:
        return None
    visited = dict.fromkeys(subtopic for _, subtopic, _ in path)
    others = [subtopic for subtopic in range(len(summary.subtopics)) if subtopic not in visited]
    others.sort(key=lambda subtopic: -summary.subtopics[subtopic].size)
    lanes = {
        subtopic: Lane(summary.subtopics[subtopic], row * LANE_HEIGHT + LANE_HEIGHT // 2, subtopic in visited)
        for row, subtopic in enumerate([*visited, *others[:MOST_UNVISITED]])
    }
    steps, row, per_paragraph = [], 0, Counter(paragraph for paragraph, _, _ in path)
    for position, (paragraph, subtopic, at) in enumerate(path):
        chance = summary.transitions[row][subtopic] if summary.transitions else None
        x, is_paragraph = f"{(position + 0.5) / len(path):.2%}", per_paragraph[paragraph] == 1
        steps.append(Step(lanes[subtopic], x, anchors[at], chance, letters(position), is_paragraph))
        row = subtopic + 1
    own = {at: step for step, run in zip(steps, runs, strict=True) for _, _, at in run}
    left_out, size = len(summary.subtopics) - len(lanes), (len(steps) * STEP_WIDTH, len(lanes) * LANE_HEIGHT)
    return Picture(list(lanes.values()), steps, left_out, *size, _with_context(summary, own))


def _with_context(summary: Summary, own: dict[int, Step]) -> list[Step | None]:
    steps = [own.get(at) for at in range(len(summary.sentences))]
    for at in reversed(range(len(steps) - 1)):
        if summary.sentences[at].paragraph == summary.sentences[at + 1].paragraph:
            steps[at] = steps[at] or steps[at + 1]
    return steps
