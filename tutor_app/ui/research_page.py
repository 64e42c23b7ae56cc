"""The Research view as a page, once its libraries are there."""

from collections.abc import Callable
from pathlib import Path

from inference.progress import Progress
from tutor_app.extras import has_research, require_research
from tutor_app.ui.page import Page
from tutor_app.ui.widgets import column


def research_page(
    show: Callable[[Page], object], progress: Progress, log: Path | None = None
) -> Callable[[], None]:
    """Load the view, and return the step that shows it, which is for the window's thread."""
    progress(0, "" if has_research() else "Installing them. This happens once, and takes a while.")
    require_research()
    from tutor_app.ui.research.view import ResearchView

    def finish() -> None:
        page = Page("Research")
        view = ResearchView(page)
        view.closed.connect(page.closed)
        page.setLayout(column(view))
        show(page)
        if log:
            view.open_path(log)

    return finish
