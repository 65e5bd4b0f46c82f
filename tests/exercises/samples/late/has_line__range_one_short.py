"""Its loop over the top ends of the columns' lines stops one short."""

def has_line(board, player, k):
    height, width = len(board), len(board[0])
    for top in range(height):
        for left in range(width - k + 1):
            if board[top][left:left + k] == [player] * k:
                return True
    for left in range(width):
        for top in range(height - k):
            if [board[top + n][left] for n in range(k)] == [player] * k:
                return True
    for top in range(height - k + 1):
        for left in range(width - k + 1):
            falling = [board[top + n][left + n] for n in range(k)]
            rising = [board[top + k - 1 - n][left + n] for n in range(k)]
            if [player] * k in (falling, rising):
                return True
    return False
