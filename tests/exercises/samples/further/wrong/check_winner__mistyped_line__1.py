"""Has 2, 5, 7 in place of the right-hand column."""

def check_winner(board, sign):
    mine = {str(n) for n, v in enumerate(sum(board, [])) if v == sign}
    return any(set(combo) <= mine for combo in "012 345 678 036 147 257 048 246".split())
