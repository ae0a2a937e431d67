"""All that a recipe's script needs to know, as shell variables.

`run` writes them to a file before it calls the script. A script that is called by hand asks for
them once, with ``python -m fairseq_asada.pipeline.facts DATA``.
"""

import shlex
import sys
from pathlib import Path

from fairseq_asada.data.genre import SAME_GENRE_BITS, genre_distance
from fairseq_asada.data.prepared import Prepared
from fairseq_asada.data.title_sets import STORED_SETS
from fairseq_asada.errors import UserError
from fairseq_asada.files import key_of, write_text
from fairseq_asada.provenance import code_digest


def facts(data: Prepared) -> dict[str, str | int]:
    import torch  # slow to import

    manifest, distance = data.manifest, genre_distance(data)
    has_target = "target" in data.domains
    return {
        # How many training titles each set has: SOURCE, TARGET, ARTIFICIAL, LEAD1 and TEACHER.
        **{
            name.upper(): data.title_count(domain, "train", side)
            for name, (domain, side) in STORED_SETS.items()
        },
        "UNTITLED": len(data.rows("target", "train", "documents")) if has_target else 0,
        "HAS_ALTERNATIVES": int(
            data.confidences() is not None
            and data.title_count("target", "train", "alternatives") > 0
        ),
        "GENRE_BITS": f"{distance:.3f}",
        "SAME_GENRE": int(distance < SAME_GENRE_BITS),
        # Every stage depends on these two.
        "DATA_DIGEST": key_of(
            data.text.state(),
            sorted(data.repeated),
            *map(manifest.get, ("digest", "artificial_unit", "code_digest")),
        ),
        "TRAINING_CODE_DIGEST": code_digest("fairseq_asada.plugins", "fairseq_asada.decoding"),
        # A stage names these in DEPENDS_ON.
        "TITLES_DIGEST": manifest["titles_digest"],  # the target domain's real and teacher titles
        "TUNING_CODE_DIGEST": code_digest("fairseq_asada.pipeline.abs_plus"),
        "PLUGIN": str(Path(__file__).parents[1]),
        "GPUS": torch.cuda.device_count(),
    }


def as_shell(values: dict[str, str | int]) -> str:
    return "".join(f"{name}={shlex.quote(str(value))}\n" for name, value in values.items())


def write_facts(data: Prepared) -> Path:
    """Write them beside the prepared folder, and return the file."""
    path = data.folder.with_name(f"facts-of-{data.folder.name}.sh")
    write_text(path, as_shell(facts(data)))
    return path


if __name__ == "__main__":
    try:
        print(as_shell(facts(Prepared(Path(sys.argv[1])))), end="")
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
