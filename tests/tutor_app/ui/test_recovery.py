from ontology.spec import Triple
from tutor_app.tutoring.shelf import home
from tutor_app.ui.author import recovery

COURSE = "title: Cells  # my note\nconcepts: {cell: {}, wall: {}}\nlinks:\n- [cell, has, wall]\n"


def test_unsaved_changes_outlive_a_crash(user, qtbot, tmp_path):
    (path := tmp_path / "cells.yaml").write_text(COURSE)
    user.window.routes.author(path)
    user.settle()
    user.page.draft.write_link(Triple("cell", "has", "nucleus"))
    qtbot.waitUntil(user.page.keeper.path.exists)
    assert recovery.abandoned() is None
    left_behind = user.page.keeper.path.read_bytes()
    user.window.pop()
    user.settle()
    user.press("Discard")
    assert not list(home().glob("*.draft"))

    (home() / "damaged.draft").write_bytes(left_behind[:50])
    (home() / "crashed.draft").write_bytes(left_behind)
    user.press("Write a course")
    user.press("Go on")
    assert "not saved" in user.page.status.text()
    user.press("Save")
    assert "nucleus" in path.read_text() and "# my note" in path.read_text()
    assert [it.name for it in home().glob("*.draft")] == ["damaged.draft"]
