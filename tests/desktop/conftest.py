import pytest

from support.driver import Driver


@pytest.fixture
def open_app(qtbot, encoders):
    """Starts the app on the default library; it can be started again after `quit`."""
    drivers = []

    def start():
        drivers.append(Driver(qtbot))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.quit()
