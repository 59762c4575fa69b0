from grammar.cache import cache_folder, cached


def test_it_is_built_again_only_when_a_source_changes_or_the_cache_is_damaged(tmp_path):
    source, builds = tmp_path / "source.txt", []

    def read():
        return cached("probe", [tmp_path], lambda: builds.append(1) or source.read_text(encoding="utf-8"))

    source.write_text("one", encoding="utf-8")
    assert (read(), read(), len(builds)) == ("one", "one", 1)
    source.write_text("three", encoding="utf-8")
    assert read() == "three"
    next(cache_folder().glob("*/probe.pickle")).write_bytes(b"damaged")
    assert (read(), len(builds)) == ("three", 3)
