"""The strip under the canvas: what the tutor says about the selected link or concept."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from ontology.distances import Distances
from tutor_app.store.events import Edited, Event
from tutor_app.tutoring import asking, hints
from tutor_app.tutoring.why import reasons
from tutor_app.ui.student.board import StudentBoard
from tutor_app.ui.widgets import (
    action,
    announce,
    button,
    column,
    label,
    literal,
    restyle,
    row,
    scrolling,
    tell,
)

_TIP = (
    "Drag from a concept to link it. To move one, drag its dotted edge, or click it and then drag. "
    "Double-click to edit. Scroll or right-drag to pan, and Ctrl+scroll to zoom."
)
_DISPUTED = (
    "Your instructor will look at this link when you hand in, and it earns nothing until then. "
    "You can also say it in other words."
)
_ARROWS = {1: "▲", 0: "•", -1: "▼"}
MOST_REASONS = 25


def _count(number: int, unit: str) -> str:
    return f"{number} {unit}{'' if number == 1 else 's'}"


def nearness(distances: Distances) -> str:
    if not distances.manhattan:
        return ""
    return f"The nearest link in the course is {_count(distances.manhattan, 'change')} away."


def describe(distances: Distances) -> str:
    """The measures by name, for the tooltip."""
    if distances.manhattan is None or distances.hamming is None:
        return ""
    parts = [f"{_count(distances.manhattan, 'step')} across the map (Manhattan)"]
    if distances.semantic is not None:
        parts.append(f"{_count(distances.semantic, 'move')} among kinds and parts (semantic)")
    parts.append(f"{_count(distances.hamming, 'letter')} off, {distances.overlap} shared (Hamming)")
    return f"Nearest course link: {' · '.join(parts)}"


class FeedbackStrip(QFrame):
    def __init__(self, board: StudentBoard) -> None:
        super().__init__()
        self._board, self._session = board, board.session
        self._newest: list[str] = []
        self._accept: Callable[[], None] | None = None
        self.heading, self.sentence, self.detail = label(), label(), label(role="muted")
        self.read_as = label()
        self.dispute = button("That's not what I meant", self._dispute)
        self.dispute.setToolTip("Ctrl+M. Your instructor will look at this link.")
        action(self, "That's not what I meant", self._dispute, "Ctrl+M")
        self.suggestion = button("", self._use_suggestion, primary=True)
        self.help = button("", self._help)
        action(self, "Hint, or why?", self._help, "Ctrl+I")
        action(self, "Use the suggested spelling", self._use_suggestion, "Ctrl+D")
        self.suggestion.setToolTip("Ctrl+D")
        self.help.setToolTip("Ctrl+I")
        text = column(self.heading, self.read_as, self.sentence, self.detail, None)
        text.setSpacing(3)
        text.setContentsMargins(0, 0, 0, 0)
        layout = row(scrolling(text), column(self.suggestion, self.help, self.dispute, None))
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setFixedHeight(self.fontMetrics().height() * 6 + 30)
        board.selected.connect(self.refresh)
        board.happened.connect(self._follow)
        self.refresh()

    def _follow(self, event: Event) -> None:
        if isinstance(event.body, Edited):
            named = event.body.action in ("add", "link", "rename", "reword")
            self._newest = [key for key, it in event.body.change.concepts.items() if it and named]
        self.refresh()

    def _subject(self) -> tuple[str | None, str | None]:
        """The one concept or the one link to talk about."""
        board = self._board
        if len(board.concepts) + len(board.links) == 1:
            return next(iter(board.concepts), None), next(iter(board.links), None)
        if not board.concepts and not board.links:
            return next((it for it in self._newest if it in board.map.concepts), None), None
        return None, None

    def refresh(self) -> None:
        (concept, link), said = self._subject(), self.heading.text() + self.sentence.text()
        self._accept, offer, help_text = None, "", ""
        if link:
            help_text, offer = self._show_link(link), self._suggest(link)
        elif concept:
            help_text, offer = self._show_concept(concept), self._suggest_label(concept)
        else:
            self._show("", "", _TIP)
        _offer(self.suggestion, offer and f"Did you mean “{offer[:40]}”?")
        _offer(self.help, help_text)
        self.dispute.setVisible(bool(link and self._session.can_dispute(link)))
        if said != self.heading.text() + self.sentence.text():
            announce(
                self,
                " ".join(
                    [
                        f"{self.heading.text()}.",
                        *(part.text() for part in (self.read_as, self.sentence, self.suggestion)),
                    ]
                ),
            )

    def _show(
        self, heading: str, sentence: str, detail: str = "", tone: str = "", read_as: str = ""
    ) -> None:
        restyle(self.heading, heading, tone if tone in ("right", "wrong", "pending") else "strong")
        self.sentence.setText(sentence)
        self.detail.setText(detail)
        self.detail.setToolTip("")
        self.read_as.setText(read_as and f"Read as: {read_as}")
        for widget in (self.heading, self.read_as, self.sentence, self.detail):
            widget.setVisible(bool(widget.text()))

    def _show_link(self, link: str) -> str:
        session, mark = self._session, self._board.mark(link)
        words, feedback = session.history.standing[link].words, session.feedback(link)
        if session.is_waiting(link):
            self._show(str(words), "Reading your words…")
            return ""
        if feedback is None:
            waiting = session.feedback_mode == "on_request"
            self._show(
                str(words), "Press Check when you are ready." if waiting else "It is recorded."
            )
            return ""
        given = session.history.link_hints.get(link, [])
        sentence = f"Hint {len(given)}: {given[-1].text}" if given else feedback.sentence
        detail = "" if feedback.verdict.is_right else nearness(feedback.distances)
        if words in session.history.disputed and not session.learner.judge(words).ruled:
            sentence, detail = _DISPUTED, ""
        heading = f"{mark.symbol} {mark.caption}: {words}"
        self._show(heading, sentence, detail, mark.tone, feedback.read_as)
        self.detail.setToolTip(describe(feedback.distances))
        if not hints.can_hint(feedback.verdict) or len(given) >= hints.LEVELS:
            return ""
        return "Show me why" if len(given) == hints.LEVELS - 1 else "Hint"

    def _show_concept(self, concept: str) -> str:
        name, belief = self._board.map.concepts[concept].label, self._board.belief(concept)
        if belief is not None:
            chance = f"{min(max(belief, 0.01), 0.99):.0%}"
            self._show(
                name, f"The tutor thinks it is {chance} likely that you understand this.", _TIP
            )
            return "Why?"
        hidden = self._session.feedback_mode == "withheld"
        self._show(
            name,
            "" if hidden else "The tutor hasn't matched this to a concept. You can keep it.",
            _TIP,
        )
        return ""

    def _suggest_label(self, concept: str) -> str:
        for offer in self._session.did_you_mean(self._board.map.concepts[concept].label):
            self._accept = partial(self._session.rename, concept, offer)
            return offer
        return ""

    def _suggest(self, key: str) -> str:
        link, verdict = self._board.map.links[key], self._session.verdict(key)
        if self._session.is_waiting(key) or (verdict and verdict.is_settled):
            return ""
        if offer := self._suggest_label(link.target) or self._suggest_label(link.source):
            return offer
        for offer in self._session.did_you_mean_relation(self._board.map.triple(link)):
            self._accept = partial(self._session.reword, key, offer)
            return offer
        return ""

    def _dispute(self) -> None:
        if link := self._subject()[1]:
            self._session.dispute(link)

    def _use_suggestion(self) -> None:
        if self._accept:
            self._accept()

    def _help(self) -> None:
        concept, link = self._subject()
        if link:
            asking.link_hint(self._session, link)
        elif concept and (belief := self._board.belief(concept)) is not None:
            name = self._board.map.concepts[concept].label
            number = self._session.learner.concept_of(name)
            assert number is not None
            lines = [
                f"{_ARROWS[it.direction]} {it.text}"
                for it in reasons(self._session.learner, number)
            ]
            if len(lines) > MOST_REASONS:
                lines[MOST_REASONS - 3 : -2] = [
                    f"… and {len(lines) - MOST_REASONS + 1} more links."
                ]
            tell(self, "\n".join([f"Why {belief:.0%} for “{name}”?", "", *lines]))


def _offer(widget: QPushButton, text: str) -> None:
    widget.setText(literal(text))
    widget.setVisible(bool(text))
