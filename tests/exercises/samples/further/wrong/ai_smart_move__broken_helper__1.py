"""Its check_winner checks only the first two columns."""

def check_winner(b, p):
    rows = any(r.count(p) == 3 for r in b)
    cols = any(b[0][x] == b[1][x] == b[2][x] == p for x in range(2))
    return rows or cols or b[1][1] == p and (b[0][0] == b[2][2] == p or b[0][2] == b[2][0] == p)


def ai_smart_move(b):
    free = [divmod(n, 3) for n in (4, 0, 2, 6, 8, 1, 3, 5, 7) if b[n // 3][n % 3] == " "]
    for p in "OX":
        for y, x in free:
            after = [r[:] for r in b]
            after[y][x] = p
            if check_winner(after, p):
                return y, x
    return free[0]
