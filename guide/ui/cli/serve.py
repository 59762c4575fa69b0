"""`guide serve`"""

import errno
import os
import socket
from contextlib import suppress
from datetime import date
from importlib.util import find_spec

import click
from click.core import ParameterSource

from guide.errors import Refusal
from guide.ui.cli.common import say, today_option

_WEB_EXTRA = ("jinja2", "starlette", "uvicorn")


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@today_option
@click.pass_context
def serve(context: click.Context, host: str, port: int, today: date) -> None:
    """Serve the guide as web pages and a JSON API. Nothing is stored, and no request is logged."""
    if not all(map(find_spec, _WEB_EXTRA)):
        raise Refusal(
            "The web pages need the `web` extra. In the folder that holds this project's pyproject.toml, "
            'run: python -m pip install ".[web]"'
        )
    import uvicorn

    from guide.ui.web.app import create_app

    fixed = context.get_parameter_source("today") is not ParameterSource.DEFAULT
    app = create_app(today if fixed else None)
    config = uvicorn.Config(app, access_log=False, log_level="warning", server_header=False, ws="none")
    with listen(host, port) as listener, suppress(KeyboardInterrupt):
        shown = f"[{host}]" if ":" in host else host
        say(f"The guide is at http://{shown}:{listener.getsockname()[1]}/ (Ctrl+C stops it).", err=True)
        uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    if not host.strip():
        raise Refusal("--host needs an address, such as 127.0.0.1.")
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family)
    except (socket.gaierror, UnicodeError):
        raise Refusal(f"Cannot listen on {host!r}: it is not an address, such as 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {port} is in use. Stop what uses it, or give another --port.") from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None
    # Without this, a page's body waits for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
