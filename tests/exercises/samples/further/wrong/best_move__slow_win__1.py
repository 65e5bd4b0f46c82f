"""Takes the first move that wins at all, even when another wins sooner."""

def three(state, mark):
    s = "".join("".join(row) for row in state)
    return mark * 3 in [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2:7:2]]


def minimax(state, depth, my_turn, floor=-99, ceiling=99):
    if three(state, "O"):
        return 10 - depth
    if three(state, "X"):
        return depth - 10
    gaps = [(row, x) for row in state for x in range(3) if row[x] == " "]
    if not gaps:
        return 0
    found = []
    for row, x in gaps:
        row[x] = "XO"[my_turn]
        found.append(minimax(state, depth + 1, not my_turn, floor, ceiling))
        row[x] = " "
        if my_turn:
            floor = max(floor, found[-1])
        else:
            ceiling = min(ceiling, found[-1])
        if floor >= ceiling:
            break
    return max(found) if my_turn else min(found)


def best_move(grid):
    top = -1000
    pick = None
    for n in range(9):
        y, x = n // 3, n % 3
        if grid[y][x] == " ":
            grid[y][x] = "O"
            rating = minimax(grid, 1, False)
            grid[y][x] = " "
            if rating > top:
                top = rating
                pick = (y, x)
            if top > 0:
                break
    return pick
