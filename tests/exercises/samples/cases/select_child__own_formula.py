"""Adds one to each child's visits and doubles the bonus, so it is not the lesson's UCB."""

import math


def select_child(node):
    def worth(child):
        tries = child["visits"] + 1  # the slip
        return child["points"] / tries + 2 * math.sqrt(math.log(node["visits"]) / tries)

    return max(node["children"].values(), key=worth)
