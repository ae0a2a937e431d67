"""The few things that examples/common.sh asks of Python. It must start quickly."""

import shlex
import socket
import sys
import time
from pathlib import Path

import fairseq_asada
from fairseq_asada.errors import UserError
from fairseq_asada.files import key_of
from fairseq_asada.pipeline.training_log import LABELS, parse_line

_SECONDS_BETWEEN_LINES = 15


def facts(folder: str) -> None:
    from fairseq_asada.data.prepared import Prepared
    from fairseq_asada.data.title_sets import STORED_SETS

    data = Prepared(Path(folder))
    values: dict[str, object] = {
        "PLUGIN": fairseq_asada.__path__[0],
        "DATA_DIGEST": key_of(*map(data.manifest.get, ("digest", "tokenizer", "artificial_unit"))),
        "TITLES_DIGEST": data.manifest["titles_digest"],
    }
    for name, (domain, side) in STORED_SETS.items():
        values[name.upper()] = data.title_count(domain, "train", side)
    has_target = "target" in data.domains
    values["UNTITLED"] = len(data.rows("target", "train", "documents")) if has_target else 0
    for name, value in values.items():
        print(f"{name}={shlex.quote(str(value))}")


def same_genre(folder: str) -> None:
    from fairseq_asada.data.genre import SAME_GENRE_BITS, genre_distance
    from fairseq_asada.data.prepared import Prepared

    distance = genre_distance(Prepared(Path(folder)))
    print(f"the domains' function words differ by {distance:.3f} bits", file=sys.stderr)
    print("yes" if distance < SAME_GENRE_BITS else "no")


def key(*parts: str) -> None:
    print(key_of(fairseq_asada.__version__, *parts))


def port() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        print(free.getsockname()[1])


def progress(log: str) -> None:
    """Keep the whole log, and show a line now and then."""
    shown = 0.0
    with Path(log).open("ab", buffering=0) as stream:
        for line in sys.stdin.buffer:
            stream.write(line)
            split, point = parse_line(line.decode(errors="replace")) or ("", {})
            if split == "valid" or (point and time.time() - shown > _SECONDS_BETWEEN_LINES):
                shown = time.time()
                figures = ", ".join(f"{LABELS[k]} {point[k]:.3f}" for k in LABELS if k in point)
                print(f"  update {point['num_updates']:.0f}, {split}: {figures}", file=sys.stderr)


if __name__ == "__main__":
    try:
        globals()[sys.argv[1]](*sys.argv[2:])
    except (UserError, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
