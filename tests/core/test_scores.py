import pytest

from pincite import Settings, UsageError, relevance_word
from pincite.answers import scores
from pincite.bands import band_of, two_decimals
from pincite.documents.model import Passage
from pincite.search.candidates import Candidate, fuse, similar_enough, similarity
from pincite.search.cut import cut, cutoff, gate
from pincite.store.answer import Sentence


@pytest.mark.parametrize(("distance", "expected"), [(0.3, 0.75), (0.1, 0.92), (0.6, 0.5), (1.1, 0.08), (1.5, 0)])
def test_similarity(distance, expected):
    assert two_decimals(similarity(distance)) == expected


def test_a_distant_vector_hit_is_dropped():
    assert similar_enough({1: 0.3, 2: 0.95, 3: 0.97, 4: 1.1}) == [1, 2]


def test_match():
    assert (scores.match(0.2), scores.match(1.3)) == (0.8, 0)


@pytest.mark.parametrize(("sources", "passages", "expected"), [(1, 1, 0.76), (3, 3, 0.88), (2, 3, 0.84), (5, 5, 0.95)])
def test_coverage(sources, passages, expected):
    assert two_decimals(scores.coverage(sources, passages)) == expected


def test_relevance_words():
    words = [relevance_word(value) for value in (0.8, 0.79, 0.5, 0.49, 0.3, 0.29)]
    assert words == ["excellent", "good", "good", "weak", "weak", "poor"]


@pytest.mark.parametrize(
    ("lowest", "highest", "name", "advice"),
    [
        (0.945, 0.95, "Excellent", "Trust the answer"),
        (0.845, 0.9449, "Very good", "Generally reliable"),
        (0.745, 0.8449, "Good", "Mostly accurate"),
        (0.645, 0.7449, "Fair", "Review carefully"),
        (0.495, 0.6449, "Low", "Verify with the source"),
        (0.0, 0.4949, "Very low", "Manual review needed"),
    ],
)
def test_bands_round_halves_up(lowest, highest, name, advice):
    assert {(band.name, band.advice) for band in map(band_of, (lowest, highest))} == {(name, advice)}


def test_a_doubt_caps_confidence_and_does_not_multiply_it():
    assert (scores.confidence(0.8), scores.confidence(0.99)) == (0.8, 0.95)
    assert (scores.confidence(0.99, doubtful=True), scores.confidence(0.6, doubtful=True)) == (0.74, 0.6)


def test_support_counts_claims_only():
    sentences = [Sentence("Here they are:"), Sentence("A.", (1,)), Sentence("B.", held_back=True)]
    assert scores.support(sentences) == 0.5


@pytest.mark.parametrize(("best", "expected"), [(0.08, 0.32), (0.25, 1.0), (0.001, 0.05)])
def test_cutoff(best, expected):
    assert cutoff(best, Settings()) == pytest.approx(expected)


def kept(relevances, pages=None, **settings):
    pages = pages or range(len(relevances))
    ranked = [
        Candidate(place, None, Passage(page, page, "", "", (), False), None, relevance=relevance)
        for place, (relevance, page) in enumerate(zip(relevances, pages, strict=True))
    ]
    cut(gate(ranked, Settings(**settings)), Settings(**settings))
    assert all(candidate.reason for candidate in ranked)
    return [candidate.relevance for candidate in ranked if candidate.kept]


def test_the_gate_passes_the_threshold_itself_and_nothing_below():
    assert kept([0.5, 0.49]) == [0.5]
    assert kept([0.49]) == []
    assert kept([0.49], threshold=0.4) == [0.49]


def test_the_cut_keeps_what_is_within_the_cutoff():
    assert kept([0.92, 0.7, 0.68, 0.67], min_sources=1) == [0.92, 0.7, 0.68]


def test_the_cut_keeps_five_sources_where_five_passed():
    assert kept([0.99, 0.7, 0.69, 0.68, 0.67, 0.66, 0.65], pages=[1, 1, 2, 3, 4, 5, 6]) == [
        0.99,
        0.7,
        0.69,
        0.68,
        0.67,
        0.66,
    ]


def test_the_cut_never_keeps_more_than_ten_sources():
    assert len(kept([0.9] * 14)) == 10
    assert len(kept([0.9] * 14, pages=[1, 1, *range(2, 14)])) == 11


def test_fusion_favours_agreement():
    assert fuse([[1, 2, 3], [4, 2, 5]])[0] == 2


@pytest.mark.parametrize("wrong", [{"threshold": 1.1}, {"threshold": float("nan")}, {"min_sources": 11}])
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(UsageError):
        Settings(**wrong)
