"""Reads fairseq-train's JSON log."""

import json
import re
from pathlib import Path

_LINE = re.compile(r"\| (train_inner|valid) \| (\{.*\})$")
_DONE = re.compile(r"done training in ([\d.]+) seconds")
LABELS = {
    "title_loss": "title loss",
    "auxiliary_loss": "auxiliary loss",
    "domain_loss": "domain loss",
    "domain_accuracy": "classifier accuracy",
    "lambda": "λ",
}
Point = dict[str, float]


def parse_line(line: str) -> tuple[str, Point] | None:
    """ "train" or "valid", and the figures; None for any other line."""
    match = _LINE.search(line.rstrip())
    if match is None:
        return None
    logged = {key.removeprefix("valid_"): value for key, value in json.loads(match[2]).items()}
    point = {key: float(logged[key]) for key in ("num_updates", *LABELS) if key in logged}
    return match[1].removesuffix("_inner"), point


def read_log(path: Path) -> dict[str, object]:
    text = path.read_text(encoding="utf-8", errors="replace") if path.exists() else ""
    curves: dict[str, dict[float, Point]] = {"train": {}, "valid": {}}
    for split, point in filter(None, map(parse_line, text.splitlines())):
        curves[split][point["num_updates"]] = point  # a resumed stage logs some updates again
    seconds = sum(map(float, _DONE.findall(text)))
    return {"seconds": seconds, **{split: [*points.values()] for split, points in curves.items()}}
