"""A floor under the shipped coefficients. They were fitted on these questions too, so it shows a break, not a rate."""

from statistics import fmean

from calibration.make_docs import HERE, make_docs
from pincite import Settings
from pincite.fitting.labels import QUESTIONS, Labelled, read_labels

EVERY = 3  # questions


def test_accuracy_on_the_short_documents_stays_above_its_floor(library, tmp_path):
    library.add(make_docs(tmp_path / "docs"))
    answers = {
        label: library.ask(label.question, documents=label.scope and [label.scope], settings=Settings(use_model=False))
        for label in read_labels(HERE / QUESTIONS, Labelled)[::EVERY]
    }
    answerable, near, off = ([one for one in answers if one.kind == kind] for kind in ("answerable", "near", "off"))
    right = [label for label in answerable if label.is_shown_by(answers[label])]
    trusted = {label for label, answer in answers.items() if (answer.confidence or 0) >= 0.75}

    assert len(right) / len(answerable) >= 0.8
    assert fmean(label in trusted for label in right) >= 0.6
    assert len(trusted.difference(right)) / len(answers) <= 0.05
    assert fmean(answers[label].refused for label in near) >= 0.5
    assert all(answers[label].refused for label in off)
