"""The example networks that come with MapTutor."""

from pathlib import Path

from ontology.errors import InputError
from ontology.files import read_bytes, write_bytes
from resources import ROOT

FOLDER = ROOT / "examples"
EXAMPLES = {"lr-dbn": "LR-DBN: several subskills", "eeg-kt": "EEG-KT: a binary sensor"}
FILES = ("property.xml", "evidence.train.xls", "evidence.test.xls")


def copy_example(name: str, folder: Path) -> Path:
    """Copy an example to where it can be edited and run, and return its property.xml."""
    files = {folder / file: read_bytes(FOLDER / name / file) for file in FILES}
    for path, data in files.items():
        if path.exists() and read_bytes(path) != data:
            raise InputError("is already there, and differs. Choose another folder.", path)
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't be made ({error.strerror}).", folder) from error
    for path, data in files.items():
        write_bytes(path, data)
    return folder / FILES[0]
