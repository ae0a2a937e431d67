"""Which model is asked for a title, and how: the same in fine-tuning and in titling."""

from typing import Any

DEFAULT_MODEL = "google/flan-t5-base"
DEFAULT_PROMPT = "Write a title for this text:"
# Cleaning takes the speakers off, and without them a model quotes a remark.
CONVERSATION_PROMPT = "Write a title for the topic of this conversation:"
# Asked for a ticket's title, a model mostly names the topic. This follows the ticket.
TICKET_QUESTION = "What is the main problem or request in this ticket?"
DOCUMENT_TOKENS, TICKET_TOKENS = 200, 128
MAX_TITLE_TOKENS = 32


def message_for(prompt: str, text: str, tokenizer: Any) -> str:
    """The prompt, and as much of the document as a model reads."""
    return f"{prompt} {opening_of(text, DOCUMENT_TOKENS, tokenizer)}"


def opening_of(text: str, tokens: int, tokenizer: Any) -> str:
    text = " ".join(text.split()[:tokens])
    offsets = tokenizer.encode(text, add_special_tokens=False).offsets[:tokens]
    return text[: offsets[-1][1]] if offsets else ""
