"""The command line: a thin layer over the library."""

import sys


def main() -> None:
    # The window skips the command parser, whose import would delay its first paint.
    if len(sys.argv) == 1:
        from tutor_app.ui.app import run

        sys.exit(run())
    from tutor_app.cli.app import run_command

    sys.exit(run_command(sys.argv[1:]))
