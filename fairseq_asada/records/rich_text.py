"""Text out of nested values: Jira's rich text, content parts and conversations."""

from collections.abc import Iterable
from typing import Any

_WORDS_KEYS = ("content", "text", "value", "body", "message", "parts")
_SPEAKER_KEYS = (
    "role speaker author author_name sender sender_name from user_profile username user_name user "
    "author_id sender_id user_id real_name display_name displayname login name"
).split()
_UNHEARD_ROLES = {"system", "developer", "tool", "function"}  # not what the talk is about
_INLINE_NODES = {"mention", "emoji", "status", "inlineCard", "date", "mediaInline"}


def is_rich_document(value: Any) -> bool:
    """The root of the Atlassian Document Format."""
    return isinstance(value, dict) and value.get("type") == "doc" and "content" in value


def flattened(value: Any) -> Any:
    """The text of a rich document, or of a list of turns or parts. Other values are unchanged."""
    if is_rich_document(value):
        return _node_text(value).strip()
    if isinstance(value, list) and (not value or any(isinstance(item, dict) for item in value)):
        return conversation((speaker_of(turn), _words(turn)) for turn in value)
    return value


def conversation(turns: Iterable[tuple[str, str]]) -> str:
    """One line for each pair of a speaker and their words. A lone message needs no speaker."""
    turns = [(s, words) for s, words in turns if words.strip() and s.lower() not in _UNHEARD_ROLES]
    return "\n".join(
        " ".join((f"{speaker}: {words}" if speaker and len(turns) > 1 else words).split())
        for speaker, words in turns
    )


def speaker_of(turn: Any) -> str:
    if not isinstance(turn, dict):
        return ""
    values = {key.strip().lower().replace(" ", "_"): value for key, value in turn.items()}
    for value in map(values.get, _SPEAKER_KEYS):
        if name := str(value).strip() if isinstance(value, str | int) else speaker_of(value):
            return name
    return ""


def _words(value: Any) -> str:
    """Images, tool calls and their results have none."""
    if isinstance(value, str):
        return value
    if isinstance(value, list):
        return " ".join(map(_words, value))
    if is_rich_document(value):
        return _node_text(value)
    if not isinstance(value, dict) or str(value.get("type")).startswith("tool_"):
        return ""
    values = {key.lower(): inner for key, inner in value.items()}
    return next(filter(None, (_words(values.get(key)) for key in _WORDS_KEYS)), "")


def _node_text(node: dict[str, Any]) -> str:
    """Code, quotations and headings are marked as in Markdown, so that cleaning knows them."""
    kind, attributes = node.get("type"), node.get("attrs") or {}
    if kind in _INLINE_NODES or node.get("text"):
        return node.get("text") or attributes.get("text") or attributes.get("url") or ""
    inner = "".join(map(_node_text, node.get("content") or [])).rstrip("\n")
    if kind == "codeBlock":
        return f"```\n{inner}\n```\n"
    if kind == "blockquote":
        return "".join(f"> {line}\n" for line in inner.split("\n"))
    return {"heading": "# ", "listItem": "- "}.get(str(kind), "") + inner + "\n"
