"""The command line: a thin layer over the library."""

import gc
import sys


def main() -> None:
    # The window skips the command parser, whose import would delay its first paint.
    if len(sys.argv) == 1:
        from tutor_app.ui.app import run

        sys.exit(run())
    # Importing numba and polars makes many objects and no garbage: collecting less often, and not
    # at exit, takes a quarter off a short command.
    gc.set_threshold(200_000)
    from tutor_app.cli.app import run_command

    code = run_command(sys.argv[1:])
    gc.freeze()
    sys.exit(code)
