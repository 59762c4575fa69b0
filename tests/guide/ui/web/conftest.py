import threading
from contextlib import contextmanager
from datetime import date

import httpx
import pytest
import uvicorn

from guide.ui.cli.serve import listen
from guide.ui.web.app import create_app


@contextmanager
def _serving(app):
    with listen("127.0.0.1", 0) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def serving():
    return _serving


@pytest.fixture(scope="session")
def site():
    """The address of a real server on loopback."""
    with _serving(create_app(date(2027, 3, 10))) as address:
        yield address


@pytest.fixture(scope="session")
def client(site):
    with httpx.Client(base_url=site, trust_env=False, follow_redirects=True, timeout=60) as client:
        yield client
