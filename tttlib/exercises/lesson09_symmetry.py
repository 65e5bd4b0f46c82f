"""Lesson 9: the eight versions of a board."""

from collections.abc import Iterator

from tttlib.checker.exercise import Evidence, Exercise, Mistake
from tttlib.checker.trial import Case
from tttlib.exercises import oracle
from tttlib.exercises.vocabulary import EVERY_POSITION, board_of

QUARTER_TURN, MIRROR = (6, 3, 0, 7, 4, 1, 8, 5, 2), (2, 1, 0, 5, 4, 3, 8, 7, 6)


class Rotate(Exercise):
    """Return a new board, turned a quarter turn clockwise."""

    signature = "rotate(board)"
    scope = EVERY_POSITION
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), board_of(turns_of(position)[1])) for position in oracle.boards())

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == board_of(turns_of(t.position)[3])):
            return Mistake("wrong_direction", "It turns the board the other way round.")
        if seen.always(lambda t: t.value in map(board_of, turns_of(_moved(t.position, MIRROR)))):
            return Mistake(
                "mirrors", "It always gives a mirror image of the board, and not a turn."
            )
        return None


class Canonical(Exercise):
    """Return the smallest text of the board's eight versions."""

    signature = "canonical(board)"
    scope = EVERY_POSITION
    has_conventions = False

    def cases(self) -> Iterator[Case]:
        return (Case(position, (), smallest_image(position)) for position in oracle.boards())

    def diagnose(self, seen: Evidence) -> Mistake | None:
        if seen.always(lambda t: t.value == min(turns_of(t.position))):
            advice = "It always gives the smallest of the four turns, without their mirror images."
            return Mistake("missing_symmetry", advice)
        if seen.all_failures(lambda t: t.value in images_of(t.position)):
            advice = "That is one of the eight versions, but not the smallest."
            return Mistake("missing_symmetry", advice, is_vague=True)
        return None


def _moved(position: str, sources: tuple[int, ...]) -> str:
    return "".join(position[source] for source in sources)


def turns_of(position: str) -> list[str]:
    turned = [position]
    for _ in range(3):
        turned.append(_moved(turned[-1], QUARTER_TURN))
    return turned


def images_of(position: str) -> list[str]:
    return turns_of(position) + turns_of(_moved(position, MIRROR))


def smallest_image(position: str) -> str:
    return min(images_of(position))
