"""Time fairseq-asada beside its peers, through the real commands. Run it on idle cores."""

import argparse
import logging
import os
import platform
import re
from importlib.metadata import version
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.busy_core import busy_core
from benchmarks.commands import commands
from benchmarks.pretrained import pretrained
from benchmarks.race import race
from benchmarks.scale import preparing, scaling
from benchmarks.sizes import sizes
from benchmarks.stock_lstm import paper_size

QUICK = {"paper-size": paper_size, "pretrained": pretrained, "prepare": preparing}
PARTS = {
    **QUICK,
    "sizes": sizes,
    "commands": commands,
    "busy-core": busy_core,
    "race": race,
    "scaling": scaling,
}


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return f"{next(iter(names), platform.machine())}, {os.cpu_count()} cores"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("posts", type=Path, help="a folder of titled train, valid and test files")
    parser.add_argument("other_domain", type=Path, help="titled text of another domain")
    parser.add_argument("--work", type=Path, default=Path("runs/benchmark"))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--model", type=Path, help="a default model for posts (default: train one)")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(QUICK))
    parser.add_argument("--batch", type=int, default=16, help="of the paper-size part")
    parser.add_argument("--gpu", action="store_true", help="let both sides use a GPU")
    args = parser.parse_args()
    logging.disable(logging.INFO)  # importing fairseq would write into the table
    if not args.gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    work = args.work / f"batch-{args.batch}"
    work.mkdir(parents=True, exist_ok=True)
    bench = Bench(args.posts, args.other_domain, work, args.threads, args.batch, args.model)
    print(f"{hardware()}; {args.threads} thread(s); torch {version('torch')}\n")
    print("| What | Ours | Other | Times better |\n| --- | --- | --- | --- |")
    for part in args.parts:
        for what, ours, peer, unit in PARTS[part](bench):
            ratio = ours / peer if unit == "documents/s" else peer / ours
            print(f"| {what} | {ours:,.1f} {unit} | {peer:,.2f} | {ratio:,.2f} |", flush=True)


if __name__ == "__main__":
    main()
