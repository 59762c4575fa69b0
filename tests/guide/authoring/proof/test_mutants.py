"""The mutation run makes each kind of mutant, and can tell a caught one from a survivor."""

import pytest

from tests.bench.mutants import KINDS, mutants
from tests.bench.mutate import Trial


@pytest.fixture(scope="module")
def trial():
    return Trial("lake-mills")


def named(trial, words):
    [mutant] = [mutant for mutant in mutants(trial.pack) if words in str(mutant)]
    return mutant


def test_each_kind_is_made_and_changes_its_rules_in_a_copy(trial):
    made = list(mutants(trial.pack))
    assert {mutant.kind for mutant in made} == set(KINDS)
    for mutant in made:
        assert mutant.files and all(file != trial.pack.files[path] for path, file in mutant.files.items())


@pytest.mark.parametrize(
    "words", ["expires_on: 180 days -> 181 days", "stockpile_days > 7 -> stockpile_days >= 7"]
)
def test_a_wrong_rule_is_caught_by_a_case(trial, words):
    assert trial.catcher(named(trial, words)) == "cases"


def test_a_mutant_that_changes_nothing_survives(trial):
    mutant = named(trial, "180 days -> 181 days")
    assert (
        trial.catcher(mutant._replace(files={path: trial.pack.files[path] for path in mutant.files})) is None
    )
