"""Keeps ratings from earlier boards in a mutable default."""

def three(state, mark):
    s = "".join("".join(row) for row in state)
    return mark * 3 in [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]


def after(state, n, mark):
    return [[mark if 3 * y + x == n else state[y][x] for x in range(3)] for y in range(3)]


def minimax(state, ply, maxing):
    free = [n for n in range(9) if state[n // 3][n % 3] == " "]
    if three(state, "X"):
        return -10 + ply
    if three(state, "O"):
        return 10 - ply
    if len(free) == 0:
        return 0
    if maxing:
        return max(minimax(after(state, n, "O"), ply + 1, False) for n in free)
    return min(minimax(after(state, n, "X"), ply + 1, True) for n in free)


def best_move(state, ratings={}):
    for y, row in enumerate(state):
        for x, v in enumerate(row):
            if v == " ":
                ratings[y, x] = minimax(after(state, 3 * y + x, "O"), 0, False)
    return max(ratings, key=ratings.get)
