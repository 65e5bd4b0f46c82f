"""Leaves out the root, and gives every node the points of the last node's mover."""

def earned(mover, result):
    return 0.5 if result == "draw" else float(mover == result)


def back_up(path, result):
    gain = earned(path[-1]["mover"], result)
    for node in path[1:]:
        node["visits"] += 1
        node["points"] += gain
