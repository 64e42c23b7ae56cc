import sys

from tutor_app.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):
        # In the packaged app, a worker process is this same program.
        from multiprocessing import freeze_support

        freeze_support()
    main()
