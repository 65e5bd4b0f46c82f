"""The `tttlib` command. Each of its options is a parameter of the function that does the job."""

import argparse
import io
import pkgutil
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tttlib.checker.course import OURS, chosen, course_at
from tttlib.course.handout import DEFAULT_FOLDER

NO_SANDBOX = "This runs the learners' code with your rights. It is no sandbox."
NOTHING_WRITTEN = "No results were written, and any earlier ones are as they were."
ALL_LESSONS = "such as 1-6 or 3,5; default: all"


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tttlib", description="The Tic Tac Toe AI course.")
    commands = parser.add_subparsers(dest="command", required=True)

    def command(job: str, summary: str, **settings: Any) -> Callable[..., object]:
        """Gives the function that adds an argument to it."""
        name = job.partition(":")[2]
        added = commands.add_parser(name, help=summary, **settings)
        added.set_defaults(command=f"tttlib.{job}", course=OURS)
        if name in ("start", "reset", "site", "grade", "quiz", "league"):
            added.add_argument("--course", type=Path, metavar="FOLDER", help="made by tttlib new")
        return added.add_argument

    add = command(
        "course.handout:start",
        "copy the lessons to a folder and open them in JupyterLab",
        epilog="Other options, such as --no-browser, go to JupyterLab. Write them as --name=value.",
        allow_abbrev=False,
    )
    add("folder", nargs="?", type=Path, default=DEFAULT_FOLDER, help="default: %(default)s")
    add("--no-launch", action="store_true", help="only copy")
    add("--solutions", action="store_true", help="copy the solved lessons too")
    add("--lessons", nargs="+", default=[], help=ALL_LESSONS)
    add("--port", type=_positive, help="the port that JupyterLab listens on")

    add = command("course.handout:reset", "restore a clean lesson, and keep yours beside it")
    add("lesson", help="such as 6, minimax or 06_minimax")
    add("folder", nargs="?", type=Path, help="default: here, or where start put them")

    add = command("authoring.new:new", "copy our sources, as the start of a course of your own")
    add("folder", type=Path)
    add("--lessons", nargs="+", default=[], help=ALL_LESSONS)

    add = command("authoring.build:build", "check a course, and write its learner copies")
    add("course", nargs="?", type=Path, default=Path("notebooks"), help="default: %(default)s")

    add = command("course.site.command:site", "write a site that runs the course in a browser")
    add("folder", type=Path, help="a new or empty one, or that of an earlier site")
    add("--lessons", nargs="+", default=[], help=ALL_LESSONS)
    add("--pyodide", type=Path, metavar="FILE", help="an archive of Pyodide; default: from npm")

    add = command("course.site.command:serve", "serve a site that `site` has written")
    add("folder", type=Path)
    add("--port", type=_positive, default=8000, help="default: %(default)s")
    add("--share", action="store_true", help="let other computers open it too")

    of_a_class = argparse.ArgumentParser(add_help=False)
    add = of_a_class.add_argument
    add("submissions", type=Path, help="a folder or a zip")
    add("--out", type=Path, required=True, metavar="FOLDER", help="for the results")
    add("--memory-limit", type=_positive, default=2000, metavar="MB", help="for each learner: 2000")
    settings = {"parents": [of_a_class], "epilog": NO_SANDBOX}

    add = command("grading.grade:grade", "grade submissions", **settings)
    add("--lessons", nargs="+", default=[], help="such as 1-6; default: those that were worked on")
    add("--points", type=Path, metavar="FILE", help="a CSV of exercise,points; default: the usual")
    add("--gradebook", type=Path, metavar="FILE", help="from Canvas or Moodle, or a list of names")
    add("--column", metavar="NAME", help="the gradebook's assignment, if it has several")
    add("--add", type=Path, action="append", default=[], metavar="FILE", help="marks from paper")
    add("--time-limit", type=_positive, default=180, metavar="SECONDS", help="for an exercise: 180")

    add = command("grading.quiz:quiz", "write a sheet for each learner, on their code", **settings)
    add("--lessons", nargs="+", default=[], help="such as 1-6; default: those that most have done")
    add("--seed", type=int, default=1, help="another gives other sheets; default: 1")

    add = command(
        "grading.league:league", "play the class's players against each other", **settings
    )
    add("--game", metavar="FILE", help="defines a GAME, or is a name such as nim")
    add("--ladder", action="store_true", help="add our five Connect Four players")
    add("--top", type=_positive, metavar="N", help="show only these on the page")
    add("--minutes", type=_positive, default=40, help="for the games; default: 40")
    add("--seed", type=int, default=0, help="for the openings")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows console cannot spell every name
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    args, unknown = parser.parse_known_args(argv)
    options = vars(args)
    command, folder = options.pop("command"), options.pop("course")
    if command.endswith(":start") and not args.no_launch:
        options["jupyter_options"] = unknown
    elif unknown:
        parser.error(f"unrecognized arguments: {' '.join(unknown)}")
    writes_results = ".grading." in command
    if writes_results:
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so workers are ended too
    try:
        course = course_at(folder)
        if course.place.is_file():
            raise ValueError(f"{folder} is a hand-out. Give the folder that tttlib new has made.")
        with chosen(course):
            pkgutil.resolve_name(command)(**options)
    except (ValueError, OSError) as error:
        print(f"tttlib: {error}", file=sys.stderr)
        if writes_results and isinstance(error, OSError):
            print(NOTHING_WRITTEN, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        if writes_results:
            print(f"\nStopped. {NOTHING_WRITTEN}", file=sys.stderr)
        return 130
    return 0
