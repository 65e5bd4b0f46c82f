"""The games that files define: loading one, and handing out ours."""

import os
import runpy
from pathlib import Path

from tttlib.game.choice import game_of
from tttlib.game.game import Game

PACKAGE = Path(__file__).parent.parent
# A wheel carries the notebooks inside the package. In a checkout they lie beside it.
FILES = "notebooks/games/*.py"
OUR_GAMES = sorted(PACKAGE.glob(FILES)) or sorted(PACKAGE.parent.glob(FILES))


def load_game(name: str | Path) -> Game:
    """Run a Python file, and return its `GAME`. A plain name such as "nim" is one in `games`."""
    path = Path(name)
    if not path.suffix:
        known = {file.stem.lower(): file for file in [*OUR_GAMES, *Path("games").glob("*.py")]}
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


def hand_out_games(folder: Path) -> None:
    """Copy those that the folder lacks."""
    (folder / "games").mkdir(exist_ok=True)
    for game in OUR_GAMES:
        if not os.path.lexists(copy := folder / "games" / game.name):
            copy.write_bytes(game.read_bytes())
