import pytest

from tests.desktop.driver import Driver


@pytest.fixture
def open_window():
    drivers = []

    def open_one(*arguments, **options):
        drivers.append(Driver(*arguments, **options))
        return drivers[-1]

    yield open_one
    for driver in drivers:
        driver.close()
