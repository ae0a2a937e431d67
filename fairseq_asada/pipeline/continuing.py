"""The model that `run --from` continues, and the corrected titles that the new one remembers."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from itertools import islice
from pathlib import Path

import torch

from fairseq_asada.checkpoints import Checkpoint, read_checkpoint, restore
from fairseq_asada.cleaning import Cleaner
from fairseq_asada.data.groundwork import Groundwork
from fairseq_asada.data.profile import Profile
from fairseq_asada.data.sampling import training_records
from fairseq_asada.decoding import model_folder
from fairseq_asada.decoding.settings import SearchSettings
from fairseq_asada.errors import UserError, warn_once
from fairseq_asada.files import atomic, digest_of, key_of
from fairseq_asada.options import flag_for
from fairseq_asada.pretrained.fine_tuned import is_fine_tuned
from fairseq_asada.records.output.cells import as_written
from fairseq_asada.records.record import ReadOptions, Record
from fairseq_asada.text.secrets import without_secrets
from fairseq_asada.text.tokenizer import fingerprint
from fairseq_asada.titling.folder import WEIGHTS, found_in

MAX_CORRECTIONS = 100_000  # whatever loads the model holds them all in memory


@dataclass(frozen=True)
class Start:
    checkpoint: Checkpoint
    digest: str
    profile: Profile
    search: SearchSettings
    flags: list[str]  # with which fairseq-train builds the same network

    @classmethod
    def read(cls, model_dir: Path) -> "Start":
        if is_fine_tuned(model_dir):
            raise UserError(f"{model_dir} is a fine-tuned model, which --from cannot continue")
        folder = found_in(model_dir)
        search = model_folder.read_decoding_settings(folder)
        weights = folder / WEIGHTS
        checkpoint = read_checkpoint(weights)
        network, profile = restore(checkpoint, weights)
        flags = ["--arch", checkpoint["cfg"]["model"]["_name"]]
        for field in fields(network.config):
            flag, value = flag_for(field.name), getattr(network.config, field.name)
            flags += [flag] * value if isinstance(value, bool) else [flag, str(value)]
        profile = replace(profile, title_length=search.title_length)
        return cls(checkpoint, digest_of([weights]), profile, search, flags)

    def corrected(self, target: Sequence[Path], options: ReadOptions) -> "Start":
        """A later title for a document replaces an earlier one."""
        corrections = dict(self.profile.corrections)
        for _, record in training_records(target, options, hold_out=False):
            if not options.title_field:
                _require_one_title_column(record)
            if title := " ".join(without_secrets(as_written(record.title)).split()):
                key = fingerprint(as_written(record.text))
                corrections.pop(key, None)
                corrections[key] = title
        if excess := max(0, len(corrections) - MAX_CORRECTIONS):
            warn_once(f"the model remembers only the last {MAX_CORRECTIONS:,} titles word for word")
        kept = dict(islice(corrections.items(), excess, None))
        return replace(self, profile=replace(self.profile, corrections=kept))

    def fitted(self, groundwork: Groundwork, corrects: bool) -> Groundwork:
        """New text is split as the model's own was. No correction is held out."""
        new_lines = [] if corrects else groundwork.repeated
        cleaner = Cleaner(self.profile.repeated.union(new_lines))
        return Groundwork(self.profile.text, cleaner, groundwork.lessons, hold_out=not corrects)

    def variables(self, work: Path) -> dict[str, str]:
        """For continue.sh. It gets a copy, since the run may replace the model's own folder."""
        key = key_of(self.digest, self.profile.title_length, self.profile.corrections)
        copy = work / f"start-{key}.pt"
        with atomic(copy) as path:
            torch.save({**self.checkpoint, "task_state": self.profile.state()}, path)
        return {"START": str(copy), "START_FLAGS": " ".join(self.flags)}


def _require_one_title_column(record: Record) -> None:
    """A file that `title --output` wrote may have old titles too. Either may be corrected."""
    if record.title_keys and "generated_title" in record.columns:
        raise UserError(
            f"the corrections could be in {'.'.join(record.title_keys)!r} or in 'generated_title': "
            "choose one with --title-field"
        )
