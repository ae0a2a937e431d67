"""The settings of `prepare`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fairseq_asada.options import option


@dataclass(frozen=True)
class PrepareSettings:
    source_domain: Sequence[Path] = option(
        (), "files or folders of titled text", nargs="+", action="extend", type=Path, metavar="PATH"
    )
    target_domain: Sequence[Path] = option(
        (), "files or folders of the text to title", nargs="+", action="extend", type=Path,
        metavar="PATH",
    )  # fmt: skip
    max_words: int = option(200, "cut documents to this many words and punctuation marks")
    max_source_title_words: int = option(14, "leave out longer source-domain titles")
    max_target_title_words: int = option(10, "leave out longer target-domain training titles")
    artificial_unit: str = option(
        "auto",
        "what the paper's artificial titles are; auto takes sentences if most documents have "
        "a short one",
        choices=["auto", "sentence", "clause"],
    )
    artificial_titles: Path | None = option(
        None, "target-domain documents with titles made elsewhere", type=Path, metavar="FILE"
    )
    clean: bool = option(False, "keep only the author's own words: no markup, boilerplate or log")
    keep_target_titles: bool = option(False, "store the target domain's training titles")
    keep_text: bool = option(False, "store the text beside its tokens, for --arch pretrained")
    tokenized: bool = option(False, "the text is already tokenised: split it on spaces only")

    def inputs(self) -> list[Path]:
        return [*self.source_domain, *self.target_domain, *filter(None, [self.artificial_titles])]
