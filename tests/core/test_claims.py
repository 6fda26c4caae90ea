import pytest

from pincite.answers.check.verify import verify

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
