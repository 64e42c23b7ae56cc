import numpy as np
import polars as pl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton

from inference.knowledge import load
from inference.knowledge.simulation import as_table, trace
from tutor_app.ui.log_dialog import LogDialog
from tutor_app.ui.research import log_tab, models, nets, pages
from tutor_app.ui.research.view import ResearchView
from tutor_app.ui.tasks import Task

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def view(qtbot, settle, tmp_path):
    correct, run = trace(np.random.default_rng(0), (80, 6)), np.arange(80)[:, None]
    skill = np.where(run % 2, "cell", "<b>nucleus</b>")
    table = as_table(correct, student=run // 2, skill=skill, item=np.arange(6))
    table.write_csv(tmp_path / "log.csv")
    qtbot.addWidget(view := ResearchView())
    view.resize(1200, 700)
    view.show()
    view.open_path(tmp_path / "log.csv")
    settle(view)
    return view


@pytest.fixture
def in_process(monkeypatch):
    """A new process takes seconds to start, so only two tests use one."""
    for module in (log_tab, nets):
        monkeypatch.setattr(module, "run_in_worker", lambda job, *it, progress: job(*it, progress))


def open_tab(qtbot, tabs, place):
    qtbot.mouseClick(tabs.tabBar(), LEFT, pos=tabs.tabBar().tabRect(place).center())
    return tabs.currentWidget()


def test_fit_in_a_worker_and_look_at_every_page(qtbot, settle, view):
    assert "480 responses" in view.summary.text()
    tab = view.tabs.currentWidget()
    qtbot.keyClicks(tab.form.fixed, "guess=0.2")
    qtbot.mouseClick(tab.fit, LEFT)
    settle(view)
    assert [row["guess"] for row in tab.results.currentWidget().figures.rows] == [0.2, 0.2]
    curves = open_tab(qtbot, tab.results, 1)
    assert [row["answers"] for row in curves.figures.rows] == [80] * 6
    qtbot.keyClick(curves.choice, Qt.Key.Key_Down)
    assert curves.plot.figure.axes[0].get_title("left") == "Skill <b>nucleus</b>"
    assert curves.figures.rows[0]["answers"] == 40
    assert sum(row["answers"] for row in open_tab(qtbot, tab.results, 2).figures.rows) == 80
    student = open_tab(qtbot, tab.results, 3)
    assert [row["step"] for row in student.figures.rows] == list(range(1, 13))
    qtbot.keyClick(student.skill, Qt.Key.Key_Down)
    assert len(student.figures.rows) == 6
    with qtbot.waitSignal(view.closed):
        qtbot.mouseClick(view.back, LEFT)


def test_the_columns_of_a_log_that_opened_can_be_changed(qtbot, settle, view):
    assert "2 skills" in view.summary.text()
    qtbot.mouseClick(view.columns, LEFT)
    settle(view)
    dialog = view.findChild(LogDialog)
    dialog.roles["item"].setCurrentText("(none)")
    dialog.roles["skills"].setCurrentText("item")
    qtbot.mouseClick(dialog.use, LEFT)
    settle(view)
    assert "6 skills" in view.summary.text()


def test_cancel_leaves_nothing(qtbot, settle, view):
    tab = view.tabs.currentWidget()
    qtbot.mouseClick(tab.fit, LEFT)
    qtbot.mouseClick(view.findChild(Task).findChild(QPushButton), LEFT)
    settle(view)
    assert tab.fitted is None
    assert tab.fit.isEnabled()


@pytest.mark.usefixtures("in_process")
def test_everything_can_be_exported(qtbot, settle, view, tmp_path, monkeypatch):
    def press(button, file):
        for module in (models, pages):
            monkeypatch.setattr(module, "choose_output", lambda *_: tmp_path / file)
        monkeypatch.setattr(models, "choose_file", lambda *_: tmp_path / file)
        qtbot.mouseClick(button, LEFT)
        settle(view)
        return tmp_path / file

    tab = view.tabs.currentWidget()
    press(tab.fit, "")
    assert load(press(tab.save, "saved.model")).kind == "bkt"
    assert pl.read_csv(press(tab.export, "p.csv"))["p_known"].len() == 480
    assert pl.read_csv(press(tab.results.currentWidget().figures.export, "t.csv")).height == 2
    (tmp_path / "c.yaml").write_text("concepts:\n  cell:\n")
    assert "tracing" in press(tab.to_course, "c.yaml").read_text()
    assert "Updated 1 concept" in view.findChild(QMessageBox).text()
    view.findChild(QMessageBox).accept()

    qtbot.keyClicks(tab.form.kind, "IRT")
    press(tab.fit, "")
    assert not tab.to_course.isEnabled()
    assert "ability" in open_tab(qtbot, tab.results, 2).figures.rows[0]
    assert "ability_se" in open_tab(qtbot, tab.results, 3).figures.rows[0]
    press(tab.reopen, "saved.model")
    assert tab.fitted.kind == "bkt"


def test_a_mistyped_setting_is_explained(qtbot, view):
    tab = view.tabs.currentWidget()
    qtbot.keyClicks(tab.form.priors, "slip")
    qtbot.mouseClick(tab.fit, LEFT)
    assert "slip=0.1:20" in view.findChild(QMessageBox).text()


@pytest.mark.usefixtures("in_process")
def test_an_example_net_runs(qtbot, settle, view, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    tab = open_tab(qtbot, view.tabs, view.tabs.indexOf(view.findChild(nets.NetsTab)))
    qtbot.mouseClick(tab.examples[0], LEFT)
    settle(view)
    assert "learn_kc_carry" in tab.figures.rows[0]
    assert (tmp_path / "lr-dbn/inference_result.xls").exists()
