"""A Hugging Face encoder-decoder, which the same task and criterions fine-tune and adapt."""

from dataclasses import dataclass
from typing import Any, ClassVar, cast

import torch
from torch import Tensor, nn

from fairseq_asada.data.lexicon import PAD, Lexicon
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.subwords import SHIFT, SubwordBatcher
from fairseq_asada.data.tensors import Documents, Encoded, Titles
from fairseq_asada.data.vocabulary import Vocabulary
from fairseq_asada.errors import UserError
from fairseq_asada.modules.bf16 import cpu_has_bf16
from fairseq_asada.options import option
from fairseq_asada.pretrained.conversion import require_hugging_face_model
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL


@dataclass
class PretrainedConfig:
    pretrained_model: str = option(DEFAULT_MODEL, "a Hugging Face encoder-decoder, or its folder")


class PretrainedNetwork(nn.Module):
    """It has a subword vocabulary of its own, and leaves search to its libraries."""

    search: ClassVar[dict[str, Any]] = {}

    def __init__(self, config: PretrainedConfig, vocabulary: Vocabulary) -> None:
        import transformers  # slow to import

        super().__init__()
        name = config.pretrained_model
        require_hugging_face_model(name)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(name)
            self.model = transformers.AutoModelForSeq2SeqLM.from_pretrained(name, dtype="float32")
        except (OSError, ValueError) as error:
            raise UserError(f"cannot load {name}: {str(error).splitlines()[0]}") from error
        # A few titles move few embeddings, and their gradients would take a fifth of the memory.
        self.model.get_input_embeddings().requires_grad_(False)
        self.model.get_output_embeddings().requires_grad_(False)
        # Nor do they need the encoder's lower half to move, which saves a quarter of the time.
        encoder = list(self.model.get_encoder().parameters())
        for weights in encoder[: len(encoder) // 2]:
            weights.requires_grad_(False)
        self.encoder_width = self.model.config.hidden_size

    def batcher(self, profile: Profile, lexicon: Lexicon) -> SubwordBatcher:
        return SubwordBatcher(lexicon, profile, self.tokenizer.backend_tokenizer)

    def pretrain(self, corpus: object) -> None:
        """Its makers have."""

    def encode(self, documents: Documents) -> Encoded:
        ids, shown = self._unshifted(documents["words"])  # (B, S)
        with self._precision(ids):
            states = self.model.get_encoder()(ids, shown).last_hidden_state.float()  # (B, S, D)
        concept = (states * shown[..., None]).sum(1) / shown.sum(1, keepdim=True)  # (B, D)
        return cast(Encoded, {**documents, "states": states, "concept": concept, "padding": ~shown})

    def log_likelihoods(self, encoded: Encoded, titles: Titles) -> tuple[Tensor, None]:
        """(B, T), with 0 on padding."""
        ids, shown = self._unshifted(titles["words"])
        with self._precision(ids):
            logits = self.model(
                encoder_outputs=(encoded["states"],),
                attention_mask=~encoded["padding"],
                decoder_input_ids=self.model.prepare_decoder_input_ids_from_labels(labels=ids),
                use_cache=False,
            ).logits  # (B, T, V)
        return logits.float().log_softmax(2).gather(2, ids[..., None])[..., 0] * shown, None

    @torch.inference_mode()
    def generate(self, documents: Documents, **search: Any) -> tuple[list[str], list[list[float]]]:
        """The titles of one document after another's, each with its subwords' log-probabilities."""
        ids, shown = self._unshifted(documents["words"])
        found = self.model.generate(
            ids, attention_mask=shown, return_dict_in_generate=True, output_logits=True, **search
        )
        beams = getattr(found, "beam_indices", None)
        scores = self.model.compute_transition_scores(found.sequences, found.logits, beams, True)
        ends = found.sequences[:, -scores.size(1) :] == self.tokenizer.eos_token_id
        written = ends.cumsum(1) == ends  # up to the first end, and with it
        titles = self.tokenizer.batch_decode(found.sequences, skip_special_tokens=True)
        return titles, [row[kept].tolist() for row, kept in zip(scores, written, strict=True)]

    def _unshifted(self, words: Tensor) -> tuple[Tensor, Tensor]:
        shown = words != PAD
        return torch.where(shown, words - SHIFT, self.tokenizer.pad_token_id), shown

    def _precision(self, ids: Tensor) -> torch.autocast:
        """bf16 where the hardware has it. T5 overflows in fp16."""
        has_bf16 = torch.cuda.is_bf16_supported() if ids.is_cuda else cpu_has_bf16()
        return torch.autocast(ids.device.type, torch.bfloat16, enabled=has_bf16)
