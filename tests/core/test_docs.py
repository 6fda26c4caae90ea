import re
from pathlib import Path

from pincite.cli.main import main

DOCS = Path(__file__).parents[2] / "docs"


def test_every_command_and_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in DOCS.glob("*.md"))
    for name, command in main.commands.items():
        options = [option for parameter in command.params for option in parameter.opts if option.startswith("--")]
        assert [word for word in (f"pincite-cli {name}", *options) if word not in manual] == []


def test_the_api_example_runs(tmp_path, monkeypatch, capsys, encoders):
    monkeypatch.chdir(tmp_path)
    (example,) = re.findall(r"```python\n(.*?)```", (DOCS / "python-api.md").read_text("utf-8"), re.DOTALL)
    exec(example, {})
    assert "15°C to 25°C" in capsys.readouterr().out
