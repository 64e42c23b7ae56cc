import hashlib
from pathlib import Path

import huggingface_hub
import pytest

from inference.reading import downloads

CONTENT = b"weights"


@pytest.fixture
def file(monkeypatch):
    made = downloads.ModelFile(
        "a.onnx", "hub/model", "onnx/a.onnx", 7, hashlib.sha256(CONTENT).hexdigest()
    )
    monkeypatch.setattr(downloads, "FILES", (made,))
    return made


def serve(monkeypatch, content):
    def download(repository, remote, local_dir):
        if content is None:
            raise ConnectionError
        Path(local_dir, "fetched").write_bytes(content)
        return str(Path(local_dir, "fetched"))

    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)


def test_a_download_is_checked_and_a_damaged_file_is_fetched_again(file, monkeypatch, cli):
    serve(monkeypatch, CONTENT)
    cli("models")
    assert downloads.is_installed()
    file.path.write_bytes(b"weightz")
    assert "damaged" in cli("doctor").out
    cli("models")
    assert file.path.read_bytes() == CONTENT


@pytest.mark.parametrize(("content", "cause"), [(b"weightz", "unexpected"), (None, "when online")])
def test_a_failed_download_leaves_nothing(file, monkeypatch, cli, content, cause):
    serve(monkeypatch, content)
    assert cause in cli("models", ok=False).err
    assert list(downloads.models_folder().iterdir()) == []


def test_a_folder_stands_in_for_the_download(file, cli, tmp_path):
    (tmp_path / "stick" / "inside").mkdir(parents=True)
    assert "no intact copy" in cli("models", "--from", tmp_path / "stick", ok=False).err
    (tmp_path / "stick" / "inside" / "any name").write_bytes(CONTENT)
    cli("models", "--from", tmp_path / "stick")
    assert file.path.read_bytes() == CONTENT


def test_without_models_the_tutor_matches_by_spelling_and_says_so(cli, course_file, tmp_path):
    (tmp_path / "map.csv").write_text("source,relation,target\npenguins,gobble,fish\n")
    result = cli("assess", course_file, tmp_path / "map.csv", "--json")
    assert result.json()["links"][0]["verdict"] == "reworded"
    assert "maptutor models" in result.err
