from support import oracle

FIGURES = {
    "any of the {} lines": lambda: len(oracle.LINES),
    "There are {} lines": lambda: len(oracle.LINES),
}
