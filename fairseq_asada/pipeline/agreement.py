"""How far a model agrees with its teacher on documents that it was not trained on."""

import json
import sys
from dataclasses import replace
from pathlib import Path

from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.evaluation import rouge
from fairseq_asada.evaluation.runs import Rows
from fairseq_asada.evaluation.trust import distinct, written_for
from fairseq_asada.files import write_text
from fairseq_asada.pipeline import teaching
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.pretrained.loading import load_pretrained
from fairseq_asada.text.baselines import first_words
from fairseq_asada.text.tokenizer import fingerprint

SAMPLED_DOCUMENTS = 50


def teacher_of(settings: RunSettings, preparing: PrepareSettings, data: Prepared) -> str:
    """Empty if no model taught this run."""
    if preparing.artificial_titles or not data.title_count("target", "train", "teacher"):
        return ""
    return settings.teacher or teaching.DEFAULT_MODEL


def add_agreement(rows: Rows, teacher: str, settings: RunSettings, cleaner: Cleaner) -> None:
    """Give a sample of the test rows the teacher's title, and scores against it."""
    titled = {fingerprint(row["text"]): row for row in distinct(rows) if written_for(row)["title"]}
    sampled = dict(sorted(titled.items())[:SAMPLED_DOCUMENTS])
    texts = {key: row["text"] for key, row in sampled.items()}
    try:
        titles = _teacher_titles(texts, teacher, settings, cleaner)
    except UserError as error:  # no reason to lose a trained model
        warn_once(f"the report leaves out agreement with the teacher: {error}")
        return
    for key, row in sampled.items():
        rivals = (written_for(row)["title"], first_words(cleaner.clean(row["text"])))
        scores = rouge.per_title((title, [titles[key]]) for title in rivals)
        model, opening = scores[:, 0].round(3).tolist()
        row["teacher"] = {
            "title": titles[key],
            "model_rouge1": model,
            "first_words_rouge1": opening,
        }


def _teacher_titles(
    texts: dict[int, str], name: str, settings: RunSettings, cleaner: Cleaner
) -> dict[int, str]:
    """Saved by fingerprint beside its titles for training, which are used where they serve."""
    work = settings.work or settings.out / "work"
    lessons = teaching.lessons_file(name, settings, cleaner.repeated, work)
    path = lessons.with_name(f"held-out-{lessons.name}")
    saved = _saved_titles(path)
    known = _saved_titles(lessons) | saved
    if missing := [document for document in texts if document not in known]:
        print(f"asking {name} for {len(missing)} titles of unseen documents", file=sys.stderr)
        teacher = load_pretrained(name, settings.teacher_prompt, settings.threads)
        titles = replace(teacher, cleaner=cleaner).titles([texts[each] for each in missing])
        saved.update(zip(missing, titles, strict=True))
        lines = (json.dumps({"document": each, "title": title}) for each, title in saved.items())
        write_text(path, "".join(f"{line}\n" for line in lines))
    return known | saved


def _saved_titles(path: Path) -> dict[int, str]:
    whole_lines = path.read_bytes().split(b"\n")[:-1] if path.exists() else []
    return {row["document"]: row["title"] for row in map(json.loads, whole_lines)}
