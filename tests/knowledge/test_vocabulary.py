from knowledge.vocabulary import vocabulary


def test_every_fact_can_be_put_into_a_sentence():
    facts = vocabulary().facts.values()
    assert [
        fact.name for fact in facts if not ((fact.yes and fact.no) if fact.kind == "yes_no" else fact.noun)
    ] == []


def test_facts_and_topics_name_only_facts_that_exist():
    words = vocabulary()
    named = {name for topic in words.topics.values() for name in (*topic.facts, topic.subject)}
    named |= {
        name for fact in words.facts.values() for name in (*fact.belongs_to, fact.at_most, fact.not_before)
    }
    assert named - {None, "place"} <= words.facts.keys()
