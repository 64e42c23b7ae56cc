"""Make a course from maps or ontologies, or from one branch of a large one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QSpinBox, QWidget

from inference.progress import Progress
from ontology import formats
from ontology.branch import Branches
from ontology.errors import InputError
from ontology.spec import CourseSpec
from tutor_app.ui.table import Table
from tutor_app.ui.tasks import run_task
from tutor_app.ui.widgets import button, column, label, row, tooltip

# Up to this many concepts, maps and courses are taken whole.
LARGE = 300
MOST_NOTICES = 8
FILE_KINDS = f"Maps, ontologies and courses ({' '.join(f'*{it}' for it in formats.READERS)})"


@dataclass
class _Reading:
    """The files' content, and the course that it makes in one language."""

    sources: list[tuple[Path, formats.Source]]
    branches: Branches
    notices: list[str]

    @property
    def languages(self) -> list[str]:
        return list(dict.fromkeys(it for _, source in self.sources for it in source.languages))


def _combined(
    sources: list[tuple[Path, formats.Source]], language: str, progress: Progress
) -> _Reading:
    worded = [(path, source.in_language(language)) for path, source in sources]
    spec = formats.combine([it for _, it in worded], sources[0][1].title).as_course()
    if not spec.concepts:
        names = ", ".join(path.name for path, _ in sources)
        raise InputError("there are no concepts to make a course of.", names)
    notices = [f"{path.name}: {it.notice()}" for path, it in worded if it.notice()]
    notices += filter(None, [formats.labels_left_out([it for _, it in worded], spec)])
    reading = _Reading(sources, Branches(spec), notices)
    progress(1, "")
    return reading


def import_course(parent: QWidget, paths: list[Path], done: Callable[[CourseSpec], object]) -> None:
    """Call `done` with the course, after asking if there is anything to choose or to know."""

    def read(progress: Progress) -> _Reading:
        sources = []
        for number, path in enumerate(paths):
            progress(number / len(paths), path.name)
            sources.append((path, formats.read(path)))
        return _combined(sources, "", progress)

    def offer(reading: _Reading) -> None:
        spec = reading.branches.course.spec
        if reading.notices or reading.languages or len(spec.concepts) > LARGE:
            ImportDialog(parent, reading, done).open()
        else:
            done(spec)

    if paths:
        run_task(parent, "Reading", read, offer)


def _language_name(code: str) -> str:
    language = QLocale.codeToLanguage(code)
    return code if language == QLocale.Language.AnyLanguage else QLocale.languageToString(language)


class ImportDialog(QDialog):
    def __init__(
        self, parent: QWidget, reading: _Reading, done: Callable[[CourseSpec], object]
    ) -> None:
        super().__init__(parent)
        self._reading, self._done = reading, done
        self._listed: list[int] = []
        self._roots: list[int] = []
        self.search = QLineEdit(placeholderText="Search for a branch", clearButtonEnabled=True)
        self.search.setAccessibleName("Search for a branch")
        self.table = Table("Branches", stretch=0)
        self.levels = QSpinBox(minimum=0, maximum=99)
        self.levels.setSpecialValueText("All")
        self.language = QComboBox()
        for code in reading.languages:
            self.language.addItem(_language_name(code), code)
        self.count, self.notice = label("", "heading"), label("", "muted")
        self.everything = button("Take everything", self._take_everything)
        self.confirm = button("Make the course", self.accept, primary=True)
        levels, language = label("&Levels below:", wrap=False), label("L&anguage:", wrap=False)
        levels.setBuddy(self.levels)
        language.setBuddy(self.language)
        options = row(levels, self.levels, language, self.language, None, self.everything)
        advice = label("Pick one or more branches. Each brings the kinds and parts below it.")
        chooser = (advice, self.search, self.table)
        buttons = row(None, button("Cancel", self.reject), self.confirm)
        self.setLayout(column(*chooser, options, self.count, self.notice, buttons))
        can_choose = bool(reading.languages) or len(reading.branches.below) > LARGE
        if not can_choose:
            for widget in (*chooser, levels, self.levels, self.everything):
                widget.hide()
        if len(reading.languages) < 2:
            language.hide()
            self.language.hide()
        self.setWindowTitle("Import a course")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(760, 600 if can_choose else 160)
        self.search.textChanged.connect(self._list)
        self.table.selectionModel().selectionChanged.connect(self._pick)
        self.levels.valueChanged.connect(self._recount)
        self.language.currentIndexChanged.connect(self._translate)
        # Enter in the search box picks the first match, so it must not also close the dialog.
        self.search.returnPressed.connect(lambda: self.table.choose(0))
        for it in self.findChildren(type(self.confirm)):
            it.setAutoDefault(False)
        self._show(reading)

    def _show(self, reading: _Reading) -> None:
        if len(reading.branches.below) != len(self._reading.branches.below):
            self._roots = []
        self._reading = reading
        more = len(reading.notices) - MOST_NOTICES
        rest = [f"… and {more} more."] if more > 0 else []
        self.notice.setText("\n".join(reading.notices[:MOST_NOTICES] + rest))
        self.notice.setToolTip(tooltip(" ".join(reading.notices)) if rest else "")
        self._list()
        self._recount()

    def _list(self) -> None:
        """Matches by label or alias: the exact one first, then from the top of the hierarchy."""
        branches, wanted = self._reading.branches, self.search.text().strip().casefold()
        labels, concepts = branches.course.labels, branches.course.concepts
        self._listed = sorted(
            (
                number
                for number, (name, concept) in enumerate(zip(labels, concepts, strict=True))
                if any(wanted in it.casefold() for it in (name, *concept.aliases))
            ),
            key=lambda it: (
                labels[it].casefold() != wanted,
                not branches.below[it],
                bool(branches.above[it]),
                -len(branches.below[it]),
            ),
        )
        rows = [
            (labels[it], len(branches.below[it]), ", ".join(labels[n] for n in branches.above[it]))
            for it in self._listed
        ]
        self.table.show_rows(("Concept", "Directly below", "Comes under"), rows)

    def _pick(self) -> None:
        self._roots = [self._listed[place] for place in self.table.chosen()]
        self._recount()

    def _take_everything(self) -> None:
        self.table.clearSelection()
        self._pick()
        self.levels.setValue(0)

    def _recount(self) -> None:
        branches, roots = self._reading.branches, self._roots
        kept = branches.within(roots, self.levels.value() or None)
        what = f"{len(roots):,} branches" if roots else "Everything"
        what = branches.course.labels[roots[0]] if len(roots) == 1 else what
        links = branches.links_within(kept)
        self.count.setText(
            f"{what}: {len(kept):,} of {len(branches.below):,} concepts, "
            f"{links:,} link{'s' * (links != 1)}"
        )

    def _translate(self) -> None:
        sources, code = self._reading.sources, self.language.currentData()
        run_task(self, "Changing the language", lambda it: _combined(sources, code, it), self._show)

    def accept(self) -> None:
        spec = self._reading.branches.cut(self._roots, self.levels.value() or None)
        super().accept()
        self._done(spec)
