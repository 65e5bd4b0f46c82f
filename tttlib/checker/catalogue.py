"""Every exercise of the course, by name, in the order of the lessons."""

from tttlib.checker import boards, choices, moves, scores, winners
from tttlib.checker.exercise import Exercise

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise
    for topic in (boards, winners, moves, scores, choices)
    for exercise in topic.EXERCISES
}
