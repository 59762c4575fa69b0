import pytest

from guide.answers.search import find, provisions
from guide.law.library import open_law, places
from guide.present.card import marked_heading, marked_label, short_label

pytestmark = pytest.mark.usefixtures("reads_only")


def refs(place, words):
    return [one.ref for one in find(open_law(place), words).provisions]


@pytest.mark.parametrize(
    "words", ["water bill too high", "parking on the street overnight", "liquor permit", "property taxes"]
)
def test_one_common_word_is_no_hit(words):
    assert refs("dobbs-ferry", words) == []


@pytest.mark.parametrize(
    ("words", "ref"),
    [("swimming pool", "220-5B(1)"), ("car wash", "220-5B(1)"), ("appeal deadline", "220-16")],
)
def test_everyday_words_find_their_provision_first(words, ref):
    assert refs("dobbs-ferry", words)[0] == ref


@pytest.mark.parametrize(
    "words", ["220-99", "§ 220-5Z", "what does 220-99 say about permits", "565-9A", "220"]
)
def test_a_number_that_we_lack_gives_nothing_and_says_so(words):
    found = find(open_law("dobbs-ferry"), words)
    assert (found.provisions, found.lacking) == ((), True)


def test_a_number_gives_what_is_beneath_it_and_not_its_neighbors():
    assert {ref[:6] for ref in refs("dobbs-ferry", "section 220-5 B")} == {"220-5B"}
    assert not any(ref.startswith("565-5.1") for ref in refs("lake-mills", "565-5"))
    assert not find(open_law("lake-mills"), "1.5 acres").lacking


@pytest.mark.parametrize("place", places())
def test_a_citation_is_found_in_each_form_that_the_guide_prints(place):
    law = open_law(place)
    every = provisions(law)
    for one in [*every[:: len(every) // 12], *map(law.citations.cite, list(law.pack.layers.sources)[::9])]:
        forms = (f"{one.label}: {one.title}", f"[{short_label(one)}]", marked_label(one), marked_heading(one))
        for printed in (one.id, *forms):
            assert one in find(law, printed).provisions, printed
