"""A few readable lines on standard error, while fairseq's JSON log goes to a file."""

import logging
import sys
from functools import cache

from fairseq_asada.evaluation.training_log import LABELS, parse_line

_SECONDS_BETWEEN_LINES = 15


class _ProgressHandler(logging.Handler):
    last_shown = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        split, point = parse_line(f"| {record.name} | {record.getMessage()}") or ("", {})
        is_due = record.created - self.last_shown > _SECONDS_BETWEEN_LINES
        if split == "valid" or (point and is_due):
            self.last_shown = record.created
            figures = ", ".join(f"{LABELS[key]} {point[key]:.3f}" for key in LABELS if key in point)
            print(f"  update {point['num_updates']:.0f}, {split}: {figures}", file=sys.stderr)


@cache
def show_progress() -> None:
    logging.getLogger("fairseq.logging.progress_bar").addHandler(_ProgressHandler())
