"""Every architecture by name. A new network needs only a line here."""

from dataclasses import fields
from typing import Any

from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.errors import UserError
from fairseq_asada.networks import attentive, doc2vec_decoder, fast, pointer_generator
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
    "ras_elman": (attentive.RasElman, attentive.RasConfig),
    "ras_lstm": (attentive.RasLstm, attentive.RasConfig),
    "abs": (attentive.Abs, attentive.AbsConfig),
}


def require_known(name: object) -> None:
    # Some of fairseq's own models eval() their settings, which a checkpoint could abuse.
    if name not in ARCHITECTURES:
        raise UserError(f"the architecture must be one of {', '.join(ARCHITECTURES)}, not {name}")


def build_network(settings: Any, vocabulary: Vocabulary) -> TitleNetwork:
    """``settings`` is fairseq's model configuration: a mapping, with the name under "_name"."""
    require_known(settings["_name"])
    network, config = ARCHITECTURES[settings["_name"]]
    given = {field.name: settings[field.name] for field in fields(config) if field.name in settings}
    return network(config(**given), vocabulary)
