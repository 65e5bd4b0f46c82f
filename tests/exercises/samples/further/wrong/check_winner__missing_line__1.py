"""Never looks at the anti-diagonal."""

def check_winner(grid, who):
    lines = ["".join(r) for r in grid]
    lines += ["".join(c) for c in zip(*grid)]
    lines.append("".join(grid[n][n] for n in range(3)))
    return who * 3 in lines
