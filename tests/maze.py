"""A small random game, whose results are known without any search of ours."""

import random

import tttlib as ttt


class Maze(ttt.Game):
    """Numbered positions with random moves between them, extra turns, and perhaps circles."""

    def __init__(self, seed, has_circles):
        chance, size = random.Random(seed), 30
        self.sides = [chance.choice("XO") for _ in range(size)]
        self.ends = {at: chance.choice(["X", "O", "draw"]) for at in range(size - 5, size)}
        self.exits = [
            chance.choices(range(0 if has_circles else at + 1, size), k=chance.randint(1, 3))
            for at in range(size - 5)
        ]

    def start(self):
        return 0

    def to_move(self, board):
        return self.sides[board]

    def moves(self, board):
        return range(len(self.exits[board]))

    def after(self, board, move, mark):
        return self.exits[board][move]

    def result(self, board):
        return self.ends.get(board)

    def moves_to_win(self, mark):
        """By the definition: in round n, the positions that are won within n moves."""
        won = {at: 0 for at in self.ends if self.ends[at] == mark}
        for moves in range(1, 31):
            earlier = set(won)
            for at, exits in enumerate(self.exits):
                if (any if self.sides[at] == mark else all)(each in earlier for each in exits):
                    won.setdefault(at, moves)
        return won
