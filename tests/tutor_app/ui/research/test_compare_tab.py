import json

import numpy as np
from PySide6.QtCore import QPoint, Qt

from inference.knowledge.simulation import exam
from inference.logs import LogOptions
from tutor_app.ui.research import compare, log_tab

LEFT = Qt.MouseButton.LeftButton


def test_compare_look_and_save(qtbot, settle, tmp_path, monkeypatch):
    random = np.random.default_rng(0)
    exam(random, 20, random.normal(size=10)).write_csv(tmp_path / "log.csv")
    qtbot.addWidget(tab := compare.CompareTab())
    tab.resize(1200, 700)
    tab.show()
    assert not tab.start.isEnabled()
    tab.set_log(tmp_path / "log.csv", LogOptions())

    def tick(*kinds):
        for box in (tab.form.models[kind] for kind in kinds):
            qtbot.mouseClick(box, LEFT, pos=QPoint(8, box.height() // 2))

    def run():
        qtbot.mouseClick(tab.start, LEFT)
        settle(tab)
        table = tab.tables["Accuracy"].model()
        return [table.index(row, 0).data() for row in range(table.rowCount())]

    tick("bkt", "rasch", "ensemble")
    for _ in range(3):
        qtbot.keyClick(tab.form.folds, Qt.Key.Key_Down)
    qtbot.keyClick(tab.form.by, Qt.Key.Key_Down)
    assert run() == ["baseline", "pfa"]
    assert "2 folds by each student's own order" in tab.headline.text()
    assert len(tab.calibration.figure.axes[0].lines) == 3
    assert not tab.results.isTabVisible(2)

    # A second process would spend seconds importing torch.
    monkeypatch.setattr(log_tab, "run_in_worker", lambda job, *it, progress: job(*it, progress))
    qtbot.keyClick(tab.form.by, Qt.Key.Key_Up)
    tick("ensemble")
    assert run() == ["baseline", "pfa", "ensemble"]
    assert tab.results.isTabVisible(2)
    assert len(tab.importance.plot.figure.axes[0].patches) == 15

    monkeypatch.setattr(compare, "choose_output", lambda *_: tmp_path / "results.json")
    qtbot.mouseClick(tab.save, LEFT)
    assert (
        json.loads((tmp_path / "results.json").read_text())["weights"] == tab.weights.figures.rows
    )
