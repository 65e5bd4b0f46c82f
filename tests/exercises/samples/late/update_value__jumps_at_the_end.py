"""In a finished game it stores the target, and ignores the step."""

import tttlib as ttt


def key_of(board):
    return "/".join("".join(row) for row in board).replace(" ", ".")


def best_reply(board, values):
    turned = [[{"X": "O", "O": "X", " ": " "}[mark] for mark in row] for row in board]
    found = []
    for row, col in ttt.empty_cells(turned):
        turned[row][col] = "O"
        found.append(values.get(key_of(turned), 0))
        turned[row][col] = " "
    return max(found)


def update_value(board, values, step):
    key, end = key_of(board), ttt.game_result(board)
    old = values.get(key, 0)
    if end:
        values[key] = int(end == "O")
    else:
        values[key] = old + step * (-best_reply(board, values) - old)
