"""Counts two marks in a line as a win."""

def check_winner(b, p):
    tally = [0] * 8
    for y, row in enumerate(b):
        for x, v in enumerate(row):
            if v == p:
                tally[y] += 1
                tally[3 + x] += 1
                tally[6] += x == y
                tally[7] += x + y == 2
    return max(tally) >= 2
