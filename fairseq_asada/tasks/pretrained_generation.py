"""A pretrained network's own search, as the generator of fairseq's commands."""

from statistics import fmean

import torch

from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.datasets import Sample
from fairseq_asada.data.lexicon import EOS
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.tensors import map_tensors
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.networks.pretrained import PretrainedNetwork
from fairseq_asada.parallel import chunked
from fairseq_asada.tasks.generation import hypothesis


class PretrainedGenerator:
    """Lengths and scores count subwords."""

    eos = EOS

    def __init__(
        self, network: PretrainedNetwork, profile: Profile, settings: SearchSettings, nbest: int
    ) -> None:
        self.network, self.profile, self.nbest = network.eval(), profile, nbest
        self.search = {
            "num_beams": settings.beam,
            "num_return_sequences": nbest,
            "min_new_tokens": settings.min_tokens,
            "max_new_tokens": settings.max_tokens,
            "length_penalty": settings.length_penalty,
        }

    def generate(
        self, sample: Sample, batcher: Batcher, prefix_tokens: torch.Tensor | None
    ) -> list[list[Sample]]:
        if prefix_tokens is not None:
            raise UserError("--prefix-size does not work with --arch pretrained")
        ids, lexicon = sample["net_input"]["src_tokens"], batcher.lexicon
        documents = self.network.batcher(self.profile, lexicon).documents(ids.cpu().numpy(), 0)
        documents = map_tensors(lambda tensor: tensor.to(ids.device), documents)
        found = (
            hypothesis(lexicon.encode(self.profile.text.split_title(title)), fmean(scores), scores)
            for title, scores in zip(*self.network.generate(documents, **self.search), strict=True)
        )
        return list(chunked(found, self.nbest))
