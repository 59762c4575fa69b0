import subprocess
import sys

import pytest

from knowledge.encodings import decoded
from knowledge.files import DATA

TEXT = "§ 4-1 The clerk’s fee – “as posted” – is $5.\nIt is due at the counter."


@pytest.mark.parametrize(
    "text", [TEXT, TEXT[:55], 'hours = "at the clerk’s window, 8–4"', "José Peña", "a,b"]
)
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_text_reads_as_it_was_saved(text, encoding):
    assert decoded(text.encode(encoding)) == text


@pytest.mark.parametrize("text", [TEXT, "§ 1", "Zoë", "the clerk’s"])
@pytest.mark.parametrize("stray", [b"\x96", b"\x92s", b"\xa7"])
def test_one_windows_byte_in_utf_8_is_refused_rather_than_garbling_the_rest(text, stray):
    with pytest.raises(UnicodeError, match="mixed or unclear"):
        decoded(text.encode() + b" a " + stray + b" b")


def test_the_decoder_stays_off_the_start_up_path(home):
    home.mkdir()
    (home / "office.toml").write_text('format = 1\nplace = "suamico"\nhours = "8–4"', encoding="utf-8")
    command = [sys.executable, "-X", "importtime", "-m", "guide", "ask", "can I pour paint in Suamico"]
    first, second = (subprocess.run(command, capture_output=True, check=True).stderr for _ in range(2))
    assert (b"charset_normalizer" in first, b"charset_normalizer" in second) == (True, False)


def test_valid_utf_8_with_few_accents_is_never_taken_for_windows_text():
    text = (DATA / "project_sheet.toml").read_text(encoding="utf-8")
    for end in range(len(text), 0, -500):
        assert decoded(f"{text[:end]}“a”".encode()) == f"{text[:end]}“a”"
