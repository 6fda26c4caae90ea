from pathlib import Path

import pytest

from pincite import Library, Settings
from pincite.encoders.catalog import NEEDED_FOR
from pincite.locations import models_folder
from pincite.text.language import languages_of
from pincite.text.terms import terms, terms_in
from pincite_resources import SAMPLE
from support.pdfs import text_pdf

DOCS = Path(__file__).parents[1] / "calibration" / "other-languages" / "docs"
ENGLISH = "Descale the kettle with citric acid every 3 months, and rinse it twice before you use it again."
GERMAN = "Der Wasserkocher muss alle drei Monate mit Zitronensäure entkalkt und danach zweimal gespült werden."
QUOTES = Settings(use_model=False)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([ENGLISH, "12 | 14 | 15", "Haemoglobin Platelets Leukocytes Sodium Potassium Calcium"], ["english"] * 3),
        ([GERMAN, "12 | 14 | 15"], ["other"] * 2),
        (
            ["Het is de bedoeling dat de ketel elke drie maanden wordt ontkalkt, of vaker als het water hard is."],
            ["other"],
        ),
        (["Чайник нужно очищать от накипи раз в три месяца."], ["other"]),
        ([ENGLISH, GERMAN], ["english", "other"]),
        ([ENGLISH] * 30 + [GERMAN], ["english"] * 31),
    ],
)
def test_each_passage_has_its_language(texts, expected):
    assert languages_of(texts) == expected


def test_keywords_work_across_accents_endings_and_scripts():
    assert terms_in("other", "Kündigung") == terms_in("other", "KUNDIGUNG")
    assert set(terms_in("other", "Kündigung")[:-1]) < set(terms_in("other", "Kündigungsfristen"))
    assert terms("有給休暇は20日") == ["有給", "給休", "休暇", "暇は", "20", "日"]


def test_a_mixed_library_answers_in_each_language_and_english_does_not_drop(sample):
    dose = "What is the starting dose of velorastat?"
    alone = sample.ask(dose, settings=QUOTES)
    sample.add(DOCS)
    mixed = sample.ask(dose, settings=QUOTES)
    assert (mixed.text, mixed.confidence) == (alone.text, alone.confidence)
    for question, expected in {
        "Wie lange ist die Kündigungsfrist?": "drei Monate",
        "¿Cuánto dura la garantía?": "dos años",
        "休暇の申請はいつまでに出しますか？": "二週間前",
        "开始时每人抽几张牌？": "七张",
    }.items():
        answer = sample.ask(question, settings=QUOTES)
        assert expected in answer.sentences[0].text
        assert sample.pages.highlights(answer.evidence[0].content, answer.evidence[0].marks)[1]
    assert all(sample.ask(off).refused for off in ("Wie hoch ist der Eiffelturm?", "长江有多长？"))
    assert len(list((sample.home / "vectors").glob("*.lance"))) == 2


def test_the_english_encoders_never_get_the_german_half_of_a_manual(library, tmp_path, monkeypatch):
    read, (embed, rerank) = [], (library.encoders.embed, library.encoders.rerank)
    monkeypatch.setattr(
        library.encoders, "embed", lambda t, lang="english": (lang == "english" and read.extend(t), embed(t, lang))[1]
    )
    monkeypatch.setattr(
        library.encoders, "rerank", lambda pairs: (read.extend(text for _, text in pairs), rerank(pairs))[1]
    )
    library.add(text_pdf(tmp_path / "manual.pdf", ENGLISH, GERMAN))
    assert library.ask("How often should the kettle be descaled?", settings=QUOTES).evidence[0].page == 1
    assert library.ask("Wie oft muss der Wasserkocher entkalkt werden?", settings=QUOTES).evidence[0].page == 2
    assert any("citric" in text for text in read)
    assert not any("Zitronen" in text for text in read)


def test_without_consent_nothing_is_downloaded_and_keywords_answer(encoders, tmp_path, monkeypatch):
    (models := tmp_path / "models").mkdir()
    for encoder in NEEDED_FOR["english"]:
        (models / encoder.name).symlink_to(models_folder() / encoder.name)
    monkeypatch.setenv("PINCITE_MODELS", str(models))
    with Library(may_download=False) as library:
        assert library.add(DOCS / "mietvertrag.txt")[0].event == "paused"
        answer = library.ask("Wie lange ist die Kündigungsfrist?", settings=QUOTES)
    assert "drei Monate" in answer.text
    assert "by keyword only" in answer.notes[-1]
    assert len(list(models.iterdir())) == 2


def test_a_question_that_english_documents_cannot_be_asked_in_says_so(sample):
    assert "Ask in English" in sample.ask("开始剂量是多少？", documents=[SAMPLE.name]).notes[-1]
