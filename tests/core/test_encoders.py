import json
import shutil
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from pincite import Library, PinciteError
from pincite.encoders import install, runtime
from pincite.encoders.catalog import EMBEDDER, ENTAILMENT, NEEDED_FOR, READER, RERANKER
from pincite.encoders.encoders import Encoders
from pincite.encoders.sources import download
from pincite.locations import models_folder
from pincite.progress import ignore

REFERENCE = json.loads(Path(__file__).with_name("encoder_reference.json").read_text())
TEXTS = [case["text"] for case in REFERENCE["embedder"]]
VECTORS = np.array([case["vector"] for case in REFERENCE["embedder"]])


def cosines(vectors):
    return (np.array(vectors) * VECTORS).sum(axis=1)


def test_the_int8_embedder_agrees_with_pytorch(encoders):
    agreement = cosines(encoders.embed(TEXTS))
    assert agreement.min() > 0.975
    assert agreement.mean() > 0.988


def test_the_int8_reranker_agrees_with_pytorch(encoders):
    for case in REFERENCE["reranker"]:
        assert encoders.rerank([(case["question"], case["text"])]) == pytest.approx([case["logit"]], abs=0.4)


def test_the_reader_marks_its_span_by_characters_and_knows_when_there_is_none(encoders):
    text = "Café Müller — “Zürich” 東京.\nThe rent is €1,200 a month.\nTenants must be aged 18 to 75\xa0years."
    age, rent, pets = encoders.read(
        [(q, text) for q in ("How old must tenants be?", "What is the rent?", "Who cooks?")]
    )
    assert text[age.start : age.end] == "18 to 75\xa0years"
    assert text[rent.start : rent.end].startswith("€1,200")
    assert age.score > age.no_answer
    assert pets.score < pets.no_answer


@pytest.mark.parametrize("text", ["", " ", "東" * 900, "</s> <s> [SEP]"])
def test_any_text_can_be_read_and_judged(encoders, text):
    (reading,) = encoders.read([("What is it?", text)])
    assert 0 <= reading.start <= reading.end <= len(text)
    assert sum(encoders.entail([(text, "It rains.")])[0]) == pytest.approx(1, abs=1e-5)


def test_entailment_tells_its_three_cases_apart(encoders):
    premise = "The tenant shall give sixty days' written notice before leaving."
    statements = ("The tenant must give notice.", "The tenant need not give notice.", "The flat has a garden.")
    follows, opposite, unrelated = encoders.entail([(premise, statement) for statement in statements])
    assert min(follows.entailed, opposite.contradicted, unrelated.neutral) > 0.9


def test_a_vector_does_not_depend_on_its_neighbours(encoders):
    assert np.array_equal(encoders.embed(TEXTS)[1], encoders.embed(TEXTS[1:2])[0])


def test_a_padded_batch_is_impossible(encoders):
    with pytest.raises(Exception, match="invalid dimensions"):
        list(runtime.Embedder(EMBEDDER, models_folder() / EMBEDDER.name)._model.embed(TEXTS[:2]))


def test_installing_reports_progress_and_keeps_no_weights(tmp_path):
    progress = []
    install.install(EMBEDDER, None, tmp_path / "embedder", progress.append)
    assert cosines(list(map(runtime.Embedder(EMBEDDER, tmp_path / "embedder"), TEXTS))).min() > 0.97
    assert progress[-1].label == "Preparing the search model"
    assert not list(tmp_path.rglob("*.safetensors"))


def test_compiling_falls_back_to_7_bits_and_then_float32_on_drift(tmp_path, monkeypatch):
    outputs, load = [], runtime.load

    def recording(encoder, folder):
        model = load(encoder, folder)
        outputs.append(list(map(model, TEXTS)))
        return model

    monkeypatch.setattr(runtime, "load", recording)
    monkeypatch.setattr(install, "MAX_DRIFT", 0)  # a processor that saturates cannot be had on demand
    download(EMBEDDER, tmp_path, ignore)
    install.compile_checked(EMBEDDER, tmp_path, tmp_path)

    _exact, _eight_bits, seven_bits, last = outputs
    assert cosines(seven_bits).min() > 0.97
    assert cosines(last).min() > 0.9999


def test_a_failed_download_says_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setenv("PINCITE_MODELS", str(tmp_path / "models"))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with Library() as library, pytest.raises(PinciteError, match="could not be downloaded"):
        library.install_encoders()


@pytest.fixture
def offline_upgrade(encoders, tmp_path, monkeypatch):
    """A models folder with only what search needs, and the downloads that were tried."""
    tried = []

    def offline(encoder, *_):
        tried.append(encoder)
        raise PinciteError("It could not be downloaded.")

    (folder := tmp_path / "models").mkdir()
    for encoder in NEEDED_FOR["english"]:
        shutil.copytree(models_folder() / encoder.name, folder / encoder.name)
    monkeypatch.setenv("PINCITE_MODELS", str(folder))
    monkeypatch.setattr(install, "download", offline)
    return folder, tried


def test_an_optional_model_that_cannot_be_had_is_tried_once_and_is_no_fault(offline_upgrade):
    folder, tried = offline_upgrade
    for _program in range(2):
        with closing(Encoders(folder, 1, may_download=True)) as encoders:
            encoders.install()
            assert not encoders.prepare(ENTAILMENT)
    assert tried == [READER, ENTAILMENT]


def test_optional_models_wait_for_consent_and_then_say_why_they_failed(offline_upgrade):
    folder, tried = offline_upgrade
    with closing(Encoders(folder, 1)) as encoders:
        encoders.install()
        assert (encoders.prepare(ENTAILMENT), tried, encoders.megabytes_missing()) == (False, [], 790)
        with pytest.raises(PinciteError, match="could not be downloaded"):
            encoders.install_optional()


def test_libraries_of_one_process_share_their_models(encoders, tmp_path):
    with Library(tmp_path / "one") as one, Library(tmp_path / "other") as other:
        assert one.encoders._model(RERANKER) is other.encoders._model(RERANKER)
