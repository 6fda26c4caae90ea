"""Which of Ollama's models may answer, and which to pick."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

# Apache-2.0, follows instructions well for its size, does not think aloud, and fits in 8 GB of memory.
SUGGESTED_MODEL = "qwen3:4b-instruct"
SUGGESTED_MODEL_SIZE = "2.5 GB"
CONTEXT_TOKENS = 8192
REPLY_TOKENS = 1024

_SPECIALISED = re.compile(r"code|guard|math|sql|ocr|llava|vision|[-:]base|-text|-r1|think|reason")


@dataclass(frozen=True)
class ChatModel:
    name: str
    size: int  # bytes
    context: int  # tokens
    always_thinks: bool = False

    @property
    def reply_tokens(self) -> int:
        return min(REPLY_TOKENS * (2 if self.always_thinks else 1), self.context // 4)


def is_local(listed: Mapping[str, Any]) -> bool:
    """Cloud models are listed like any other, and forward what they are sent."""
    return not (listed.get("remote_host") or listed.get("remote_model") or re.search(r"[:-]cloud$", name_of(listed)))


def name_of(listed: Mapping[str, Any]) -> str:
    return str(listed.get("model") or listed["name"])


def chat_model(listed: Mapping[str, Any], capabilities: Sequence[str], info: Mapping[str, Any]) -> ChatModel | None:
    if "completion" not in capabilities:
        return None
    architecture = info.get("general.architecture")
    context = min(CONTEXT_TOKENS, int(info.get(f"{architecture}.context_length") or CONTEXT_TOKENS))
    return ChatModel(name_of(listed), int(listed.get("size") or 0), context, architecture == "gptoss")


def find(models: Sequence[ChatModel], name: str) -> ChatModel | None:
    return next((model for model in models if model.name.lower() in (name.lower(), f"{name.lower()}:latest")), None)


def pick(models: Sequence[ChatModel]) -> ChatModel:
    """A general model nearest to 3 GB: smaller ones ignore their sources, larger ones keep users waiting."""
    return min(
        models,
        key=lambda m: (
            m.name != SUGGESTED_MODEL,
            bool(_SPECIALISED.search(m.name)),
            max(m.size / 3e9, 3e9 / (m.size + 1)),
        ),
    )
