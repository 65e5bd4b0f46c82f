"""Decides from the paths whose each file is, and refuses where two people could become one."""

import re
from collections import defaultdict
from typing import NoReturn

from tttlib.grading.download_formats import Owner, Parts
from tttlib.grading.file_names import (
    around_lesson,
    is_notebook,
    is_work,
    lesson_in,
    person_in,
    personal_words,
)
from tttlib.grading.platform_downloads import platform_owners, under_one_title

FILES_NAMED = 20
COURSE_FOLDERS = {"solutions", "tttlib", "tests", "benchmarks"}  # they come with a clone
CLASS_FOLDER = re.compile(
    r"(?i)(class|section|period|cohort|year|submissions)(?![a-z])|\d\d?[a-z]$"
)


def find_owners(paths: list[Parts], source_name: str) -> dict[Parts, Owner]:
    """The owner of each path that has one. Files without a name belong to `source_name`."""
    owners = platform_owners(paths)
    if doubtful := under_one_title(owners):
        refuse("These files may be one learner's on Canvas, or several learners'", doubtful)
    folders: dict[str, list[Parts]] = defaultdict(list)
    loose = []
    for path in paths:
        if path in owners:
            continue
        if len(path) > 1:
            folders[path[0]].append(path[1:])
        elif is_work(path[0]):
            loose.append(path[0])

    if len(folders) == 1 and not owners and not loose:
        [(folder, inside)] = folders.items()
        if _holds_a_class(folder, inside):
            found = find_owners([path for path in inside if path != ("",)], source_name)
            return {(folder, *path): owner for path, owner in found.items()}

    if not owners and _is_one_learners_folder(loose, folders):
        _names_side_by_side(loose, source_name, others=set())  # refuses two files of one lesson
        return {path: Owner(source_name, path) for path in paths}

    # Teams has folders above the learners', and their own entries are nobody's.
    platform_folders = {path[0] for path in owners}
    for folder, inside in folders.items():
        if re.fullmatch(r"(?i)(submitted|working) files", folder) or folder in platform_folders:
            loose_work = [(folder, *path) for path in inside if is_work(path[-1])]
            if loose_work:
                refuse("These files are in no learner's folder", loose_work)
        else:
            owners |= {(folder, *path): Owner(folder, path) for path in inside}
    names = _names_side_by_side(loose, source_name, {owner.learner for owner in owners.values()})
    return owners | {(filename,): Owner(name, (filename,)) for filename, name in names.items()}


def refuse(reason: str, paths: list[Parts]) -> NoReturn:
    lines = [f"  {'/'.join(path)!r}" for path in sorted(paths)[:FILES_NAMED]]
    if len(paths) > FILES_NAMED:
        lines.append(f"  and {len(paths) - FILES_NAMED} more")
    advice = "Put each learner's files directly in one folder of their own, and grade again."
    raise ValueError("\n".join([f"Nothing was graded. {reason}:", *lines, advice]))


def _is_one_learners_folder(loose: list[str], folders: dict[str, list[Parts]]) -> bool:
    """Lessons under their own names, and beside them only folders such as data/."""
    has_other_work = any(
        folder not in COURSE_FOLDERS and any(is_work(path[-1]) for path in inside)
        for folder, inside in folders.items()
    )
    names_somebody = any(map(person_in, loose)) or _person_in_folders(tuple(folders))
    return any(map(lesson_in, loose)) and not names_somebody and not has_other_work


def _holds_a_class(folder: str, inside: list[Parts]) -> bool:
    """Is the only folder a wrapper around the class, or the only learner's?"""
    if platform_owners([path for path in inside if is_work(path[-1]) or len(path) > 1]):
        return True
    loose = [path[0] for path in inside if len(path) == 1 and is_work(path[0])]
    notebooks = [name for name in loose if is_notebook(name) or lesson_in(name)]
    own_words = personal_words(folder)
    people = {person_in(name) - own_words for name in notebooks or loose} - {frozenset()}
    if len(people) > 1 or (people and CLASS_FOLDER.match(folder)):
        return True
    deeper = [path for path in inside if len(path) > 1 and path[0] not in COURSE_FOLDERS]
    if notebooks:  # the folders beside a notebook may be its data and its packages
        deeper = [path for path in deeper if is_notebook(path[-1]) or lesson_in(path[-1])]
    if any(_person_in_folders(path[:-1]) for path in deeper):
        return True
    return bool(several_people(folder, inside))


def _person_in_folders(folders: Parts) -> frozenset[str]:
    # A folder may be named after its lesson. The ending keeps a "." in its name from being one.
    return frozenset().union(*(person_in(f"{folder}.folder") for folder in folders))


def several_people(name: str, paths: list[Parts]) -> list[Parts]:
    """Those of one supposed learner's files whose paths name different people."""
    paths = [path for path in paths if is_work(path[-1]) and COURSE_FOLDERS.isdisjoint(path)]
    has_notebooks = any(is_notebook(path[-1]) for path in paths)
    own_words = personal_words(name)
    is_nobodys = bool(CLASS_FOLDER.match(name)) or not _person_in_folders((name,))
    # For each place where a name can stand: the words found there, and in which files.
    places: dict[str, dict[frozenset[str], list[Parts]]] = defaultdict(lambda: defaultdict(list))
    for path in paths:
        lesson = lesson_in(path[-1])
        is_module = path[-1].endswith(".py") and not lesson
        if has_notebooks and is_module and not (len(path) > 1 and path[0].istitle()):
            continue
        before, after = around_lesson(path[-1])
        after = re.sub(r"^\d\d?$", "", after)  # macOS counts copies so
        in_folders = _person_in_folders(path[:-1])
        everywhere = (in_folders | personal_words(f"{before} {after}")) - own_words
        in_front = (in_folders | personal_words(before)) if lesson else in_folders
        places["front"][in_front - own_words].append(path)
        if lesson:
            places[lesson][everywhere].append(path)
        # Elsewhere a word is more often a remark or a title, unless it is written like a name.
        if is_nobodys or (not is_module and (after or before).istitle()):
            places["anywhere"][everywhere].append(path)
        for depth in range(len(path)):
            for owner in platform_owners([path[depth:]]).values():
                places["platform"][frozenset([owner.learner, owner.id])].append(path)
    for people in places.values():
        people.pop(frozenset(), None)
        if len(people) > 1:
            return [path for found in people.values() for path in found]
    return []


def _names_side_by_side(filenames: list[str], source_name: str, others: set[str]) -> dict[str, str]:
    """The learner of each file that lies in no folder."""
    by_front: dict[str, list[str]] = defaultdict(list)
    names, nameless = {}, []
    for filename in filenames:
        before, after = around_lesson(filename)
        if personal_words(before):
            by_front[before.casefold()].append(filename)
        elif personal_words(after):
            names[filename] = after
        else:
            nameless.append(filename)
    for alike in by_front.values():
        names |= _names_with_one_front(alike, is_everybody=len(alike) == len(filenames))

    handed_in = [filename for filename in nameless if "_mine_" not in filename]
    lessons = [lesson_in(filename) for filename in handed_in if is_notebook(filename)]
    named_notebooks = [name for name in names if is_notebook(name) or lesson_in(name)]
    in_a_class = bool(others or named_notebooks)
    # The welcome page and play.ipynb are no lessons, and one learner has both.
    lessons = [lesson for lesson in lessons if lesson] or lessons
    if len(set(lessons)) < len(lessons) or (in_a_class and len(handed_in) > 1):
        refuse("These files' names do not say whose they are", [(name,) for name in handed_in])
    if source_name.casefold() in map(str.casefold, [*names.values(), *others]):
        source_name += " (no name)"
    return names | dict.fromkeys(nameless, source_name)


def _names_with_one_front(filenames: list[str], is_everybody: bool) -> dict[str, str]:
    """In maths_03_winner_Ana, is the learner "maths" or "Ana"?"""
    ends = {filename: around_lesson(filename)[1] for filename in filenames}
    people = {personal_words(end) for end in ends.values()}
    if len(people - {frozenset()}) < 2:
        return {filename: around_lesson(filename)[0] for filename in filenames}
    repeats_a_lesson = len(set(map(lesson_in, filenames))) < len(filenames)
    if is_everybody and repeats_a_lesson and all(people):
        return ends
    refuse("These files may be one learner's, or several learners'", [(name,) for name in ends])
