from dataclasses import replace

from pincite import Answer, Evidence, Sentence
from pincite.store.numbering import cited_first

EVIDENCE = tuple(Evidence(n, "a.pdf", "Documents", n, n, "", "", "", 1 - n / 10, None, "", ()) for n in range(1, 8))
SENTENCES = (Sentence("A.", (4,)), Sentence("B.", (2,), held_back=True), Sentence("C.", (1, 4, 7)))
ANSWER = Answer("?", "model", SENTENCES, EVIDENCE)


def test_markers_run_without_a_gap_and_point_at_the_same_pages():
    answer = cited_first(ANSWER)
    assert [sentence.cites for sentence in answer.sentences] == [(1,), (4,), (1, 2, 3)]
    assert [(entry.n, entry.page) for entry in answer.evidence[:4]] == [(1, 4), (2, 1), (3, 7), (4, 2)]
    assert cited_first(answer) == answer


def test_a_draft_keeps_its_numbers_as_it_grows():
    assert cited_first(ANSWER).text.startswith(cited_first(replace(ANSWER, sentences=SENTENCES[:1])).text)


def test_json_lists_the_most_relevant_first():
    listed = cited_first(ANSWER).as_json()["evidence"]
    assert [(entry["page"], entry["n"]) for entry in listed[:4]] == [(1, 2), (2, 4), (3, 5), (4, 1)]
