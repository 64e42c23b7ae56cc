"""What the worker process does for the Compare tab. It imports no Qt."""

from pathlib import Path

from inference.knowledge.cluster import on_cluster
from inference.knowledge.evaluation.comparison import compare
from inference.knowledge.evaluation.plan import Plan
from inference.knowledge.evaluation.results import Comparison
from inference.logs import LogOptions
from inference.progress import Progress
from tutor_app.classroom.research import open_log


def run(
    path: Path, options: LogOptions, plan: Plan, cluster: str, progress: Progress
) -> Comparison:
    progress(0, "Reading the log")
    log = open_log(path, options)
    with on_cluster(cluster):
        return compare(log, plan, progress)
