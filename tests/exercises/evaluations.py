"""Ideas for lesson 14's `my_rating`, each as the worth of one side."""

from support import run_source, solved

TEMPLATE = """
def worth(board, player, mark):
    lines = [[board[row][col] for row, col in line] for line in FOURS]
    counts = [marks.count(mark) for marks in lines if OTHER[mark] not in marks]
    table, threats = sum(WORTH[count] for count in counts), threats_of(board, mark)
    began = (len(empty_cells(board)) % 2 == 0) == (mark == player)
    return {}

def my_rating(board, player):
    return worth(board, player, "O") - worth(board, player, "X")
"""
SENSIBLE = {
    "Low threats count more": "table + sum(5 * row for row, _ in threats)",
    "A threat counts once": "table - 25 * counts.count(3) + 20 * len(threats)",
    "A threat above the rival's is void": "table - 25 * len("
    "threats & {(row - 1, col) for row, col in threats_of(board, OTHER[mark])})",
    "Threats in one's own rows": "table + sum(25 for row, _ in threats if row % 2 == began)",
}
CARELESS = {
    "The table as it is": "table",
    "The table with other worths": "sum([0, 1, 10, 100][count] for count in counts)",
    "Only O's lines": "table + 25 * len(threats) if mark == 'O' else 0",
    "The centre column": "[row[3] for row in board].count(mark)",
    "High threats count more": "table + sum(25 - 5 * row for row, _ in threats)",
    "The wrong sign": "-table",
    "Always 0": "0",
}


def my_rating(worth):
    return run_source(TEMPLATE.format(worth), names=solved(14))["my_rating"]
