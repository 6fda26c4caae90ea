import pytest

from pincite import Answer, Library, Scores, UsageError


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


def stored(library, confidence):
    answer = Answer("Why?", "refusal" if confidence is None else "quotes", scores=Scores(confidence=confidence))
    return library._history.save(answer, None).id


def test_without_ratings_there_is_no_satisfaction(library):
    stored(library, 0.9)
    statistics = library.statistics()
    assert (statistics.questions, statistics.satisfaction, statistics.average_confidence) == (1, None, None)


def test_satisfaction_is_liked_over_rated(library):
    for place in range(50):
        library.rate(stored(library, 0.8), "like" if place < 38 else "dislike" if place < 45 else None)
    statistics = library.statistics()
    assert (statistics.satisfaction, statistics.positive_reactions, statistics.by_band["Good"]) == (0.84, 38, 50)
    assert len(statistics.satisfaction_over_time) == 45


def test_average_confidence_is_over_feedback_entries(library):
    library.rate(stored(library, 0.88), "like")
    library.rate(stored(library, 0.92), "dislike")
    library.record(stored(library, 0.81), "copy")
    library.record(stored(library, 0.85), "view")
    library.rate(stored(library, None), "like")
    withdrawn = stored(library, 0.1)
    library.rate(withdrawn, "like")
    library.rate(withdrawn, None)
    statistics = library.statistics()
    assert (statistics.average_confidence, statistics.questions, statistics.refusals) == (0.87, 6, 1)


def test_an_answer_has_one_rating_and_counts_each_use_once(library):
    answer = stored(library, 0.9)
    for rating in ("like", "like", "dislike"):
        library.rate(answer, rating)
    for use in ("copy", "copy", "view", "view"):
        library.record(answer, use)
    assert library.statistics().reactions == {"like": 0, "dislike": 1, "copy": 1, "view": 1}


def test_wrong_feedback_is_refused_and_changes_nothing(library):
    answer = stored(library, 0.9)
    library.rate(answer, "like")
    for wrong in ((answer, "love"), (99, "like")):
        with pytest.raises(UsageError):
            library.rate(*wrong)
    assert library.statistics().positive_reactions == 1
