"""The `tttlib` command."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tttlib.classroom.build import learner_copies


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="tttlib")
    build = parser.add_subparsers(required=True).add_parser("build")
    build.add_argument("folder", nargs="?", type=Path, default=Path("notebooks"))
    try:
        for path, content in learner_copies(parser.parse_args(argv).folder).items():
            path.write_bytes(content)
    except (ValueError, OSError) as error:
        print(f"tttlib: {error}", file=sys.stderr)
        return 2
    return 0
