"""The layout of the picture of a survey: a lane for each subtopic, and the path across them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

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


class Picture(NamedTuple):
    lanes: list[Lane]
    steps: list[Step]
    left_out: int
    width: int
    height: int


def draw(summary: Summary, anchors: Sequence[str]) -> Picture | None:
    """A step is a run of sentences on one subtopic. `anchors` names each sentence in the page."""
    stops = [
        (sentence.paragraph, sentence.subtopic, anchor)
        for sentence, anchor in zip(summary.sentences, anchors, strict=True)
        if sentence.subtopic is not None and not sentence.context
    ]
    path = [next(run)[1:] for _, run in groupby(stops, key=lambda stop: stop[:2])]
    if not path:
        return None
    visited = dict.fromkeys(subtopic for subtopic, _ in path)
    others = [subtopic for subtopic in range(len(summary.subtopics)) if subtopic not in visited]
    others.sort(key=lambda subtopic: -summary.subtopics[subtopic].size)
    lanes = {
        subtopic: Lane(summary.subtopics[subtopic], row * LANE_HEIGHT + LANE_HEIGHT // 2, subtopic in visited)
        for row, subtopic in enumerate([*visited, *others[:MOST_UNVISITED]])
    }
    steps, row = [], 0
    for position, (subtopic, anchor) in enumerate(path):
        chance = summary.transitions[row][subtopic] if summary.transitions else None
        steps.append(Step(lanes[subtopic], f"{(position + 0.5) / len(path):.2%}", anchor, chance))
        row = subtopic + 1
    left_out = len(summary.subtopics) - len(lanes)
    return Picture(list(lanes.values()), steps, left_out, len(steps) * STEP_WIDTH, len(lanes) * LANE_HEIGHT)
