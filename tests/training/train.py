"""Rebuilds the router's weights: `python -m tests.training.train`. The same cases give the same files."""

from collections import Counter, defaultdict

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from guide.language.routing import route
from knowledge.router import BIAS, FOLDER, model
from tests.training.examples import (
    from_later_turns,
    from_marks,
    from_openings,
    from_replies,
    from_stories,
    from_terms,
)

# For each model: how closely it may fit, and the least weight that is worth keeping.
SETTINGS = {
    "asks": (12, 0.35),
    "topic": (0.5, 0.3),
    "subject": (30, 0.6),
    "scope": (30, 0.5),
    "danger": (15, 0.3),
    "emergency": (30, 0.4),
    "notice": (15, 0.3),
    "role": (20, 0.7),
}
MARGIN_TO_ODDS = 4.3
"""Widest margins tell topics apart better. This scale turned them into the best chances on held-out marks."""


def fitted(examples, strength, least):
    """The labels, and each feature's weights by label."""
    vectors = [one.vector.summed() for one in examples]
    seen = Counter(feature for vector in vectors for feature in vector)
    table = DictVectorizer()
    matrix = table.fit_transform({key: one[key] for key in one if seen[key] > 1} for one in vectors)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")
    if examples[0].model == "topic":
        learner, scale = LinearSVC(C=strength, random_state=0), MARGIN_TO_ODDS
    else:
        learner, scale = LogisticRegression(C=strength, max_iter=300), 1
    fit = learner.fit(matrix, [one.label for one in examples])
    # With two labels there is one row of weights, which is the second's.
    labels = fit.classes_[-len(fit.coef_) :]
    rows = {BIAS: dict(zip(labels, scale * fit.intercept_, strict=True))}
    for feature, weights in zip(table.feature_names_, scale * fit.coef_.T, strict=True):
        rows[feature] = {labels[at]: weights[at] for at in (abs(weights) >= least).nonzero()[0]}
    return list(fit.classes_), rows


def write(name, examples):
    """The choices of one fact compete only with each other, so each fact is fitted by itself."""
    groups = defaultdict(list)
    for one in examples:
        if one.model == name:
            groups[one.label.rpartition("=")[0]].append(one)
    labels, rows = [], defaultdict(dict)
    for group in (groups[key] for key in sorted(groups) if len({one.label for one in groups[key]}) > 1):
        own_labels, own_rows = fitted(group, *SETTINGS[name])
        labels += own_labels
        for feature, weights in own_rows.items():
            rows[feature] |= weights
    cells = {
        feature: " ".join(f"{labels.index(label)}:{one:.1f}" for label, one in rows[feature].items())
        for feature in sorted(rows)
    }
    lines = [" ".join(labels), *(f"{feature}\t{text}" for feature, text in cells.items() if text)]
    (FOLDER / f"{name}.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    model.cache_clear()


def chances(story, index):
    routed = route(story, index)
    return {topic: routed.asks * chance for topic, chance in routed.chances.items()}


def main():
    examples = [*from_marks(), *from_openings(), *from_later_turns(), *from_replies(), *from_terms()]
    for name in ("asks", "topic"):
        write(name, examples)
    examples += from_stories(chances)
    for name in SETTINGS:
        write(name, examples)
    print(", ".join(f"{name} {count:,}" for name, count in Counter(one.model for one in examples).items()))


if __name__ == "__main__":
    main()
