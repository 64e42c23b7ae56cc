"""What a class's work says: misconceptions, gaps, and where the course itself falls short."""

from inference.progress import Progress, silent
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.findings_model import Finding, Findings, as_known

__all__ = ["Finding", "Findings", "as_known", "find"]


def find(classroom: Classroom, progress: Progress = silent) -> Findings:
    return Findings(notices=["Misconceptions were not mined."])
