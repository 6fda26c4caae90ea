"""Icons, fitted coefficients and the sample document."""

from pathlib import Path

FOLDER = Path(__file__).parent
ICONS = FOLDER / "icons"
COEFFICIENTS = FOLDER / "coefficients.json"
BUNDLED_MODELS = FOLDER / "models"  # in the bundled application only
TEMPLATES = FOLDER / "templates"
SAMPLE = FOLDER / "sample" / "Sample protocol (fictional).pdf"
SAMPLE_QUESTIONS = (
    "What is the starting dose of velorastat?",
    "What are the exclusion criteria?",
    "How soon must a serious adverse event be reported?",
    "What is the capital of France?",
)
