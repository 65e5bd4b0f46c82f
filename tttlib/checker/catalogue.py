"""Every exercise of the course, by name, in the order of the lessons."""

from tttlib.checker import (
    bigger,
    boards,
    choices,
    faster,
    interface,
    moves,
    project,
    scores,
    strategy,
    winners,
)
from tttlib.checker.exercise import Exercise

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for topic in (
        boards,
        winners,
        moves,
        scores,
        choices,
        interface,
        strategy,
        faster,
        bigger,
        project,
    )
    for exercise in topic.EXERCISES
}
