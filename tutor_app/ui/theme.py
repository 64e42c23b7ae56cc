"""Light and dark colours, and the style sheet made from them."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Colours:
    window: str
    surface: str
    canvas: str
    border: str
    text: str
    muted: str
    accent: str
    on_accent: str
    tint: str
    right: str
    wrong: str
    pending: str


LIGHT = Colours(
    *("#f1f3f7", "#ffffff", "#fafbfd", "#cfd5e0", "#1d2433", "#5b6577"),
    *("#2a5bd7", "#ffffff", "#e3ebfd", "#177245", "#c0362c", "#946200"),
)
DARK = Colours(
    *("#1b1f27", "#272c37", "#14171d", "#434b5c", "#e8ebf1", "#a3acbd"),
    *("#82a8ff", "#10141c", "#2c3a5a", "#5fd09a", "#ff8d83", "#e9bb54"),
)

_SHEET = """
QPushButton {{ background: {surface}; border: 1px solid {border}; border-radius: 6px;
    padding: 6px 14px; }}
QPushButton:hover, QPushButton:checked {{ background: {tint}; }}
QPushButton:focus {{ border: 2px solid {accent}; padding: 5px 13px; }}
QPushButton:disabled {{ color: {muted}; background: transparent; }}
QPushButton[primary="true"]:enabled {{ background: {accent}; color: {on_accent};
    border-color: {accent}; font-weight: 600; }}
QPushButton[primary="true"]:focus {{ border-color: {text}; }}
QLineEdit {{ background: {surface}; border: 1px solid {border}; border-radius: 6px; padding: 5px; }}
QLineEdit:focus {{ border-color: {accent}; }}
QAbstractItemView QLineEdit {{ border-radius: 0; padding: 0; }}
QToolBar {{ border: none; border-bottom: 1px solid {border}; spacing: 2px; padding: 4px; }}
QToolBar QToolButton {{ padding: 5px 8px; border-radius: 6px; }}
QToolBar QToolButton:hover, QToolBar QToolButton:checked {{ background: {tint}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {border}; }}
QTabBar::tab {{ padding: 8px 12px; border-bottom: 3px solid transparent; color: {muted}; }}
QTabBar::tab:selected {{ border-bottom-color: {accent}; color: {text}; }}
QTabBar::tab:focus {{ background: {tint}; }}
QHeaderView::section {{ background: {window}; color: {muted}; border: none; padding: 5px;
    border-bottom: 1px solid {border}; }}
QTableView, QListView, QTreeView, QTextEdit, QPlainTextEdit {{ border: 1px solid {border}; }}
QCheckBox::indicator:unchecked, QListView::indicator:unchecked, QRadioButton::indicator:unchecked {{
    width: 12px; height: 12px; border: 1px solid {muted}; background: {surface}; }}
QRadioButton::indicator:unchecked {{ border-radius: 7px; }}
QRadioButton::indicator:checked {{ width: 6px; height: 6px; border: 4px solid {accent};
    border-radius: 7px; background: {surface}; }}
QRadioButton::indicator:focus:unchecked {{ border-color: {accent}; background: {tint}; }}
#navigation {{ background: {window}; border: none; border-right: 1px solid {border}; }}
#navigation::item {{ padding-left: 10px; }}
#navigation::item:selected {{ background: {tint}; color: {text}; }}
QProgressBar {{ background: {border}; border: none; border-radius: 4px; max-height: 8px; }}
QProgressBar::chunk {{ background: {accent}; border-radius: 4px; }}
QFrame[card="true"] {{ background: {surface}; border: 1px solid {border}; border-radius: 10px; }}
QLabel[role="title"] {{ font-size: 22pt; font-weight: 600; }}
QLabel[role="heading"] {{ font-size: 12pt; font-weight: 600; }}
QLabel[role="lead"] {{ font-size: 12pt; }}
QLabel[role="strong"] {{ font-weight: 600; }}
QLabel[role="muted"] {{ color: {muted}; }}
QLabel[role="right"] {{ color: {right}; font-weight: 600; }}
QLabel[role="wrong"] {{ color: {wrong}; font-weight: 600; }}
QLabel[role="pending"] {{ color: {pending}; font-weight: 600; }}
"""
_current = [LIGHT]


def colours() -> Colours:
    return _current[0]


def apply_theme(app: QApplication, choice: str = "system") -> None:
    """`choice` is light, dark or system. Widgets that paint themselves get a PaletteChange."""
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    is_dark = choice == "dark" or (choice != "light" and system_is_dark)
    it = _current[0] = DARK if is_dark else LIGHT
    role, palette = QPalette.ColorRole, QPalette(QColor(it.surface), QColor(it.window))
    for colour, roles in (
        (it.text, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)),
        (it.text, (role.HighlightedText,)),
        (it.surface, (role.Base, role.ToolTipBase)),
        (it.canvas, (role.AlternateBase,)),
        (it.muted, (role.PlaceholderText,)),
        (it.tint, (role.Highlight,)),
        (it.accent, (role.Link, role.Accent)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    faded = QColor(it.muted)
    faded.setAlpha(150)
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    app.setPalette(palette)
    app.setStyleSheet(_SHEET.format(**vars(it)))
