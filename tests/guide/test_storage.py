import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from guide.errors import Refusal
from guide.storage import atomically, write_atomically, write_under_a_new_name


def test_what_a_killed_write_leaves_is_swept_once_it_is_old(tmp_path):
    script = (
        "import os, sys, pathlib; from guide.storage import write_atomically;"
        "os.fsync = lambda file: os._exit(9); write_atomically(pathlib.Path(sys.argv[1]), b'{')"
    )
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "killed"]).returncode == 9
    (left,) = tmp_path.iterdir()
    write_atomically(tmp_path / "next", b"")
    assert left.exists(), "it might be another clerk's, in progress"
    os.utime(left, (0, 0))
    write_atomically(tmp_path / "next", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["next"]


def test_writers_who_want_one_name_each_get_their_own(tmp_path):
    contents = [b"%d" % number for number in range(40)]
    with ThreadPoolExecutor(8) as pool:
        paths = pool.map(lambda content: write_under_a_new_name(tmp_path, "case", ".json", content), contents)
        assert [path.read_bytes() for path in list(paths)] == contents


def test_an_error_with_no_system_message_still_has_its_cause(tmp_path):
    with pytest.raises(Refusal, match="no room"), atomically(tmp_path / "out"):
        raise shutil.Error("no room")
    assert list(tmp_path.iterdir()) == []
