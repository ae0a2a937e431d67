"""Format 1, written here by hand. Every later release has to open these."""

import hashlib
import json
import struct

import numpy as np
import pytest
import torch

import fairseq_asada
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import select
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.errors import UserError

WORDS = ["\n", " pad", " end", " unknown", "pump", "Paris"]
TOKENIZER = {"max_words": 200, "tokenized": False}


def write_prepared(folder, version=1):
    manifest = {"format": version, "domains": ["source"], "tokenizer": TOKENIZER, "tally": {}}
    (folder / "prepared.json").write_text(json.dumps(manifest))
    (folder / "lexicon.json").write_text(json.dumps(WORDS))
    counts = np.array([[1, 2], [0, 0]])
    np.savez(
        folder / "counts.npz", spellings=[4, 5], in_documents=counts, in_titles=0 * counts,
        documents=counts.clip(0, 1), totals=[1, 0],
    )  # fmt: skip
    for split in ("train", "valid"):
        for side, ids in {"documents": [5, 4, 5], "titles": [4]}.items():
            (folder / f"source.{split}.{side}.ids").write_bytes(struct.pack(f"<{len(ids)}i", *ids))
            (folder / f"source.{split}.{side}.lengths").write_bytes(struct.pack("<i", len(ids)))
    return folder


def lstm(name, inputs, hidden):
    shapes = {"weight_ih": [inputs], "weight_hh": [hidden], "bias_ih": [], "bias_hh": []}
    return {f"{name}.{key}_l0": [4 * hidden, *rest] for key, rest in shapes.items()}


def linear(name, inputs, outputs):
    return {f"{name}.weight": [outputs, inputs], f"{name}.bias": [outputs]}


def write_model(folder, version=1, words=WORDS):
    """A pointer_generator_fast that is all zeros but for a gate that always copies."""
    shapes = {
        "embedding.weight": [6, 2], "features.table.weight": [160, 2], "output_bias": [6],
        "same_stem.weight": [6, 6], **lstm("encoder.forwards", 2, 3),
        **lstm("encoder.backwards", 2, 3), **lstm("decoder", 8, 6), **linear("own", 6, 6),
        **linear("in_title", 6, 1), **linear("start", 6, 6), **linear("query", 6, 11),
        **linear("pre_output.0", 12, 6), **linear("to_output", 6, 3),
    }  # fmt: skip
    state = {f"network.{name}": torch.zeros(shape) for name, shape in shapes.items()}
    state["network.to_output.bias"][-1] = -9
    digest = hashlib.blake2b("\t".join(WORDS).lower().encode(), digest_size=7).digest()
    state["vocabulary_digest"] = torch.tensor(int.from_bytes(digest, "big"))
    profile = {
        "vocabulary": "\t".join(words),
        "shares": torch.ones(2, 6),
        "repeats": torch.ones(2, 6),
    }
    checkpoint = {
        "cfg": {"model": {"_name": "pointer_generator_fast", "embed_dim": 2, "hidden_dim": 3}},
        "model": state,
        "task_state": {**profile, "tokenizer": TOKENIZER, "domain": 1, "title_length": 3.0},
    }
    torch.save(checkpoint, folder / "model.pt")
    stored = (folder / "model.pt").read_bytes()
    digest = hashlib.blake2b(b"model.pt\0%d\0" % len(stored) + stored, digest_size=8).hexdigest()
    manifest = {"format": version, "decoding": {"beam": 1, "title_length": 3.0}, "digest": digest}
    (folder / "model.json").write_text(json.dumps(manifest))
    return folder


def test_prepared_data_opens(tmp_path):
    data = Prepared(write_prepared(tmp_path))
    assert data.lexicon.decode(select(data, "source", "train").documents[0]) == [
        "Paris",
        "pump",
        "Paris",
    ]
    assert build_vocabulary(data, "joint", 9, 1).spellings[4:] == ["Paris", "pump"]


def test_a_model_folder_opens(tmp_path):
    assert fairseq_asada.load(write_model(tmp_path)).titles(["zorb zorb"]) == ["Zorb"]


def test_newer_formats_are_refused(tmp_path):
    with pytest.raises(UserError, match="format 2.*upgrade"):
        Prepared(write_prepared(tmp_path, version=2))
    with pytest.raises(UserError, match="format 2.*upgrade"):
        fairseq_asada.load(write_model(tmp_path, version=2))


def test_a_wrong_vocabulary_is_refused(tmp_path):
    with pytest.raises(UserError, match="another vocabulary"):
        fairseq_asada.load(write_model(tmp_path, words=[*WORDS[:5], "Rome"]))


@pytest.mark.parametrize(
    "name",
    [
        "model.pt",
        "model.json",
        "prepared.json",
        "lexicon.json",
        "counts.npz",
        "source.train.titles.ids",
    ],
)
def test_a_cut_off_file_is_named(tmp_path, name):
    path = write_model(write_prepared(tmp_path)) / name
    path.write_bytes(path.read_bytes()[:-2])
    with pytest.raises(UserError, match=name):
        fairseq_asada.load(tmp_path)
        build_vocabulary(Prepared(tmp_path), "joint", 9, 1)
        select(Prepared(tmp_path), "source", "train")
