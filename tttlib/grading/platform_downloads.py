"""Reads a platform's download as a whole: one name cannot settle what these functions decide."""

import os
import re
from collections import defaultdict
from pathlib import PurePosixPath

from tttlib.grading.download_formats import Owner, Parts, owner_by_platform
from tttlib.grading.file_names import (
    around_lesson,
    is_notebook,
    is_work,
    lesson_in,
    person_in,
    personal_words,
)

DATE = re.compile(r"_(20\d\d_(0[1-9]|1[0-2])_?[0-3]\d|[0-3]\d_[0-3]\d_20\d\d|20\d{6}_\d{4,6})_")


def platform_owners(paths: list[Parts]) -> dict[Parts, Owner]:
    """The owner of each path that a platform has named."""
    owners = {path: owner for path in paths if (owner := owner_by_platform("/".join(path)))}
    canvas = {path: owner for path, owner in owners.items() if owner.platform == "Canvas"}
    others = {path: owner for path, owner in owners.items() if path not in canvas}
    return others | _blackboard_users(others) | _believable(canvas)


def _believable(canvas: dict[Parts, Owner]) -> dict[Parts, Owner]:
    """People put two numbers in a name too: hw_2026_0301_Ana, or Ana_7_01_board."""
    possible = {
        path: owner
        for path, owner in canvas.items()
        if personal_words(owner.learner) and not _cuts_the_lesson(path[0], owner.parts[0])
    }
    if not all(DATE.search(path[0]) for path in possible):
        return possible
    # The numbers are dates. What stands before them is the learner, if it alone names anybody.
    names = {owner.learner for owner in possible.values()}
    if len(names) > 1 and not any(person_in(owner.parts[0]) for owner in possible.values()):
        return {path: Owner(owner.learner, owner.parts) for path, owner in possible.items()}
    return {}


def _cuts_the_lesson(whole: str, filename: str) -> bool:
    """True if the supposed attachment's number is the 01 of 01_board."""
    number = whole.removesuffix(filename).split("_")[-2]
    return len(number) <= 2 and not lesson_in(filename) and bool(lesson_in(f"{number}_{filename}"))


def under_one_title(owners: dict[Parts, Owner]) -> list[Parts]:
    """Files such as cs_101_7_Ana and cs_101_8_Ben, which Canvas would call one learner's."""
    canvas = {path: owner for path, owner in owners.items() if owner.platform == "Canvas"}
    names = {owner.learner for owner in canvas.values()}
    # Among several names this is Canvas indeed, and only plain rivals for a lesson raise a doubt.
    is_a_class = len(names) > 1 or names == {"anon"}
    rivals: dict[tuple[str, ...], dict[frozenset[str], Parts]] = defaultdict(dict)
    for path, owner in canvas.items():
        filename = owner.parts[0]
        lesson = lesson_in(filename)
        if not is_a_class and filename.lower().endswith((".ipynb", ".zip")):
            rivals[owner.learner, owner.id][person_in(filename)] = path
        elif lesson and is_notebook(filename):
            front = personal_words(around_lesson(filename)[0])
            rivals[owner.learner, owner.id, lesson][front] = path
    for people in rivals.values():
        people.pop(frozenset(), None)
        if len(people) > 1:
            return list(people.values())
    return []


def _blackboard_users(owners: dict[Parts, Owner]) -> dict[Parts, Owner]:
    """Both the task and the user may hold a "_". What all names start with is the task's."""
    by_task: dict[str, dict[Parts, Owner]] = defaultdict(dict)
    for path, owner in owners.items():
        if owner.platform == "Blackboard":
            by_task[owner.task][path] = owner
    users = {}
    for task_owners in by_task.values():
        shared = os.path.commonprefix([each.learner[:-1] for each in task_owners.values()])
        rest_of_task = shared[: shared.rfind("_") + 1]
        for path, owner in task_owners.items():
            user = owner.learner.removeprefix(rest_of_task)
            users[path] = owner._replace(learner=user, id=user)
    return users


def replaced_uploads(uploads: dict[Parts, Owner]) -> list[Parts]:
    """Those of one learner's files of which a later upload holds a new version."""
    versions: dict[tuple[str, ...], dict[Parts, int]] = defaultdict(dict)
    for path, owner in uploads.items():
        if owner.version is not None:
            versions[_role(owner)][path] = owner.version
    return [
        path
        for rivals in versions.values()
        for path, version in rivals.items()
        if version < max(rivals.values())
    ]


def _role(owner: Owner) -> tuple[str, ...]:
    """Equal for two versions of a file, such as 01_board.ipynb and 01_board (1).ipynb."""
    *folders, filename = owner.parts
    lesson = lesson_in(filename)
    if lesson and "_mine_" not in filename:
        filename = lesson + PurePosixPath(filename).suffix
    return (owner.task, *folders, filename.casefold())


def original_names(owner: Owner) -> list[Parts]:
    """Canvas turns a second upload of moves.json into moves-1.json, which may also be its name."""
    *folders, filename = owner.parts
    first_name = re.sub(r"-\d\d?(?=\.\w+$)", "", filename)
    if owner.platform != "Canvas" or folders or first_name == filename:
        return [owner.parts]
    if filename.endswith(".py"):  # no module's name has a hyphen
        return [(first_name,)]
    return [owner.parts] if is_work(filename) else [owner.parts, (first_name,)]
