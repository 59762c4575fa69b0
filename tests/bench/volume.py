"""How batch scales, and how many web pages a second are served."""

import csv
import http.client
import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from statistics import fmean

from grammar.values import written
from tests.bench.answering import as_facts, projects
from tests.bench.timing import Row, Usage, in_turns, process, seconds

REQUESTS = 500
EMPTY_ROUTE = """
import sys, uvicorn
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route
async def empty(request):
    return PlainTextResponse("")
uvicorn.run(Starlette(routes=[Route("/", empty)]), port=int(sys.argv[-1]), log_level="error")
"""


def write_cases(path, count):
    rows = (
        {name: written(value) for name, value in as_facts(project).items()} for project in projects(count)
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        if path.suffix == ".jsonl":
            file.writelines(json.dumps({"facts": row}) + "\n" for row in rows)
        else:
            table = csv.DictWriter(file, list(next(projects(1))))
            table.writeheader()
            table.writerows(rows)
    return path


def batch(scratch):
    command = ("-m", "guide", "batch", "--place", "elm-grove", "--topic", "permit")
    table, lines = (write_cases(scratch / f"same.{suffix}", 10_000) for suffix in ("csv", "jsonl"))
    times = in_turns(
        lambda: process(*command, table).seconds, lambda: process(*command, lines).seconds, rounds=5
    )
    yield Row("10,000 cases as CSV, against the same as JSON Lines", *times, "s", at_most=1.4)
    for suffix in ("csv", "jsonl"):
        small, large = (write_cases(scratch / f"{count}.{suffix}", count) for count in (10_000, 100_000))
        # Ten small runs go on beside the large one, so that the machine's drift slows both alike.
        with ThreadPoolExecutor() as beside:
            running = beside.submit(process, *command, large, weighed=True)
            few = [process(*command, small, weighed=True) for _ in range(10)]
        many = running.result()
        mean = Usage(*map(fmean, zip(*few, strict=True)))
        yield Row(f"100,000 {suffix} rows, against 10,000", many.seconds, mean.seconds, "s", at_most=11)
        yield Row(f"their peak memory, {suffix}", many.megabytes, mean.megabytes, "MB", at_most=1.2)


@contextmanager
def serving(*arguments):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    with subprocess.Popen([sys.executable, *arguments, str(port)], stderr=subprocess.DEVNULL) as server:
        try:
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=10)
            for _ in range(100):
                with suppress(ConnectionRefusedError):
                    connection.connect()
                    break
                time.sleep(0.1)
            yield connection
        finally:
            server.terminate()


def web(scratch):
    def fetch(connection, address):
        def once():
            connection.request("GET", address)
            response = connection.getresponse()
            response.read()
            assert response.status == 200

        return lambda: REQUESTS / seconds(lambda: [once() for _ in range(REQUESTS)])

    with ExitStack() as servers:
        ours = servers.enter_context(serving("-m", "guide", "serve", "--port"))
        empty = servers.enter_context(serving("-c", EMPTY_ROUTE))
        verdict = "/?place=dobbs-ferry&topic=discharge&substance=paint_or_solvent"
        rates = in_turns(fetch(ours, verdict), fetch(empty, "/"), rounds=3)
    yield Row("a verdict page over one connection, against an empty Starlette route", *rates, "a second")
