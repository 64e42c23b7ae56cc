import pickle
from contextlib import closing

import numpy as np
import pytest
from PySide6.QtCore import Qt

from inference.logs import LogOptions
from inference.strategy import explanation, predictor, settings
from inference.strategy.model import StrategyModel
from inference.strategy.simulation import simulated_steps
from tutor_app.classroom.classroom import Classroom
from tutor_app.classroom.simulation import simulate_class
from tutor_app.classroom.strategies import class_strategies
from tutor_app.store.database import Store
from tutor_app.tutoring.courses import load_course
from tutor_app.ui import strategy_reasons
from tutor_app.ui.desk import strategies as desk
from tutor_app.ui.research import log_tab
from tutor_app.ui.research import strategy as research

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(autouse=True)
def in_this_process(monkeypatch):
    """A real worker would load torch afresh for every click."""

    def run(job, *arguments, progress):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        return pickle.loads(pickle.dumps(job(*arguments, progress=progress)))

    for module in (strategy_reasons, desk, log_tab):
        monkeypatch.setattr(module, "run_in_worker", run)


def cells(table, column):
    model = table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_the_desk_counts_and_with_enough_work_predicts(qtbot, settle, tmp_path, monkeypatch):
    simulate_class(tmp_path / "class", load_course("photosynthesis"), students=5, rounds=9)
    qtbot.addWidget(page := desk.StrategiesPage())
    page.resize(1200, 700)
    page.show()
    with closing(Store.open(tmp_path / "class", "class")) as store:
        room = Classroom(store)
        page.show_class(room, class_strategies(room))
        assert "too little work" in page.summary.text() and not page.tabs.isTabVisible(1)
        assert page.summary.text().startswith("Simulated class. Found by counting")
        for name, value in {"FEWEST_VIEWS": 10, "MOST_STEPS": 10}.items():
            monkeypatch.setattr(settings, name, value)
        monkeypatch.setattr(predictor, "DRAWS", 4)
        monkeypatch.setattr(explanation, "TRIED_OF_A_KIND", 1)
        page.show_class(room, class_strategies(room))
    first = cells(page.strategies, 0)
    qtbot.keyClick(page.tasks, Qt.Key.Key_Down)
    assert cells(page.strategies, 0) != first
    assert len(cells(page.students, 0)) == int(cells(page.strategies, 1)[0])
    page.tabs.setCurrentIndex(1)
    qtbot.mouseClick(page.predict, LEFT)
    settle(page)
    settle(page)
    assert "to be exactly right" in page.reasons.headline.text()
    assert "All of this student's other work" in cells(page.reasons.reasons, 2)


def test_the_research_tab_fits_explains_audits_and_saves(qtbot, settle, tmp_path, monkeypatch):
    simulated_steps(5, 2, 6, np.random.default_rng(0)).write_csv(log := tmp_path / "log.csv")
    qtbot.addWidget(tab := research.StrategyTab())
    tab.show()
    assert not tab.fit.isEnabled()
    tab.set_log(log, LogOptions())

    def press(button, page=0):
        tab.results.setCurrentIndex(page)
        qtbot.mouseClick(button, LEFT)
        settle(tab)

    press(tab.fit)
    assert "counting: commonest whole strategy" in cells(tab.accuracy.table, 0)
    assert "Too little data" in tab.accuracy.remarks.text()
    press(tab.explain, 1)
    assert "kc" in tab.reasons.headline.text()
    press(tab.audit, 2)
    assert cells(tab.groups.table, 0)[-1] == "gap"
    tab.results.setCurrentIndex(3)
    qtbot.keyClick(tab.plotted, Qt.Key.Key_Down)
    axes = tab.paths.figure.axes[0]
    drawn = [axes.get_yticklabels()[round(it)].get_text() for it in axes.lines[0].get_ydata()]
    assert tuple(drawn) == tab.fitted.ways[1].most_common(1)[0][0]
    monkeypatch.setattr(research, "choose_output", lambda _, title, name, kinds: tmp_path / name)
    press(tab.save)
    press(tab.export)
    assert StrategyModel.load(tmp_path / "strategy").method == "counting"
    assert '"strategy": ["kc' in (tmp_path / "strategies").read_text()
    monkeypatch.setattr(research, "choose_file", lambda *_: tmp_path / "strategy")
    press(tab.reopen)
    assert "Scored on this log" in tab.headline.text()
