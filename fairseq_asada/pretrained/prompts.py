"""Which model is asked for a title, and how: the same in fine-tuning and in titling."""

from typing import Any

DEFAULT_MODEL = "google/flan-t5-base"
DEFAULT_PROMPT = "Write a title for this text:"
# Cleaning takes the speakers off, and without them a model quotes a remark.
CONVERSATION_PROMPT = "Write a title for the topic of this conversation:"
DOCUMENT_TOKENS = 200
MAX_TITLE_TOKENS = 32


def message_for(prompt: str, text: str, tokenizer: Any) -> str:
    """The prompt, and as much of the document as a model reads."""
    text = " ".join(text.split()[:DOCUMENT_TOKENS])
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets[:DOCUMENT_TOKENS]
    return f"{prompt} {text[: offsets[-1][1]] if offsets else ''}"
