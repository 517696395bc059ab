"""Keeps every test away from the user's data, and supplies the real test models."""

import os
from threading import Event

import pytest
from hypothesis import HealthCheck, settings

from longthread.inference.catalogue import DEFAULT_EMBEDDER, STARTER
from longthread.inference.download import fetch_embedder, fetch_model

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("repeatable")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The data folder of this test. It does not exist yet."""
    folder = tmp_path_factory.mktemp("home") / "data"
    monkeypatch.setenv("LONGTHREAD_HOME", str(folder))
    return folder


@pytest.fixture(scope="session")
def starter_path():
    return fetch_model(STARTER.name, lambda done, total: None, Event())


@pytest.fixture(scope="session")
def embedder_path():
    return fetch_embedder(DEFAULT_EMBEDDER, lambda done, total: None, Event())
