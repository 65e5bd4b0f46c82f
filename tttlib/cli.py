"""The `tttlib` command."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from tttlib.course import build, handout
from tttlib.course.lessons import choose_lessons
from tttlib.course.site.command import build_site, serve


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tttlib", description="The Tic Tac Toe AI course.")
    commands = parser.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        help="copy the lessons to a folder and open them in JupyterLab",
        epilog="Other options, such as --no-browser, go to JupyterLab. Write them as --name=value.",
        allow_abbrev=False,
    )
    start.add_argument(
        "folder", nargs="?", type=Path, default=handout.DEFAULT_FOLDER, help="default: %(default)s"
    )
    start.add_argument("--no-launch", action="store_true", help="only copy")
    start.add_argument("--solutions", action="store_true", help="copy the solved lessons too")
    start.add_argument("--lessons", nargs="+", default=[], help="such as 1-6 or 3,5; default: all")
    start.add_argument("--port", type=_positive, help="the port that JupyterLab listens on")

    reset = commands.add_parser("reset", help="restore a clean lesson, and keep yours beside it")
    reset.add_argument("lesson", help="such as 6, minimax or 06_minimax")
    reset.add_argument(
        "folder", nargs="?", type=Path, help="default: here, or where start put them"
    )

    rebuild = commands.add_parser("build", help="write the learner copies of the solved lessons")
    rebuild.add_argument(
        "folder", nargs="?", type=Path, default=Path("notebooks"), help="default: %(default)s"
    )

    site = commands.add_parser("site", help="write a static site that runs the course in a browser")
    site.add_argument("folder", type=Path, help="a new or empty one, or that of an earlier site")
    site.add_argument("--lessons", nargs="+", default=[], help="such as 1-6 or 3,5; default: all")
    site.add_argument(
        "--pyodide", type=Path, metavar="FILE", help="an archive of Pyodide; default: from npm"
    )

    preview = commands.add_parser("serve", help="serve a site that `site` has written")
    preview.add_argument("folder", type=Path)
    preview.add_argument("--port", type=_positive, default=8000, help="default: %(default)s")
    preview.add_argument("--share", action="store_true", help="let other computers open it too")

    of_a_class = argparse.ArgumentParser(add_help=False)
    of_a_class.add_argument("submissions", type=Path, help="a folder or a zip")
    of_a_class.add_argument(
        "--out", type=Path, required=True, metavar="FOLDER", help="for the results"
    )
    of_a_class.add_argument(
        "--memory-limit",
        type=_positive,
        default=2000,
        metavar="MB",
        help="for each learner; default: %(default)s",
    )
    runs_code = "This runs the learners' code with your rights. It is no sandbox."
    league = commands.add_parser(
        "league",
        parents=[of_a_class],
        help="play the class's Connect Four players",
        epilog=runs_code,
    )
    league.add_argument("--ladder", action="store_true", help="let our five players take part")
    league.add_argument("--top", type=_positive, metavar="N", help="show only these on the page")
    league.add_argument("--minutes", type=_positive, default=40, help="to plan for; default: 40")
    league.add_argument("--seed", type=int, default=0, help="for the openings")

    grade = commands.add_parser(
        "grade", parents=[of_a_class], help="grade submissions", epilog=runs_code
    )
    grade.add_argument(
        "--lessons",
        nargs="+",
        default=[],
        help="such as 1-6; default: those that the class worked on",
    )
    grade.add_argument(
        "--points", type=Path, metavar="FILE", help="a CSV of exercise,points; default: 1 each"
    )
    grade.add_argument(
        "--gradebook",
        type=Path,
        metavar="FILE",
        help="your export from Canvas or Moodle, or a list of names, to fill in",
    )
    grade.add_argument(
        "--column", metavar="NAME", help="the gradebook's assignment, if it has several"
    )
    grade.add_argument(
        "--time-limit",
        type=_positive,
        default=180,
        metavar="SECONDS",
        help="for each exercise; default: %(default)s",
    )
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a Windows console cannot spell every name
        sys.stdout.reconfigure(errors="replace")
    parser = _parser()
    args, jupyter_options = parser.parse_known_args(argv)
    if jupyter_options and (args.command != "start" or args.no_launch):
        parser.error(f"unrecognized arguments: {' '.join(jupyter_options)}")
    if args.command in ("grade", "league"):
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so workers are ended too
    try:
        if args.command == "start":
            handout.hand_out(args.folder, args.solutions, choose_lessons(args.lessons))
            if args.port:
                jupyter_options.append(f"--port={args.port}")
            if not args.no_launch:
                handout.launch(args.folder, jupyter_options)
        elif args.command == "reset":
            handout.reset(args.lesson, args.folder)
        elif args.command == "build":
            build.build(args.folder)
        elif args.command == "site":
            build_site(args.folder, choose_lessons(args.lessons), args.pyodide)
        elif args.command == "serve":
            serve(args.folder, args.port, args.share)
        elif args.command == "league":
            from tttlib.grading.league import league

            options = args.minutes, args.memory_limit, args.ladder, args.top, args.seed
            league(args.submissions, args.out, *options)
        else:
            from tttlib.grading.command import grade

            lessons = choose_lessons(args.lessons) if args.lessons else []
            grade(
                args.submissions,
                args.out,
                lessons,
                args.time_limit,
                args.memory_limit,
                points=args.points,
                gradebook=args.gradebook,
                column=args.column,
            )
    except (ValueError, OSError) as error:
        print(f"tttlib: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
