"""Hand a student's words to the reader, and its readings to the session, without waiting."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QObject, QTimer, Signal

from inference.reading.availability import reader_version, why_not
from inference.reading.process import ReaderProcess
from inference.worker import WorkerError
from ontology.spec import Triple
from tutor_app.store.readings import Readings
from tutor_app.tutoring.own_words import map_links
from tutor_app.tutoring.session import Session

# An imported map's verdicts arrive a few at a time, so a new link never waits behind them all.
AT_A_TIME = 4


class LiveReader(QObject):
    """`notice` says why words aren't being read, and `changed` is sent when that changes."""

    changed = Signal()
    _answered = Signal(object, object)

    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session, self.notice = session, ""
        self._process: ReaderProcess | None = None
        self._thread = ThreadPoolExecutor(1)
        self._under_way = 0
        self._answered.connect(self._take)
        session.listeners.append(lambda _: QTimer.singleShot(0, self, self._read_links))

    @property
    def is_busy(self) -> bool:
        return self._process is not None and bool(self._under_way or self._session.to_read())

    def start(self) -> None:
        session = self._session
        if self._process or session.feedback_mode == "withheld":
            return
        self.notice = why_not(session.tutor.course)
        if not self.notice:
            self._process, session.has_reader = ReaderProcess(session.tutor.course.spec), True
            self._request([], None)  # it loads while the student thinks
        self.changed.emit()

    def stop(self) -> None:
        if process := self._process:
            self._process, self._session.has_reader = None, False
            process.close()

    def read_then(self, words: Triple | None, then: Callable[[], object]) -> None:
        """Call `then` once these words are read, or at once if there are none, or no reader."""
        if words and self._process:
            self._request([words], then)
        else:
            then()

    def _read_links(self) -> None:
        if self._process and not self._under_way and (links := self._session.to_read()):
            self._request(links[:AT_A_TIME], None)

    def _request(self, wanted: Sequence[Triple], then: Callable[[], object] | None) -> None:
        process, history = self._process, self._session.history
        assert process is not None
        on_map = map_links(history)
        known = {words: history.readings[words] for words in on_map if words in history.readings}

        def read() -> None:
            result: Readings | WorkerError
            try:
                result = process.read(wanted, on_map, known)
            except WorkerError as error:
                result = error
            if self._process is process:
                self._answered.emit(result, then)

        self._under_way += 1
        self._thread.submit(read)

    def _take(self, result: Readings | WorkerError, then: Callable[[], object] | None) -> None:
        self._under_way -= 1
        if self._process is None:
            return
        if isinstance(result, WorkerError):
            self.stop()
            self.notice = str(result)
            if self._session.feedback_mode == "immediate":
                self._session.check()
            self.changed.emit()
        else:
            self._session.take_readings(result, reader_version())
        if then:
            then()
        self._read_links()
