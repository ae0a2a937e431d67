"""Atomic writes, manifests with a format number, digests and locks."""

import fcntl
import hashlib
import json
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fairseq_asada.errors import UserError

LOCK = ".fairseq-asada.lock"


@contextmanager
def atomic(destination: Path) -> Iterator[Path]:
    """Yield a scratch path, whose file or folder replaces ``destination`` on success."""
    destination = destination.resolve()
    destination.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".partial-", dir=destination.parent))
    try:
        written = scratch / destination.name
        yield written
        if written.is_dir() and destination.is_dir():
            destination.rename(scratch / f"{destination.name}.old")
        written.replace(destination)
    finally:
        shutil.rmtree(scratch)


def write_text(destination: Path, text: str) -> None:
    with atomic(destination) as path:
        path.write_text(text, encoding="utf-8")


def write_json(destination: Path, value: Any) -> None:
    write_text(destination, json.dumps(value, indent=1) + "\n")


def read_manifest(path: Path, kind: str, version: int) -> dict[str, Any]:
    """Read the JSON file that describes a folder of ours, in format ``version`` or older."""
    if not path.is_file():
        raise UserError(f"{path.parent} is not {kind}: it has no {path.name}")
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        found = int(manifest["format"])
    except (ValueError, KeyError, TypeError, OverflowError) as error:
        raise UserError(f"{path} is damaged or cut off") from error
    if found > version:
        raise UserError(
            f"{path.parent} has format {found}, and this release reads up to {version}: "
            "upgrade fairseq-asada"
        )
    return manifest


def require_replaceable(folder: Path, manifest: str, our_files: list[str]) -> None:
    """Refuse a folder that holds anything but our earlier output, named by glob patterns."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise UserError(f"{folder} is a file: choose another folder")
    patterns = [manifest, *our_files] if (folder / manifest).is_file() else []
    for path in folder.iterdir():
        if not any(path.match(pattern) for pattern in patterns):
            raise UserError(f"{path} would be lost: move it, or choose another folder")


def digest_of(paths: list[Path]) -> str:
    digest = hashlib.blake2b(digest_size=8)
    for path in paths:
        digest.update(f"{path.name}\0{path.stat().st_size}\0".encode(errors="replace"))
        with path.open("rb") as stream:
            while block := stream.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()


def key_of(*described: object) -> str:
    """A short hash of these values, to name the file or folder that is made from them."""
    return hashlib.blake2b(json.dumps(described, default=str).encode(), digest_size=6).hexdigest()


@contextmanager
def locked(folder: Path) -> Iterator[int]:
    """Wait until no other run uses the folder. Children that inherit the lock hold it too."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / LOCK).open("a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"waiting for another run in {folder} to end", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield lock.fileno()
