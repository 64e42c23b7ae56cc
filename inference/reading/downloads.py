"""The pretrained files that the reader needs, where they are kept, and how they are fetched."""

import hashlib
import os
import shutil
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from inference.progress import Progress, silent
from ontology.errors import InputError
from ontology.files import replacing


@dataclass(frozen=True)
class ModelFile:
    """`name` is its path in the models folder, and `remote` its path in the hub's repository."""

    name: str
    repository: str
    remote: str
    size: int
    sha256: str

    @property
    def path(self) -> Path:
        return models_folder() / self.name


_MINILM, _DEBERTA = "Xenova/all-MiniLM-L6-v2", "cross-encoder/nli-deberta-v3-xsmall"
ENCODER = ModelFile(
    "minilm.onnx",
    _MINILM,
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
ENCODER_WORDS = ModelFile(
    "minilm-tokenizer.json",
    _MINILM,
    "tokenizer.json",
    711_661,
    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)
COMPARER = ModelFile(
    "deberta.safetensors",
    _DEBERTA,
    "model.safetensors",
    283_353_172,
    "4e4fc4977f8d29d2a164255c8f69b9d6c158deeb309bb5e70445b94666ccd9e9",
)
COMPARER_WORDS = ModelFile(
    "deberta-tokenizer.json",
    _DEBERTA,
    "tokenizer.json",
    8_656_624,
    "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
)
FILES = (ENCODER, ENCODER_WORDS, COMPARER, COMPARER_WORDS)
MEGABYTES = round(sum(file.size for file in FILES) / 1e6)


def models_folder() -> Path:
    """The one that the user chose, or the one that run.py made, or else the user's own."""
    if chosen := os.environ.get("MAPTUTOR_MODELS"):
        return Path(chosen)
    beside_python = Path(sys.prefix) / "maptutor-models"
    if beside_python.is_dir():
        return beside_python
    return platformdirs.user_data_path("MapTutor", False) / "models"


def is_installed() -> bool:
    """Files are checked in full as they arrive, so their sizes are enough at each start."""
    return all(file.path.is_file() and file.path.stat().st_size == file.size for file in FILES)


def is_sound(file: ModelFile, path: Path) -> bool:
    if not path.is_file() or path.stat().st_size != file.size:
        return False
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest() == file.sha256


def install(source: Path | None = None, progress: Progress = silent) -> None:
    """Download what is missing or damaged, or take it from anywhere under the folder `source`."""
    try:
        models_folder().mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"can't be created ({error.strerror}).", models_folder()) from error
    for done, file in enumerate(FILES):
        progress(done / len(FILES), f"Getting {file.name} ({file.size / 1e6:.0f} MB)")
        if is_sound(file, file.path):
            continue
        with replacing(file.path) as temporary:
            if source:
                shutil.copyfile(_find(file, source), temporary)
            else:
                _download(file, temporary)


def _find(file: ModelFile, folder: Path) -> Path:
    for path in folder.rglob("*"):
        if is_sound(file, path):
            return path
    raise InputError(
        f"has no intact copy of {file.remote} from {file.repository}. "
        "Copy the whole models folder from a computer that has it.",
        folder,
    )


def _download(file: ModelFile, destination: Path) -> None:
    from huggingface_hub import hf_hub_download

    remedy = "Try again when online, or install the models from a folder."
    with tempfile.TemporaryDirectory(dir=destination.parent) as scratch:
        try:
            fetched = Path(hf_hub_download(file.repository, file.remote, local_dir=scratch))
        except Exception as error:  # the hub's client raises its own errors and its transport's
            raise InputError(f"{file.repository} could not be downloaded. {remedy}") from error
        if not is_sound(file, fetched):
            raise InputError(f"{file.repository} sent an unexpected {file.remote}. {remedy}")
        fetched.replace(destination)
