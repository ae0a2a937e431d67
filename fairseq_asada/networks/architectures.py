"""Every architecture by name. A new network needs only a line here."""

from dataclasses import fields
from typing import Any

from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.errors import UserError
from fairseq_asada.networks import (
    attentive,
    doc2vec_decoder,
    fast,
    feed_forward,
    pointer_generator,
    pretrained,
    ras,
)
from fairseq_asada.networks.base import TitleNetwork

ARCHITECTURES: dict[str, tuple[type[TitleNetwork], type]] = {
    "pointer_generator": (
        pointer_generator.PointerGenerator,
        pointer_generator.PointerGeneratorConfig,
    ),
    "pointer_generator_small": (
        pointer_generator.PointerGenerator,
        pointer_generator.SmallPointerGeneratorConfig,
    ),
    "pointer_generator_fast": (fast.FastPointerGenerator, fast.FastConfig),
    "doc2vec_decoder": (doc2vec_decoder.Doc2VecDecoder, doc2vec_decoder.Doc2VecDecoderConfig),
    "ras_elman": (ras.RasElman, attentive.AttentiveConfig),
    "ras_lstm": (ras.RasLstm, attentive.AttentiveConfig),
    "abs": (feed_forward.Abs, feed_forward.AbsConfig),
}
# `pretrained` reads subwords, and so shares neither the batches nor the search of the others.
ALL_ARCHITECTURES: dict[str, tuple[Any, type]] = {
    **ARCHITECTURES,
    "pretrained": (pretrained.PretrainedNetwork, pretrained.PretrainedConfig),
}


def require_known(name: object) -> None:
    # Some of fairseq's own models eval() their settings, which a checkpoint could abuse.
    if name not in ALL_ARCHITECTURES:
        names = ", ".join(ALL_ARCHITECTURES)
        raise UserError(f"the architecture must be one of {names}, not {name}")


def build_network(settings: Any, vocabulary: Vocabulary) -> TitleNetwork:
    """``settings`` is fairseq's model configuration: a mapping, with the name under "_name"."""
    require_known(settings["_name"])
    network, config = ALL_ARCHITECTURES[settings["_name"]]
    given = {field.name: settings[field.name] for field in fields(config) if field.name in settings}
    return network(config(**given), vocabulary)
