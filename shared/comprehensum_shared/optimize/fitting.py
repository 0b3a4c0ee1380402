"""Make a summary's edits, within its budget."""

from itertools import product

from comprehensum_shared.editing.edit import FRAMES, Edit
from comprehensum_shared.optimize.surface import NO_EDITS, Edits
from comprehensum_shared.optimize.task import Picks, Task


def fitted_edits(task: Task, picks: Picks) -> Edits:
    """Strategies plan for them. If they overrun, connectives go, the last insertions, then headings."""
    surface, sentences = task.budget.surface, picks.sentences
    if task.verbatim:
        return NO_EDITS
    is_whole = task.comes_back_whole(general=True, current=True)  # Then it lacks only its headings.
    if is_whole and not any(map(task.editor.may_need_a_frame, sentences)):
        return NO_EDITS
    edits = task.editor.in_order(sentences)
    if is_whole:
        edits = {at: tuple(edit for edit in each if edit.kind in FRAMES) for at, each in edits.items()}
    over = task.budget.overrun(picks.paragraphs, edits)

    def change(sentence: int, *others: Edit) -> float:
        saved = surface.added_by(sentence, edits[sentence]) - surface.added_by(sentence, others)
        edits[sentence] = others
        return saved

    for sentence in sentences:
        if over > 0:
            omissions = (edit for edit in task.editor.revise(sentence).edits if not edit.words)
            over -= change(
                sentence, *sorted(dict.fromkeys([*edits[sentence], *omissions]), key=lambda edit: edit[:2])
            )
    for kept, sentence in product((FRAMES, ()), reversed(sentences)):
        if over > 0:
            over -= change(
                sentence, *(edit for edit in edits[sentence] if not edit.words or edit.kind in kept)
            )
    return edits


def room_lacking(task: Task, picks: Picks) -> float:
    """By how much the budget is too small for the picks' headings."""
    if picks.edits is NO_EDITS or not any(map(task.editor.may_need_a_frame, picks.sentences)):
        return 0
    edits = task.editor.in_order(picks.sentences).items()
    needed = {at: tuple(edit for edit in each if edit.kind in FRAMES or not edit.words) for at, each in edits}
    return max(task.budget.overrun(picks.paragraphs, needed), 0)
