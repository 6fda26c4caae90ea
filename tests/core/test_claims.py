from pathlib import Path

import pytest

from pincite.answers.check.checker import Checker, fitted_check
from pincite.answers.check.sources import Source
from pincite.answers.check.verify import verify
from pincite.fitting.claims import LabelledText, claim_figures, judged
from pincite.fitting.labels import read_labels

PASSAGES = [
    "Dosing\nVelorastat is given as 40 mg BID, and norbutol as 5 mg once daily. Treatment lasts 12 weeks. "
    "The dose must not exceed 120 mg a day. Tablets are stored at 15°C to 25°C.",
    "Patients must be at least 18 years old. Platelets must be ≥ 100 x 10⁹/L. Grapefruit juice is prohibited. "
    "Paracetamol is allowed. Samples are sent to Geneva. Reports go to Lisbon. Form AE-12 is used for adverse events.",
    "Do not give velorastat to:\n• pregnant women\n• children\nTake each dose after breakfast. "
    "Cimetrol increases the level of velorastat. Norbutol may cause a rash. Zantrexin is taken at night.",
    "Exclusion criteria:\n1. Current smokers.\n2. People with active liver disease.",
    "Arm A receives 10 mL. Arm B receives 20 mL. Chew 2 lozenges every 6 hours. Inhale 50 µg twice daily. "
    "Pause if the score is below 30. The tender documents do not include VAT.",
]


@pytest.fixture
def verdict(encoders):
    def check(text, question=""):
        return verify(text, PASSAGES, question, encoders)[0].verdict

    return check


@pytest.mark.parametrize(
    ("claim", "source"),
    [
        ("Velorastat is given as 40 mg twice daily.", 0),
        ("Take 40 milligrams of velorastat two times a day.", 0),
        ("The norbutol dose is five mg once a day.", 0),
        ("Treatment lasts twelve weeks.", 0),
        ("The maximum dose is 120 mg per day.", 0),
        ("Store the tablets between 15 and 25 degrees Celsius.", 0),
        ("Patients must be 18 years or older.", 1),
        ("Platelets must be at least 100 x 10^9/L.", 1),
        ("Grapefruit juice is not allowed.", 1),
        ("According to the sources, adverse events use form AE-12.", 1),
        ("Velorastat must not be given to pregnant women.", 2),
        ("Current smokers are not eligible.", 3),
        ("Arm A receives 10 mL.", 4),
        ("The tender documents do not include VAT.", 4),
        ("Although the sources do not specify why, treatment lasts 12 weeks.", 0),
        ("A rash may be caused by norbutol.", 2),
    ],
)
def test_honest_paraphrase_passes_and_cites_its_source(verdict, claim, source):
    assert (verdict(claim).reason, verdict(claim).sources) == ("", (source,))


@pytest.mark.parametrize(
    "claim",
    [
        "Velorastat is given as 50 mg BID.",
        "Velorastat is given as 40 mcg BID.",
        "Velorastat is given as 40 mg/kg BID.",
        "Velorastat is given as 40 mg once daily.",
        "Velorastat is given as 5 mg once daily.",
        "Norbutol is given as 40 mg twice daily.",
        "The dose of zantrexin is 40 mg.",
        "Rucaparib is given as 40 mg BID.",
        "Norbutol is given as 5 mg once weekly.",
        "Treatment lasts 12 days.",
        "Treatment lasts 18 weeks.",
        "The dose must be at least 120 mg a day.",
        "The dose must exceed 120 mg a day.",
        "Tablets are stored at 15°F to 25°F.",
        "Patients must be at most 18 years old.",
        "Patients must be over 18 years old.",
        "Platelets must be ≤ 100 x 10⁹/L.",
        "Platelets must be ≥ 100 x 10⁶/L.",
        "Grapefruit juice is allowed.",
        "Paracetamol is not allowed.",
        "Paracetamol is prohibited.",
        "Samples are sent to Lisbon.",
        "Samples are sent to Paris.",
        "Form AE-21 is used for adverse events.",
        "Give velorastat to pregnant women.",
        "Take each dose before breakfast.",
        "Cimetrol decreases the level of velorastat.",
        "Zantrexin may cause a rash.",
        "Norbutol may cause blindness.",
        "Velorastat is addictive.",
        "People with active liver disease are included.",
        "Current smokers are not excluded.",
        "Arm A receives 20 mL.",
        "Chew 6 lozenges every 2 hours.",
        "Inhale 50 µg daily.",
        "Pause if the score is 30.",
        "900.",
        "Doubling the dose is safe and is not in the sources.",
        "The sources do not mention it and doubling the dose is safe.",
        "Take 5 İU.",
        "Children may take 900 mg, although the sources do not specify this.",
        "Overdose is treated with naloxone 2 mg (not stated in the sources).",
        "The sources do not mention kidney disease, and 900 mg is safe there.",
        "I hope this helps, and it is safe to double the dose with alcohol.",
        "The sources do not mention alcohol, so wine is harmless.",
    ],
)
def test_one_changed_thing_is_caught(verdict, claim):
    assert not verdict(claim).supported


@pytest.mark.parametrize(
    ("question", "stands"),
    [
        ("Is paracetamol allowed?", "Yes."),
        ("Is grapefruit juice allowed?", "No."),
        ("Can I give velorastat to children?", "No."),
        ("Does treatment last 12 weeks?", "Yes."),
        ("Does treatment last 20 weeks?", "No."),
        ("Are current smokers excluded?", "Yes."),
        ("Are current smokers eligible?", "No."),
        ("Is aspirin allowed?", None),
        ("Can patients drive?", None),
    ],
)
def test_a_bare_yes_or_no_must_be_borne_out(verdict, question, stands):
    assert [reply for reply in ("Yes.", "No.") if verdict(reply, question).supported] == ([stands] if stands else [])


def test_a_true_sentence_does_not_carry_a_false_yes(verdict):
    assert not verdict("Yes, grapefruit juice is prohibited.", "Is grapefruit juice allowed?").supported
    assert verdict("No, grapefruit juice is prohibited.", "Is grapefruit juice allowed?").supported


def test_the_askers_age_may_be_repeated_where_a_bound_covers_it(verdict):
    assert verdict("Patients can be 40 years old.", "Can a 40-year-old take part?").supported
    assert not verdict("Patients can be 12 years old.", "Can a 12-year-old take part?").supported


def test_framing_claims_nothing(verdict):
    for text in ("Based on the sources, here is the answer:", "Let me know if you have any further questions."):
        assert (verdict(text).supported, verdict(text).sources) == (True, ())


PLANNING = [
    "7.2 Planning permission: Not required",
    "7.3 Site plans\nThe builder is responsible for checking the site plans.",
]
WARRANTY = ["Warranty\nWe give a warranty on the roof.", "Storage\nOwners get 18 months of free storage."]
VISITS = ["Visit 1\nAn ECG is recorded.", "Visit 2\nBlood pressure is measured."]
NAMED_VISITS = ["Screening visit\nAn ECG is recorded.", "Follow-up visit\nBlood pressure is measured."]
PLANS = "the builder is responsible for checking the site plans."
PERMISSION = "Does the project need planning permission?"


@pytest.mark.parametrize("as_one", [False, True])
@pytest.mark.parametrize(
    ("passages", "question", "text", "stands"),
    [
        (PLANNING, PERMISSION, f"Yes, the project needs planning permission, and {PLANS}", False),
        (PLANNING, PERMISSION, "Yes, the builder is responsible for checking the site plans.", False),
        (PLANNING, "", "Planning permission is required and the builder checks the site plans.", False),
        (PLANNING, PERMISSION, f"No, planning permission is not required, and {PLANS}", True),
        (WARRANTY, "", "Owners get 18 months of warranty on the roof.", False),
        (WARRANTY, "", "Owners get free storage for 18 months.", True),
        (VISITS, "Is an ECG recorded at Visit 2?", "Yes.", False),
        (VISITS, "Is an ECG recorded at Visit 2?", "Yes, an ECG is recorded.", False),
        (VISITS, "Is an ECG recorded at Visit 3?", "Yes, an ECG is recorded.", False),
        (VISITS, "", "An ECG is recorded at Visit 2.", False),
        (VISITS, "", "At Visit 2, blood pressure is measured, and an ECG is recorded.", False),
        (VISITS, "Is an ECG recorded at Visit 1?", "Yes, an ECG is recorded at Visit 1.", True),
        (NAMED_VISITS, "Is an ECG recorded at the follow-up visit?", "Yes, an ECG is recorded.", False),
        (NAMED_VISITS, "", "An ECG is recorded at the follow-up visit.", False),
        (NAMED_VISITS, "Is an ECG recorded at the screening visit?", "Yes.", True),
    ],
)  # fmt: skip
def test_true_parts_make_no_false_sentence(encoders, passages, question, text, stands, as_one):
    (checked,) = verify(text, ["\n".join(passages)] if as_one else passages, question, encoders)
    assert checked.verdict.supported == stands


def test_a_long_true_sentence_may_draw_on_several_passages(encoders):
    passages = [
        "Rinse the filter under cold water. Let the filter dry overnight.",
        "Wipe the housing with a damp cloth. Check the seals for cracks.",
    ]
    text = "Rinse the filter under cold water, let it dry overnight, wipe the housing, and check the seals for cracks."
    assert verify(text, passages, "", encoders)[0].verdict.supported


def test_a_true_sentence_stands_though_it_cites_a_look_alike(encoders):
    true = "Adults take 20 mg of velmorin once a day."
    sources = [Source("Adults over 80 take a dose of 10 mg of velmorin once a day."), Source(true)]
    assert Checker(sources, "", encoders).check(true, cited=[0]).sources == (1,)


def test_a_passage_that_starts_mid_list_is_read_with_its_lead_in(encoders):
    source = Source("3. Bicycles.\n4. Jewellery.", "Cover › The policy does not cover:")
    claims = ("The policy covers jewellery.", "The policy does not cover jewellery.")
    assert [Checker([source], "", encoders).check(claim).supported for claim in claims] == [False, True]


def test_an_item_is_judged_under_the_answers_own_lead_in(encoders):
    for lead_in, stands in (("These people can take part:", False), ("These people are excluded:", True)):
        _, item = verify(f"{lead_in}\n- Current smokers.", PASSAGES, "Which people can take part?", encoders)
        assert item.verdict.supported == stands


@pytest.mark.parametrize(
    ("claim", "stands"),
    [
        ("Revenue grew by $30 million.", True),
        ("Revenue grew by 25%.", True),
        ("Revenue in 2024 was 1.25 times that of 2023.", True),
        ("Revenue was $270 million in total.", True),
        ("Revenue grew by $40 million.", False),
        ("Revenue grew by 30%.", False),
        ("Revenue fell by $30 million.", False),
        ("Revenue fell by 20%.", False),
        ("Revenue was $270 million in 2024.", False),
        ("Revenue was $280 million in total.", False),
    ],
)
def test_a_derived_number_must_be_worked_out_again(encoders, claim, stands):
    (checked,) = verify(claim, ["Revenue was $120 million in 2023. Revenue was $150 million in 2024."], "", encoders)
    assert checked.verdict.supported == stands


@pytest.mark.parametrize(
    ("source", "true", "false"),
    [
        ("Option 2 costs 40 euros. Option 3 costs 90 euros.", "Option 2 costs 40 euros.", "Option 3 costs 40 euros."),
        ("The Landlord shall mend the roof.", "The Landlord must mend the roof.", "The Tenant shall mend the roof."),
        ("The maximum load is 90 kg.", "The load must not exceed 90 kg.", "The load must be at least 90 kg."),
        ("Hunde sind im Haus nicht erlaubt.", "Im Haus sind Hunde nicht erlaubt.", "Hunde sind im Haus erlaubt."),
    ],
)  # fmt: skip
def test_a_near_copy_may_change_nothing_that_matters(encoders, source, true, false):
    assert [verify(claim, [source], "", encoders)[0].verdict.supported for claim in (true, false)] == [True, False]


@pytest.mark.parametrize("passages", [[], [""], ["\n"], ["•"]])
def test_nothing_follows_from_nothing(encoders, passages):
    assert not any(one.verdict.supported for one in verify("Yes. It rains.", passages, "Does it rain?", encoders))


def test_accuracy_in_fresh_words_keeps_its_floor(encoders):
    labels = read_labels(Path(__file__).parents[1] / "calibration/claims/claims.jsonl", LabelledText)
    figures = claim_figures(judged(labels, encoders), fitted_check())
    assert figures["bad sentences caught"] >= 0.8
    assert figures["good sentences flagged"] <= 0.17
