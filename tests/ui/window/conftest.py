import pytest
from visiting import Visit, opener


@pytest.fixture
def visit(qtbot):
    """Opens the main window, on a scripted model or with `open_assistant`."""
    visits = []

    def start(model=None, open_assistant=None, **settings):
        visits.append(Visit(qtbot, open_assistant or opener(model, **settings)))
        return visits[-1].settle()

    yield start
    for each in visits:
        each.close()
