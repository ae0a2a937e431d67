"""The rows of titles.jsonl: each test document, with every system's title and scores."""

import json
from typing import Any

from fairseq_asada.data.prepared import Prepared
from fairseq_asada.evaluation import rouge
from fairseq_asada.evaluation.runs import Rows
from fairseq_asada.text.baselines import BASELINES
from fairseq_asada.titling.choice import Choice
from fairseq_asada.titling.titler import Titler, raw_titles


def titled_rows(titler: Titler, data: Prepared) -> Rows:
    with (data.folder / f"{data.domain_to_title}.test.jsonl").open() as stream:
        rows = [json.loads(line) for line in stream]
    texts = [row["text"] for row in rows]
    if data.cleaned:
        systems = {"model": list(map(described, titler.outcomes(texts, 1)))}
    else:
        systems = {"model": [{"title": title} for title in raw_titles(titler.model, texts)]}
    systems |= {name: [{"title": rule(text)} for text in texts] for name, rule in BASELINES.items()}
    for name, written in systems.items():
        pairs = [(each["title"], [row["title"]]) for each, row in zip(written, rows, strict=True)]
        scores = (rouge.per_title(pairs, duc).round(3).tolist() for duc in (False, True))
        for row, each, full, cut in zip(rows, written, *scores, strict=True):
            row.setdefault("systems", {})[name] = {**each, "rouge": full, "duc": cut}
    return rows


def described(choices: list[Choice]) -> dict[str, Any]:
    """A title, its confidence, and what the guards did to get it."""
    if not choices:
        return {"title": "", "confidence": 0.0, "guards": "empty"}
    title, confidence, rank, is_mended = choices[0]
    if rank is None:
        action = "fallback"
    elif rank:
        action = "replaced"
    else:
        action = "repaired" if is_mended else "kept"
    return {"title": title, "confidence": round(confidence, 3), "guards": action}
