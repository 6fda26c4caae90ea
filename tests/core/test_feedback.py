import pytest

from pincite import Answer, Library, Scores, UsageError
from pincite_resources import SAMPLE


@pytest.fixture
def library():
    with Library() as opened:
        yield opened


def stored(library, confidence):
    answer = Answer("Why?", "refusal" if confidence is None else "quotes", scores=Scores(confidence=confidence))
    return library.history.save(answer, None).id


def test_without_ratings_there_is_no_satisfaction(library):
    stored(library, 0.9)
    statistics = library.feedback.statistics()
    assert (statistics.questions, statistics.satisfaction, statistics.average_confidence) == (1, None, None)


def test_satisfaction_is_liked_over_rated(library):
    for place in range(50):
        library.feedback.rate(stored(library, 0.8), "like" if place < 38 else "dislike" if place < 45 else None)
    statistics = library.feedback.statistics()
    assert (statistics.satisfaction, statistics.positive_reactions, statistics.by_band["Good"]) == (0.84, 38, 50)
    assert len(statistics.satisfaction_over_time) == 45


def test_average_confidence_is_over_feedback_entries(library):
    library.feedback.rate(stored(library, 0.88), "like")
    library.feedback.rate(stored(library, 0.92), "dislike")
    library.feedback.record(stored(library, 0.81), "copy")
    library.feedback.record(stored(library, 0.85), "view")
    library.feedback.rate(stored(library, None), "like")
    withdrawn = stored(library, 0.1)
    library.feedback.rate(withdrawn, "like")
    library.feedback.rate(withdrawn, None)
    statistics = library.feedback.statistics()
    assert (statistics.average_confidence, statistics.questions, statistics.refusals) == (0.87, 6, 1)


def test_an_answer_has_one_rating_and_counts_each_use_once(library):
    answer = stored(library, 0.9)
    for rating in ("like", "like", "dislike"):
        library.feedback.rate(answer, rating)
    for use in ("copy", "copy", "view", "view"):
        library.feedback.record(answer, use)
    assert library.feedback.statistics().reactions == {"like": 0, "dislike": 1, "copy": 1, "view": 1}


def test_wrong_feedback_is_refused_and_changes_nothing(library):
    answer = stored(library, 0.9)
    library.feedback.rate(answer, "like")
    for wrong in ((answer, "love"), (99, "like")):
        with pytest.raises(UsageError):
            library.feedback.rate(*wrong)
    assert library.feedback.statistics().positive_reactions == 1


def test_a_correction_returns_as_the_users_note_for_that_question_only(sample):
    first = sample.ask("What is the starting dose of velorastat?")
    sample.feedback.rate(first.id, "dislike", "Wrong", "It is 20 mg since amendment 3.")
    again = sample.ask("what's the starting dose of Velorastat")
    assert again.own_notes == (f"Your own note about {SAMPLE.name}: It is 20 mg since amendment 3.",)
    assert "since amendment 3" not in again.text
    assert again.own_notes[0] in again.with_citations()
    assert sample.ask("What is the half-life of velorastat?").own_notes == ()
    assert sample.feedback.corrections(first.question, ["other.pdf"]) == []
    sample.feedback.rate(first.id, None)
    assert sample.ask(first.question).own_notes == ()


def rate_many(library, count, rating, probability=0.9, question="Question {}", reason=""):
    for number in range(count):
        answer = Answer(
            question.format(number), "quotes", scores=Scores(probability=probability, confidence=probability)
        )
        library.feedback.rate(library.history.save(answer, None).id, rating, reason)
    return library.feedback.statistics().shown_for_80


def test_five_clicks_cannot_wreck_the_scale_and_many_are_bounded(library):
    assert 0.75 <= rate_many(library, 5, "dislike") < 0.8
    assert 0.45 < rate_many(library, 200, "dislike") < 0.55
    library.feedback.reset_scale()
    assert library.feedback.statistics().shown_for_80 == 0.8
    assert library.feedback.statistics().reactions["dislike"] == 205
    assert rate_many(library, 200, "like", probability=0.3) == 0.87


def test_one_question_rated_again_and_again_counts_once(library):
    assert rate_many(library, 30, "dislike", question="The same") == 0.79
    assert rate_many(library, 30, "dislike", reason="Hard to read") == 0.79


def test_the_nudge_reaches_new_answers_and_is_explained(sample):
    before = sample.ask("How many sites are there?")
    rate_many(sample, 40, "dislike")
    after = sample.ask(before.question)
    assert after.confidence < before.confidence
    assert "Your ratings" in after.reasons[-1]


def test_questions_that_went_badly_are_listed(library):
    good, low, refused, disliked = (stored(library, confidence) for confidence in (0.9, 0.6, None, 0.9))
    library.feedback.rate(good, "like")
    library.feedback.rate(disliked, "dislike", "Incomplete")
    statistics = library.feedback.statistics()
    listed = [(entry.answer_id, entry.why) for entry in statistics.to_review]
    assert listed == [(disliked, "Disliked: Incomplete"), (refused, "Refused"), (low, "Low confidence")]
    assert statistics.liked_by_band == {"Very good": (0.9, 0.5)}
