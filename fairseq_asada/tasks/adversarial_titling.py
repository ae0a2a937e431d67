"""The task: it wires prepared data, models, losses and search into fairseq."""

import os
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from fairseq.data.iterators import EpochBatchIterator
from fairseq.dataclass import FairseqDataclass
from fairseq.tasks import FairseqTask, register_task
from omegaconf import II, MISSING, OmegaConf

from fairseq_asada.allocator import keep_freed_memory
from fairseq_asada.checkpoints import read_checkpoint
from fairseq_asada.criterions.title_loss import TitleLoss
from fairseq_asada.data import title_sets
from fairseq_asada.data.batcher import Batcher
from fairseq_asada.data.corpus import Corpus
from fairseq_asada.data.datasets import DecodingDataset, PlannedDataset, Sample, TitledDataset
from fairseq_asada.data.prepared import DOMAINS, SPLITS, Prepared
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.vocabulary import build_vocabulary
from fairseq_asada.decoding import model_folder
from fairseq_asada.decoding.network_model import NetworkModel
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic
from fairseq_asada.networks.architectures import require_known
from fairseq_asada.networks.pretrained import PretrainedNetwork
from fairseq_asada.options import option
from fairseq_asada.tasks.batching import plan_batches
from fairseq_asada.tasks.generation import Generator, search_settings
from fairseq_asada.tasks.pretrained_generation import PretrainedGenerator
from fairseq_asada.tasks.printing import Detokenizer, LexiconDictionary
from fairseq_asada.tasks.progress import show_progress
from fairseq_asada.text.salient_titles import ADDED_TOKENS
from fairseq_asada.threads import stop_spinning
from fairseq_asada.titling.folder import WEIGHTS, is_small_model


@dataclass
class TitlingConfig(FairseqDataclass):
    data: str = option(MISSING, "a prepared folder; fairseq-interactive also takes a model folder")
    train_on: str = option(
        "source", f"NAME[:WEIGHT],... of the titles to learn: {', '.join(title_sets.TITLE_SETS)}"
    )
    target_titles: str = option("all", "use only this many target titles, validation included")
    train_share: float = option(1.0, "use only this share of the training titles")
    sort_titles: bool = option(False, "batch titles of like length: faster, but it learns less")
    valid_titles: int = option(500, "validate on at most this many titles of each set")
    vocabulary: str = option("joint", "whose words have embeddings: joint, source or target")
    vocab_size: int = option(50_000, "how many words each domain brings to the vocabulary")
    min_documents: int = option(2, "leave words of fewer documents out of the vocabulary")
    salient_words: bool = option(False, "give the vocabulary the words that salient titles add")
    vocabulary_of: str = option("", "keep this checkpoint's vocabulary, to continue it on new data")
    title_length: float = option(-1.0, "words that decoding aims at; 0: no aim; -1: the model's")
    show_progress: bool = option(False, "with --log-format json, sum up the log on standard error")
    seed: int = II("common.seed")
    save_dir: str = II("checkpoint.save_dir")
    model_paths: Any = II("common_eval.path")


@register_task("adversarial_titling", dataclass=TitlingConfig)
class AdversarialTitlingTask(FairseqTask):
    def __init__(self, cfg: TitlingConfig, **kwargs: Any) -> None:
        super().__init__(cfg)
        keep_freed_memory()
        stop_spinning()
        if cfg.show_progress:
            show_progress()
        self._from_checkpoint = False
        self._criterion: TitleLoss | None = None
        self._dictionary = LexiconDictionary(lambda: self.batcher.lexicon)

    @cached_property
    def data(self) -> Prepared:
        return Prepared(Path(self.cfg.data))

    @cached_property
    def profile(self) -> Profile:
        """From the data when training; a loaded checkpoint brings its own."""
        cfg, data = self.cfg, self.data
        length = title_sets.usual_title_length(data, cfg.train_on, self._target_title_limit)
        if cfg.vocabulary_of:
            earlier = Profile.from_state(read_checkpoint(Path(cfg.vocabulary_of))["task_state"])
            length = length or earlier.title_length
            return replace(earlier, title_length=length, repeated=earlier.repeated | data.repeated)
        first = ADDED_TOKENS if cfg.salient_words else ()
        vocabulary = build_vocabulary(
            data, cfg.vocabulary, cfg.vocab_size, cfg.min_documents, first
        )
        length = length or title_sets.DEFAULT_TITLE_WORDS
        domain = DOMAINS.index(data.domain_to_title)
        return Profile(vocabulary, data.text, domain, length, data.repeated)

    @cached_property
    def batcher(self) -> Batcher:
        return self.profile.batcher(self.data.lexicon)

    @property
    def _target_title_limit(self) -> int | None:
        given = str(self.cfg.target_titles)
        if given == "all" or (given == "0" and self._from_checkpoint):  # as format 1 stores "all"
            return None
        if not given.isdecimal() or not int(given):
            raise UserError(
                f"--target-titles takes a number above 0 or 'all', not {given}; "
                "to use none, leave target out of --train-on"
            )
        return int(given)

    @property
    def source_dictionary(self) -> LexiconDictionary:
        return self._dictionary

    target_dictionary = source_dictionary

    # Checkpoints

    def state_dict(self) -> dict[str, Any]:
        return self.profile.state()

    def load_state_dict(self, state_dict: dict[str, Any]) -> None:
        if "vocabulary" not in state_dict:
            raise UserError("the checkpoint was not trained with --task adversarial_titling")
        if not self._from_checkpoint:  # the rest of an ensemble must match the first
            self.profile, self._from_checkpoint = Profile.from_state(state_dict), True

    # Training

    def build_model(self, cfg: Any, from_checkpoint: bool = False) -> Any:
        require_known(getattr(cfg, "_name", None))
        self._model = super().build_model(cfg, from_checkpoint)
        if not (self._from_checkpoint or self.cfg.vocabulary_of):
            self._model.network.pretrain(
                Corpus(self.data, self.batcher, self.cfg.seed, self.cfg.train_share)
            )
        return self._model

    def build_criterion(self, cfg: Any, from_checkpoint: bool = False) -> TitleLoss:
        criterion = super().build_criterion(cfg)
        if not isinstance(criterion, TitleLoss):
            raise UserError("--criterion must be title_loss, domain_adversarial or domain_mixing")
        self._model.train_classifier(criterion.classifier)
        self._criterion = criterion
        return criterion

    def load_dataset(self, split: str, combine: bool = False, **kwargs: Any) -> None:
        domain, _, part = split.rpartition(".")
        if part not in SPLITS or domain not in ("", *DOMAINS):
            raise UserError(f"{split} is no split: use train, valid or test, or as in source.test")
        if self._criterion is None:  # only the commands that decode build none
            self.datasets[split] = self._to_decode(domain or self.data.domain_to_title, part)
        else:
            if part == "test":
                domain = domain or self.data.domain_to_title
            self.datasets[split] = self._titled(domain or self.cfg.train_on, part, self._criterion)

    def _to_decode(self, domain: str, split: str) -> DecodingDataset:
        documents = self.data.rows(domain, split, "documents")
        if not len(documents):
            raise UserError(f"the {split} split of the {domain} domain is empty")
        titles = self.data.rows(domain, split, "titles")
        return DecodingDataset(
            documents, titles if len(titles.ids) else None, DOMAINS.index(domain)
        )

    def _titled(self, train_on: str, split: str, criterion: TitleLoss) -> TitledDataset:
        sets = []
        for name, weight in title_sets.parse_mixture(train_on).items():
            chosen = title_sets.select(self.data, name, split, self._target_title_limit)
            if split == "train":
                chosen = chosen.share(self.cfg.train_share)
            elif split == "valid":
                chosen = chosen.first(self.cfg.valid_titles)
            if self.cfg.vocabulary_of:  # it may have word statistics for its own domain only
                chosen = replace(chosen, domain=self.profile.domain)
            sets.append(replace(chosen, weight=weight))
        domains, other = {titled.domain for titled in sets}, None
        if criterion.needs_other_domain:
            if len(domains) > 1:
                raise UserError("domain_adversarial needs --train-on to name one domain's titles")
            name = DOMAINS[1 - domains.pop()]
            other = self.data.rows(name, "train" if split == "train" else "valid", "documents")
            other = other if len(other) else self.data.rows(name, "train", "documents")
        elif criterion.classifier and len(domains) == 1:
            raise UserError("domain_mixing needs both domains, as in --train-on source,artificial")
        batcher = self._model.network.batcher(self.profile, self.data.lexicon)
        return TitledDataset(sets, batcher, other, split == "train", self.cfg.sort_titles)

    def get_batch_iterator(
        self,
        dataset: PlannedDataset,
        max_tokens: int | None = None,
        max_sentences: int | None = None,
        seed: int = 1,
        num_shards: int = 1,
        shard_id: int = 0,
        num_workers: int = 0,
        epoch: int = 1,
        **unused: Any,
    ) -> EpochBatchIterator:
        sampler = partial(
            plan_batches, seed=seed, max_tokens=max_tokens, max_documents=max_sentences,
            shards=num_shards,
        )  # fmt: skip
        return EpochBatchIterator(
            dataset, dataset.collater, sampler, num_shards=num_shards, shard_id=shard_id,
            num_workers=num_workers if torch.cuda.is_available() else 0,  # cores are for training
            epoch=epoch, disable_shuffling=True,
        )  # fmt: skip

    def train_step(
        self,
        sample: Sample,
        model: Any,
        criterion: Any,
        optimizer: Any,
        update_num: int,
        **kwargs: Any,
    ) -> Any:
        if update_num == criterion.snapshot_update and Path(self.cfg.save_dir).is_dir():
            with atomic(Path(self.cfg.save_dir, "ramp_midway.pt")) as path:
                torch.save(self._model.state_dict(), path)
        return super().train_step(sample, model, criterion, optimizer, update_num, **kwargs)

    # Decoding

    def build_generator(self, models: list[Any], args: Any, **kwargs: Any) -> Any:
        networks = [model.network for model in models]
        if folder := self._model_folder():
            stored = model_folder.read_decoding_settings(folder)
        else:
            stored = SearchSettings.usual(networks[0], self.profile.title_length)
        if self.cfg.title_length >= 0:
            stored = replace(stored, title_length=self.cfg.title_length)
        settings = search_settings(args, stored)
        if isinstance(networks[0], PretrainedNetwork):
            if len(networks) > 1 or args.score_reference or args.sampling:
                raise UserError(
                    "--arch pretrained has no ensembles, --score-reference or --sampling"
                )
            return PretrainedGenerator(networks[0], self.profile, settings, args.nbest)
        return Generator(
            NetworkModel(networks, self.profile, settings), args.nbest, args.score_reference
        )

    def _model_folder(self) -> Path | None:
        """The one that was given as the data, or else the one that --path starts in."""
        paths = OmegaConf.select(self.cfg, "model_paths", throw_on_resolution_failure=False)
        first = Path((paths or "").split(os.pathsep)[0])
        folders = [Path(self.cfg.data)]
        if first.name == WEIGHTS:
            folders.append(first.parent)
        return next(filter(is_small_model, folders), None)

    def inference_step(
        self, generator: Generator, models: Any, sample: Sample, prefix_tokens: Any = None, **_: Any
    ) -> list[list[Sample]]:
        return generator.generate(sample, self.batcher, prefix_tokens)

    def build_tokenizer(self, args: Any) -> Detokenizer:
        return Detokenizer(self.profile.text)

    def get_interactive_tokens_and_lengths(
        self, lines: list[str], encode_fn: Any
    ) -> tuple[list[np.ndarray], list[int]]:
        # Earlier lines have been printed, so their words can go.
        self.batcher = self.profile.batcher()
        rows = [self.batcher.lexicon.encode(self.profile.text.split(line)) for line in lines]
        return rows, [len(row) for row in rows]

    def build_dataset_for_inference(
        self, src_tokens: list[np.ndarray], src_lengths: list[int], **kwargs: Any
    ) -> DecodingDataset:
        return DecodingDataset(src_tokens, None, None)
