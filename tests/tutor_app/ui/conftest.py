import pytest

from tests.tutor_app.ui.driver import Driver


@pytest.fixture
def user(qtbot, monkeypatch):
    driver = Driver(qtbot, monkeypatch)
    yield driver
    driver.close()
