"""Reading fairseq checkpoints as data, without fairseq."""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch

from fairseq_asada.data.profile import Profile
from fairseq_asada.errors import UserError
from fairseq_asada.networks.architectures import build_network
from fairseq_asada.networks.base import TitleNetwork

Checkpoint = dict[str, Any]
_NETWORK = "network."
_OTHER_VOCABULARY = "its weights were trained with another vocabulary"


@contextmanager
def safely_loading(path: Path | str) -> Iterator[None]:
    """Let ``weights_only`` loading admit the inert types that fairseq stores, and name failures."""
    try:
        with torch.serialization.safe_globals([argparse.Namespace, defaultdict, dict]):
            yield
    except pickle.UnpicklingError as error:
        raise UserError(f"{path} is refused: it is damaged, or holds more than data") from error
    except FileNotFoundError as error:
        raise UserError(f"{path} is missing") from error
    except (RuntimeError, EOFError, OSError, KeyError, IndexError) as error:
        raise UserError(f"{path} is damaged or cut off") from error


def read_checkpoint(path: Path) -> Checkpoint:
    with safely_loading(path):
        return torch.load(path, map_location="cpu", weights_only=True)


def restore(checkpoint: Checkpoint, path: Path) -> tuple[TitleNetwork, Profile]:
    try:
        profile = Profile.from_state(checkpoint["task_state"])
        weights = checkpoint["model"]
        if int(weights["vocabulary_digest"]) != profile.vocabulary.digest:
            raise UserError(f"{path}: {_OTHER_VOCABULARY}")
        with torch.random.fork_rng([]):  # loading must not disturb the caller's random numbers
            network = build_network(checkpoint["cfg"]["model"], profile.vocabulary)
        network.load_state_dict(network_weights(weights))
    except (KeyError, TypeError, RuntimeError) as error:
        raise UserError(f"{path} is not a whole fairseq-asada model") from error
    return network.eval(), profile


def network_weights(weights: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
    return {k.removeprefix(_NETWORK): v for k, v in weights.items() if k.startswith(_NETWORK)}
