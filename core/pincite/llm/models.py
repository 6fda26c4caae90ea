"""Which of Ollama's models may answer, and which to pick."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from pincite.llm import thinking, versions

# Apache-2.0, follows instructions well for its size, does not think aloud, and fits in 8 GB of memory.
SUGGESTED_MODEL = "qwen3:4b-instruct"
SUGGESTED_MODEL_SIZE = "2.5 GB"
CONTEXT_TOKENS = 8192
REPLY_TOKENS = 1024

_SPECIALISED = re.compile(r"code|guard|math|sql|ocr|llava|vision|[-:]base|-text")


@dataclass(frozen=True)
class ChatModel:
    name: str
    size: int  # bytes
    context: int  # tokens
    always_thinks: bool = False
    digest: str = ""
    has_template: bool = True  # without one, it gets no instructions and only continues the text
    least_thinking: bool | Literal["low"] = False  # what to ask for where thinking cannot be switched off

    @property
    def think(self) -> bool | Literal["low"]:
        return self.always_thinks and self.least_thinking

    @property
    def reply_tokens(self) -> int:
        return min(REPLY_TOKENS * (2 if self.always_thinks else 1), self.context // 4)


def is_local(listed: Mapping[str, Any]) -> bool:
    """Cloud models are listed like any other, and forward what they are sent."""
    return not (listed.get("remote_host") or listed.get("remote_model") or re.search(r"[:-]cloud$", name_of(listed)))


def name_of(listed: Mapping[str, Any]) -> str:
    return str(listed.get("model") or listed["name"])


def chat_model(listed: Mapping[str, Any], shown: Mapping[str, Any], version: str) -> ChatModel | None:
    capabilities, info = shown.get("capabilities", ()), shown.get("modelinfo", {})
    if "completion" not in capabilities:
        return None
    architecture = info.get("general.architecture")
    takes_levels = architecture in thinking.ARCHITECTURES_WITH_LEVELS
    return ChatModel(
        name_of(listed),
        size=int(listed.get("size") or 0),
        context=min(CONTEXT_TOKENS, int(info.get(f"{architecture}.context_length") or CONTEXT_TOKENS)),
        always_thinks=takes_levels or thinking.is_built_in(shown.get("template", ""), shown.get("modelfile", "")),
        digest=str(listed.get("digest") or name_of(listed)),
        has_template=has_template(shown, version),
        # Asked to think, Ollama keeps the thinking apart from the answer. It refuses that for a model that it cannot.
        least_thinking="low" if takes_levels else "thinking" in capabilities,
    )


def has_template(shown: Mapping[str, Any], version: str) -> bool:
    """Ollama shows a bare prompt for a model that has none, and for one whose prompt its own code renders."""
    if not versions.is_before(version, versions.READS_GGUF_TEMPLATES):
        return True
    is_bare = "".join(shown.get("template", "").split()) == "{{.Prompt}}"
    return not is_bare or bool(re.search(r"^RENDERER \S", shown.get("modelfile", ""), re.MULTILINE))


def find(models: Sequence[ChatModel], name: str) -> ChatModel | None:
    return next((model for model in models if model.name.lower() in (name.lower(), f"{name.lower()}:latest")), None)


def pick(models: Sequence[ChatModel]) -> ChatModel:
    """A general model nearest to 3 GB: smaller ones ignore their sources, larger ones keep users waiting."""
    return min(
        models,
        key=lambda m: (
            not m.has_template,
            m.always_thinks,
            m.name != SUGGESTED_MODEL,
            bool(_SPECIALISED.search(m.name)),
            max(m.size / 3e9, 3e9 / (m.size + 1)),
        ),
    )
