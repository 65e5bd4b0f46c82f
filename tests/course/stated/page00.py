from course.figures import scores

FIGURES = {
    "After any of the other {} replies": lambda: sum(
        score < 0 for score in scores("00", "X../.../...", "O")
    ),
}
