from hypothesis import given
from hypothesis import strategies as st

from grammar.expressions import truth
from grammar.rule_language import parse_condition
from grammar.values import quantity
from guide.rules.space import Space

TESTS = [
    *(
        f"site_area {sign} {size}"
        for sign in ("<", "<=", "=", ">=", ">")
        for size in ("1 acre", "43561 sq ft", "5 acres")
    ),
    *(
        "offense_number > 1",
        "offense_number < 2",
        "offense_number >= 3",
        "piped",
        "washer is business",
        "washer not in (resident)",
    ),
]
CONDITIONS = st.recursive(
    st.sampled_from(TESTS),
    lambda inner: st.builds("({} {} {})".format, inner, st.sampled_from(["and", "or", "and not"]), inner),
    max_leaves=6,
).map(parse_condition)
FACTS = st.fixed_dictionaries(
    {
        "site_area": st.sampled_from([0, 43559, 43560, "43560.5", 43561, 217800, 217801]).map(
            lambda n: quantity(n, "sq ft")
        ),
        "offense_number": st.integers(1, 4).map(quantity),
        "piped": st.sampled_from(["yes", "no"]),
        "washer": st.sampled_from(["resident", "fundraiser", "business"]),
    }
)


@given(CONDITIONS, FACTS, st.sets(st.sampled_from(["site_area", "offense_number", "piped", "washer"])))
def test_compiled_conditions_agree_with_a_plain_three_valued_reading(condition, facts, unknown):
    space = Space([condition])
    known = {name: value for name, value in facts.items() if name not in unknown}
    worlds = space.possible
    for name in space.cells.keys() & known.keys():
        worlds &= space.where(name, [space.cells[name].locate(known[name])])
    holding = space.holding(condition) & worlds
    compiled = {worlds: True, 0: False}.get(holding)
    assert truth(condition, known) in (compiled, None)
    assert unknown or compiled is not None


def test_an_area_never_exceeds_the_one_that_bounds_it():
    impossible = parse_condition("new_impervious_area > 1 acre and site_area <= 1 acre")
    just_possible = parse_condition("new_impervious_area >= 1 acre and site_area <= 1 acre")
    space = Space([impossible, just_possible])
    assert not space.holding(impossible) & space.possible
    assert set(space.example(space.holding(just_possible) & space.possible).values()) == {quantity(1, "acre")}
