"""Always places an X."""

def make_move(b, i, j, turn):
    ok = (i, j) in [(y, x) for y in range(3) for x in range(3) if b[y][x] == " "]
    if ok:
        b[i][j] = "X"
    return ok
