"""Converts a Hugging Face model, once, to a folder that CTranslate2 runs without torch."""

import shutil
import sys
from pathlib import Path
from typing import Any

from platformdirs import user_cache_path

from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic, key_of, locked, write_json
from fairseq_asada.titling.folder import found_in, is_small_model

FORMAT = 1
MANIFEST = "pretrained.json"
TOKENIZER = "tokenizer.json"
_MESSAGE = "\0"  # stands for the user's message in a chat template


def folder_named(model: str) -> Path:
    """Where the model is, if ``model`` names a folder and not a download."""
    path = Path(model).expanduser()
    # A folder with a config.json is the model itself, whatever else it holds.
    return path if (path / "config.json").is_file() else found_in(path)


def is_converted(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def converted(model: str) -> Path:
    """The converted folder of a model's name or folder. Only the first call needs a network."""
    given = folder_named(model)
    if is_converted(given):
        return given
    cache = user_cache_path("fairseq-asada")
    folder = cache / f"{given.name}-{key_of(FORMAT, identity(model))}"
    if not folder.is_dir():
        require_hugging_face_model(model)
        with locked(cache):
            for left_by_a_kill in cache.glob(".partial-*"):
                shutil.rmtree(left_by_a_kill)
            if not folder.is_dir():
                print(f"preparing {model} in {cache}; this happens once", file=sys.stderr)
                with atomic(folder) as scratch:
                    convert(str(given) if given.is_dir() else model, scratch)
    return folder


def identity(model: str) -> list[Any]:
    """A model's name, or the state of its folder, which may have been trained further."""
    folder = folder_named(model)
    if not folder.is_dir():
        return [model]
    files = sorted(filter(Path.is_file, folder.resolve().iterdir()))
    return [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in files]


def convert(model: str, destination: Path) -> None:
    import transformers  # slow to import, with torch
    from ctranslate2.converters import TransformersConverter

    transformers.logging.set_verbosity_error()
    try:
        config = transformers.AutoConfig.from_pretrained(model)
        tokenizer: Any = transformers.AutoTokenizer.from_pretrained(model)
        TransformersConverter(model).convert(str(destination), quantization="int8")
    except (OSError, ValueError) as error:
        raise UserError(f"cannot load {model}: {str(error).splitlines()[0]}") from error
    tokenizer.backend_tokenizer.save(str(destination / TOKENIZER))
    manifest = {"format": FORMAT, "encoder_decoder": config.is_encoder_decoder, "chat": None}
    if tokenizer.chat_template and not config.is_encoder_decoder:
        chat = tokenizer.apply_chat_template(
            [{"role": "user", "content": _MESSAGE}],
            add_generation_prompt=True,
            enable_thinking=False,
            tokenize=False,
        )
        manifest["chat"] = chat.split(_MESSAGE)
    write_json(destination / MANIFEST, manifest)


def require_hugging_face_model(name: str) -> None:
    """Fails at once, where the download itself would try again for minutes."""
    from huggingface_hub import errors, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache

    folder = folder_named(name)
    if is_converted(folder):
        raise UserError(
            f"{name} was exported for titling, and cannot be trained further: start from a "
            "Hugging Face model, with the earlier titles and the new ones together"
        )
    if is_small_model(folder):
        raise UserError(
            f"{name} is a small model, and not a pretrained one: use it with `title {name} FILE`, "
            f"or continue it with `run --from {name}`"
        )
    if folder.is_dir():
        return
    try:
        if not isinstance(try_to_load_from_cache(name, "config.json"), str):
            get_hf_file_metadata(hf_hub_url(name, "config.json"), timeout=10)
    except (errors.HFValidationError, errors.HfHubHTTPError) as error:
        raise UserError(f"{name} is neither a folder nor a model that can be downloaded") from error
    except Exception as error:  # the errors of a failed connection depend on the hub's client
        raise UserError(
            f"cannot download {name}: {error}. Without a network, give a folder that holds the "
            "model to --pretrained or --teacher, or train with --teacher none"
        ) from error
