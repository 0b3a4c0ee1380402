"""The Surveyor paper's Figure 4. It leaves `next` and `valid` open: `route.py` and `draft.py` give ours."""

from comprehensum_surveyor.draft import Draft
from comprehensum_surveyor.route import START, Route


def walk(summary: Draft, route: Route) -> None:
    current = START
    while route.has_room() and (subtopic := route.next(current)) is not None:
        if midc := summary.most_salient(subtopic, paragraph=subtopic):
            summary.add(midc)
            route.spend(subtopic, midc.cost)
            current = subtopic
