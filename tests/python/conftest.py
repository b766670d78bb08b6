"""A run tests one array library, which --library names. A test that is marked `only` runs with those that it names."""
import pytest
from libraries import LIBRARIES


def pytest_addoption(parser):
    parser.addoption("--library", choices=LIBRARIES, default="numpy")


def pytest_configure(config):
    config.addinivalue_line("markers", "only(*libraries)")


def pytest_collection_modifyitems(config, items):
    name = config.getoption("library")
    items[:] = [item for item in items if all(name in marker.args for marker in item.iter_markers("only"))]


@pytest.fixture(scope="session")
def lib(request):
    return LIBRARIES[request.config.getoption("library")]()
