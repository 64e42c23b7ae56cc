"""The window: its first paint, a link's round trip, its memory, and the longest stall per action.

python -m benchmarks.window [start] [memory] [own_words] [drop] [stalls] [research]

It uses the screen that is set, or else Qt's offscreen platform.
"""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.measure import figure, main, seconds

if not os.environ.get("DISPLAY") and sys.platform == "linux":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_HOME = tempfile.TemporaryDirectory()
os.environ["MAPTUTOR_HOME"] = _HOME.name

_UNTIL_PAINTED = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
QMainWindow.paintEvent = lambda *_: QTimer.singleShot(0, lambda: os._exit(0))
"""
_EMPTY = """
app, window = QApplication([]), QMainWindow()
window.resize(1362, 740)
window.show()
app.exec()
"""
_OURS = "from tutor_app.cli import main; main()"
_DRAW = """
import resource, sys, time
from PySide6.QtWidgets import QApplication
from tutor_app.ui.window import MainWindow
app, window, began = QApplication([]), MainWindow(), time.perf_counter()
window.show()
window.start.starts[0].click()
while not window.pages:
    app.processEvents()
    time.sleep(0.002)
opened, page = time.perf_counter() - began, window.pages[0]
for words in page.session.tutor.course.spec.links:
    page.session.write_link(words)
    app.processEvents()
print(opened, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def python(code, **environment):
    command = [sys.executable, "-c", code]
    return subprocess.run(
        command, check=True, capture_output=True, text=True, env=os.environ | environment
    ).stdout


def start():
    empty, ours = (seconds(partial(python, _UNTIL_PAINTED + it), 15) for it in (_EMPTY, _OURS))
    figure("first screen painted", ours * 1e3, "ms")
    figure("against an empty PySide6 window", ours / empty, "×")
    launcher = [sys.executable, str(Path(__file__).parents[1] / "run.py")]
    times = [
        seconds(partial(subprocess.run, [*it, "--help"], capture_output=True), 9)
        for it in (launcher, [sys.executable, "-m", "tutor_app"])
    ]
    figure("added by run.py on a second start", (times[0] - times[1]) * 1e3, "ms")


def memory():
    with tempfile.TemporaryDirectory() as cache:
        for name in ("with nothing compiled yet", "later"):
            opened, megabytes = map(float, python(_DRAW, NUMBA_CACHE_DIR=cache).split())
            figure(f"opening a course at once, {name}", opened, "s")
            figure(f"peak memory with the whole course drawn, {name}", megabytes, "MB")


def new_window():
    from PySide6.QtWidgets import QApplication

    from tutor_app.ui.theme import apply_theme
    from tutor_app.ui.window import MainWindow

    app = QApplication.instance() or QApplication([])
    app.setStyle("Fusion")
    apply_theme(app, "light")
    window = MainWindow()
    window.resize(1362, 740)
    window.show()
    return app, window


def longest_stall(app, window, action):
    """Do the action and wait for its background work, timing each turn of the event loop."""
    from tutor_app.ui.tasks import running

    longest, last, idle = 0, time.perf_counter(), 0
    action()
    while idle < 5:
        app.processEvents()
        now = time.perf_counter()
        longest, last = max(longest, now - last), now
        idle = 0 if running(window) else idle + 1
        time.sleep(0.001)
    return longest


def student_page(app, window, concepts, drawn):
    """A laid-out map of the course's first concepts, and the links left to draw among them."""
    from benchmarks.samples import generated_course
    from ontology import formats
    from ontology.concept_map import ConceptMap
    from ontology.formats.source import Source

    spec, path = generated_course(concepts, 2 * concepts), Path(_HOME.name) / f"{concepts}.yaml"
    formats.write(Source(spec.title, spec), path)
    stall = longest_stall(app, window, partial(window.routes.start_course, path))
    first = set(list(spec.concepts)[:drawn])
    links = [it for it in spec.links if first.issuperset(it[::2])]
    page = window.pages[-1]
    turns_until(app, lambda: not page.board.reader.is_busy)
    page.session.add_map(formats.placed(Source("", ConceptMap.from_triples(links))))
    page.canvas.fit()
    return page, links, stall, path


def drop():
    app, window = new_window()
    page, links, _, _ = student_page(app, window, 5_000, 200)
    rng, session, times = Random(0), page.session, []

    def finish(source, target, relation):
        page.board.select(links=[session.add_link(source, relation, target)])

    for words in rng.sample(links, 150):
        old = next(key for key, it in session.map.triples().items() if it == words)
        session.delete(links=[old])
        ends = session.find(words.source), session.find(words.target)
        done = partial(finish, *(ends if rng.random() < 0.7 else ends[::-1]))
        page.canvas.entry.open_at(page.canvas.rect().center(), "", "", list, done)
        longest_stall(app, window, lambda: time.sleep(0.02))
        began = time.perf_counter()
        page.canvas.entry.finish(words.relation)
        app.processEvents()
        app.processEvents()
        times.append(time.perf_counter() - began)
    figure("link to repainted beliefs, 200 of 5,000 concepts: median", np.median(times) * 1e3, "ms")
    figure("95th percentile", np.percentile(times, 95) * 1e3, "ms")


def own_words():
    """Reworded links drawn one by one, on a course of 63 concepts and on it padded to 5,000."""
    import psutil

    from benchmarks.planted import Design, simulate
    from benchmarks.reworded import physiology, reword
    from benchmarks.samples import english_course
    from ontology import formats
    from ontology.formats.source import Source
    from ontology.spec import CourseSpec, Triple

    app, window = new_window()
    made = simulate(Design(students=1, links=(80, 80), planted=0, world=physiology), 0)
    reword(made, 0)
    for size in (0, 5_000):
        spec = english_course(CourseSpec.model_validate(made.course()), size)
        name, path = f"{len(spec.concepts):,} concepts", Path(_HOME.name) / f"words{size}.yaml"
        formats.write(Source(name, spec), path)
        began = time.perf_counter()
        longest_stall(app, window, partial(window.routes.start_course, path))
        page, waits, stalls = window.pages[-1], [], []
        session, reader = page.session, page.board.reader
        turns_until(app, lambda reader=reader: not reader.is_busy)
        figure(f"{name}: from opening until the reader is ready", time.perf_counter() - began, "s")
        for words in next(iter(made.maps.values())):
            began = time.perf_counter()
            key = session.write_link(Triple(*words))
            if session.is_waiting(key):
                stalls += turns_until(app, partial(session.verdict, key))
                waits.append(time.perf_counter() - began)
            stalls += turns_until(app, lambda reader=reader: not reader.is_busy)
        figure(
            f"{name}: from link to verdict, median of {len(waits)}", np.median(waits) * 1e3, "ms"
        )
        figure("95th percentile", np.percentile(waits, 95) * 1e3, "ms")
        figure("longest stall meanwhile", max(stalls) * 1e3, "ms")
        processes = [psutil.Process(), *psutil.Process().children()]
        figure(
            "memory of the window and the reader",
            sum(one.memory_info().rss for one in processes) / 2**20,
            "MB",
        )
        window.pop()


def turns_until(app, is_done):
    """Run the event loop until then, and return how long each turn took."""
    turns = []
    while not is_done():
        began = time.perf_counter()
        app.processEvents()
        turns.append(time.perf_counter() - began)
        time.sleep(0.001)
    return turns


def student_stalls(app, window, concepts, drawn):
    page, links, opening, path = student_page(app, window, concepts, drawn)
    longest_stall(app, window, lambda: None)
    actions = {
        "tidy": page.edits.arrange.trigger,
        "undo": page.session.undo,
        "zoom": partial(page.canvas.zoom_by, 1.25),
        "a misspelt link": lambda: page.board.select(
            links=[page.session.write_link(links[0]._replace(target=links[1].target[:-2]))]
        ),
        "next question": lambda: (page.tabs.setCurrentWidget(page.quiz), page.quiz.next()),
        "ask": partial(page.ask._ask, f"how is {links[0].source} related to {links[-1].target}"),
        "progress": partial(page.tabs.setCurrentWidget, page.progress),
        "back": window.pop,
        "open the editor": partial(window.routes.author, path),
        "editor: add a link": lambda: window.pages[-1].draft.write_link(
            links[0]._replace(target="new")
        ),
        "editor: rename": lambda: (it := window.pages[-1].draft).rename(it.find("new"), "newer"),
    }
    found = {"open the course": opening} | {
        name: longest_stall(app, window, it) for name, it in actions.items()
    }
    window.pages[-1].leave = lambda then: then()
    window.pop()
    return found


def desk_stalls(app, window, students):
    from benchmarks.classroom import simulated_hand_ins
    from tutor_app.store.database import Store
    from tutor_app.tutoring.courses import load_course

    path = Path(_HOME.name) / f"{students}.mtclass"
    Store.create(path, "class", load_course("cpu-scheduling")).close()
    found = {"open the desk": longest_stall(app, window, partial(window.routes.open_path, path))}
    desk, archive = window.pages[-1], simulated_hand_ins(students)
    found["collect"] = longest_stall(app, window, partial(desk.take_files, [archive]))
    app.activeModalWidget().close()
    found |= {name: longest_stall(app, window, partial(desk.go_to, name)) for name in desk.sections}
    longest_stall(app, window, partial(desk.go_to, "Review"))
    found["a review decision"] = longest_stall(app, window, desk.section.buttons["I"].click)
    window.pop()
    return found


def stalls():
    app, window = new_window()
    for size, measure in (
        ("course of 100, map of 40", partial(student_stalls, app, window, 100, 40)),
        ("course of 5,000, map of 200", partial(student_stalls, app, window, 5_000, 200)),
        ("class of 30", partial(desk_stalls, app, window, 30)),
        ("class of 300", partial(desk_stalls, app, window, 300)),
    ):
        for name, stall in measure().items():
            figure(f"longest stall, {size}: {name}", stall * 1e3, "ms")


def research():
    from benchmarks.knowledge import write_simulated
    from tutor_app.ui.research.view import ResearchView

    app, window = new_window()
    stall = partial(longest_stall, app, window)
    figure("longest stall: open the Research view", stall(window.routes.research) * 1e3, "ms")
    view = window.findChild(ResearchView)
    models, compare, _, _ = view._pages
    for rows in (20_000, 200_000):
        path = Path(_HOME.name) / f"{rows}.tsv"
        write_simulated(path, rows, 50)
        found = {"open the log": stall(partial(view.open_path, path))}
        view.tabs.setCurrentWidget(models)
        found["fit BKT"] = stall(models.fit.click)
        for name, page in reversed(models.pages.items()):
            found[name] = stall(partial(models.results.setCurrentWidget, page))
        view.tabs.setCurrentWidget(compare)
        for name, box in compare.form.models.items():
            box.setChecked(box.isChecked() and name != "ensemble")
        found["compare"] = stall(compare.start.click)
        found["calibration"] = stall(partial(compare.results.setCurrentWidget, compare.calibration))
        for name, longest in found.items():
            figure(f"longest stall, {rows:,} simulated rows: {name}", longest * 1e3, "ms")


if __name__ == "__main__":
    # A child reports at least its parent's peak memory, so that section comes early.
    main(start, memory, own_words, drop, stalls, research)
