"""The course's concept labels, in alphabetical order, to put on the map."""

from PySide6.QtCore import QModelIndex, QSortFilterProxyModel, QStringListModel, Qt
from PySide6.QtWidgets import QLineEdit, QListView, QListWidget, QListWidgetItem, QWidget

from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.widgets import column, fill, label


class WordBank(QWidget):
    def __init__(self, board: StudentBoard) -> None:
        super().__init__()
        self._board, self.words = board, QListView()
        matching = QSortFilterProxyModel(self)
        matching.setSourceModel(QStringListModel(board.session.word_bank(), self))
        matching.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        search = QLineEdit(placeholderText="Search")
        search.setAccessibleName("Search the word bank")
        search.textChanged.connect(matching.setFilterFixedString)
        self.words.setModel(matching)
        self.words.setUniformItemSizes(True)
        self.words.setSpacing(2)
        self.words.setAccessibleName("Word bank")
        self.words.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
        self.words.activated.connect(self._add)
        how = label("Double-click a word, or press Enter, to put it on your map.", "muted")
        layout = column(search, how, self.words)
        if board.session.brief.assignment.entry == "kit":
            phrases = QListWidget()
            phrases.setAccessibleName("Linking phrases")
            phrases.addItems(board.session.tutor.course.relations.offered())
            phrases.itemActivated.connect(self._reword)
            fill(layout, [label("Select a link, then double-click its phrase.", "muted"), phrases])
        self.setLayout(layout)
        self.setFocusProxy(search)

    def _reword(self, item: QListWidgetItem) -> None:
        for link in list(self._board.links):
            self._board.session.reword(link, item.text())

    def _add(self, index: QModelIndex) -> None:
        session, word = self._board.session, index.data()
        self._board.pointed.emit([session.find(word) or session.add_concept(word)])
