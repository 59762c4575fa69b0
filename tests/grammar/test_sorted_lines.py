from grammar.sorted_lines import SortedLines


def test_every_key_is_found_across_pages_and_no_other():
    rows = {f"{word}{number}": str(number) for word in ("a", "a b ", "ñ") for number in range(900)}
    lines = SortedLines("".join(f"{key}\t{rows[key]}\n" for key in sorted(rows)).encode())
    assert {key: lines.get(key) for key in rows} == rows
    assert [lines.get(key) for key in ("", "a", "a900", "0", "z", "ü", "\ud800")] == [None] * 7
    assert SortedLines(b"").get("a") is None
