"""`load_game`: the game that a file defines."""

import runpy
from pathlib import Path

from tttlib.game.choice import game_of
from tttlib.game.game import Game

PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
OUR_FOLDERS = [PACKAGE / "notebooks" / "games", PACKAGE.parent / "notebooks" / "games"]


def load_game(name: str | Path) -> Game:
    """Run a Python file, and return its `GAME`. A plain name such as "nim" is one in `games`."""
    path = Path(name)
    if not path.suffix:
        folders = [Path("games"), *OUR_FOLDERS]
        known = {file.stem: file for folder in folders[::-1] for file in folder.glob("*.py")}
        if str(name).lower() not in known:
            raise ValueError(f"There is no game {name!r}. Try one of {', '.join(sorted(known))}.")
        path = known[str(name).lower()]
    if not path.is_file():
        raise ValueError(f"There is no file {path}.")
    try:
        names = runpy.run_path(str(path), run_name=path.stem)
    except Exception as error:
        raise ValueError(f"{path} does not run: {type(error).__name__}: {error}") from error
    if "GAME" not in names:
        raise ValueError(f"{path} has to end with a line such as `GAME = Nim()`.")
    return game_of(names["GAME"])
