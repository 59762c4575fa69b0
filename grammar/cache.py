"""Keeps what is slow to build from files in the user's cache folder, until one of those files changes."""

import os
import pickle
import stat
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

Built = TypeVar("Built")


@cache
def cache_folder() -> Path:
    if chosen := os.environ.get("GUIDE_CACHE"):
        return Path(chosen)
    from platformdirs import user_cache_path

    return user_cache_path("stormwater-guide", appauthor=False)


def cached(name: str, sources: Iterable[Path | str], build: Callable[[], Built]) -> Built:
    """What `build` returns, rebuilt only when a file in `sources` (files or flat folders) has changed."""
    stamp = (sys.version, [entry for source in sources for entry in _stamps(source)])
    installation = zlib.crc32(os.fsencode(sys.prefix + __file__))
    path = cache_folder() / f"{installation:08x}" / f"{name}.pickle"
    # A cache that is missing, damaged or from another version is only a reason to build again.
    with suppress(Exception), path.open("rb") as file:
        if pickle.load(file) == stamp:
            return cast(Built, pickle.load(file))
    built = build()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        # Each writer makes a file of its own, and one that is cut short does not load. So none is left over.
        path.unlink(missing_ok=True)
        with path.open("xb") as fresh:
            fresh.write(pickle.dumps(stamp) + pickle.dumps(built))
    return built


def _stamps(source: Path | str) -> list[tuple[str, int, int]]:
    try:
        files = [(os.fspath(source), os.stat(source))]  # noqa: PTH116 (a thousand places make Path's cost felt)
        if stat.S_ISDIR(files[0][1].st_mode):
            with os.scandir(source) as entries:
                files = sorted((entry.path, entry.stat()) for entry in entries if entry.is_file())
    except OSError:
        return []
    return [(path, status.st_mtime_ns, status.st_size) for path, status in files]
