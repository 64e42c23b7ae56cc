"""Run every benchmark, or those named: python -m benchmarks [NAME...]"""

import platform
import subprocess
import sys

NAMES = (
    *("beliefs", "window", "tutoring", "classroom", "wording", "review", "misconceptions", "ilp"),
    *("formats", "logs", "knowledge", "ensemble", "strategy"),
)

print(platform.platform(), platform.python_version())
failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    failed += [name] * bool(subprocess.run([sys.executable, "-m", f"benchmarks.{name}"]).returncode)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
