"""One fairseq model around any title network, registered under each architecture's name."""

from dataclasses import make_dataclass
from typing import Any, TypedDict

import torch
from fairseq.dataclass import FairseqDataclass
from fairseq.models import BaseFairseqModel, register_model
from torch import Tensor, nn

from fairseq_asada.data.tensors import Documents, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.errors import UserError
from fairseq_asada.modules.domain import ConceptClassifier, PooledClassifier
from fairseq_asada.networks.architectures import ALL_ARCHITECTURES, build_network
from fairseq_asada.networks.base import TitleNetwork


class TitlingOutput(TypedDict, total=False):
    """All that a criterion knows of a model."""

    log_likelihoods: Tensor  # (B, T) of each title word, 0 on padding
    penalty: Tensor  # (B, T) or (B, 1) the network's own loss, if it has one
    domain_logits: Tensor  # (documents, 2) with a classifier, for the titled and then the others
    domains: Tensor  # (documents,) the true ones


class TitlingModel(BaseFairseqModel):
    """A network and both domain classifiers, so that any stage can start from any other."""

    def __init__(self, network: TitleNetwork, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.network = network
        self.classifiers = nn.ModuleDict()
        if network.encoder_width is not None:
            self.classifiers["concept"] = ConceptClassifier(network.encoder_width)
            self.classifiers["pooled"] = PooledClassifier(network.encoder_width)
        self.register_buffer("vocabulary_digest", torch.tensor(vocabulary.digest))
        self.num_updates = 0

    @classmethod
    def build_model(cls, cfg: Any, task: Any) -> "TitlingModel":
        if not hasattr(task, "profile"):
            raise UserError(f"--arch {cfg._name} needs --task adversarial_titling")
        vocabulary = task.profile.vocabulary
        return cls(build_network(cfg, vocabulary), vocabulary)

    def set_num_updates(self, num_updates: int) -> None:
        self.num_updates = num_updates

    def train_classifier(self, name: str | None) -> None:
        """Unfreeze only this classifier: data-parallel ranks wait for every unfrozen weight."""
        if name is not None and name not in self.classifiers:
            raise UserError(
                "this architecture's encoder is frozen, so it cannot be adapted: "
                "use --criterion title_loss"
            )
        for key, classifier in self.classifiers.items():
            classifier.requires_grad_(key == name)

    def forward(
        self,
        documents: Documents,
        titles: Titles,
        other_documents: Documents | None = None,
        classifier: str | None = None,
        reversal: float = 0.0,
    ) -> TitlingOutput:
        """Score the titles and, with a ``classifier``, guess every document's domain."""
        encoded = self.network.encode(documents)
        log_likelihoods, penalty = self.network.log_likelihoods(encoded, titles)
        output: TitlingOutput = {"log_likelihoods": log_likelihoods}
        if penalty is not None:
            output["penalty"] = penalty
        if classifier is not None:
            batches = [encoded]
            if other_documents is not None:
                batches.append(self.network.encode(other_documents))
            classify = self.classifiers[classifier]
            output["domain_logits"] = torch.cat([classify(batch, reversal) for batch in batches])
            output["domains"] = torch.cat([batch["domains"] for batch in batches])
        return output

    def upgrade_state_dict(self, state_dict: dict[str, Tensor]) -> None:
        if int(state_dict.get("vocabulary_digest", -1)) != int(self.vocabulary_digest):
            raise UserError(
                "the checkpoint has another vocabulary: use the data and the --vocabulary, "
                "--vocab-size and --min-documents that it was trained with"
            )
        for name, value in self.state_dict().items():
            if name.endswith(".coverage"):  # a last stage switches it on
                state_dict.setdefault(name, value)


for _name, (_, _config) in ALL_ARCHITECTURES.items():
    # Hydra ignores named architectures, so each is a model with a dataclass of its own.
    _dataclass = make_dataclass(f"{_name}_config", [], bases=(_config, FairseqDataclass))
    register_model(_name, dataclass=_dataclass)(type(_name, (TitlingModel,), {}))
