"""Every repair to fairseq, each with its cause. Nothing else patches it."""

import argparse
import logging
import os
import shutil
import sys
import warnings
from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from pathlib import Path
from types import TracebackType
from typing import Any

import torch
from fairseq import checkpoint_utils, distributed_utils, utils
from fairseq.file_io import PathManager
from fairseq.optim.amp_optimizer import AMPOptimizer
from fairseq.tasks import TASK_DATACLASS_REGISTRY
from fairseq.trainer import Trainer
from omegaconf import open_dict

from fairseq_asada.checkpoints import safely_loading
from fairseq_asada.errors import UserError
from fairseq_asada.files import atomic
from fairseq_asada.networks.architectures import require_known

_TRAIN_COMMAND = sys.modules.get("fairseq_cli.train")


def _around(owner: Any, name: str) -> Callable[[Callable[..., Any]], None]:
    """Replace ``owner.name`` by a function that gets the original as its first argument."""

    def replace(repair: Callable[..., Any]) -> None:
        original = getattr(owner, name)
        setattr(owner, name, wraps(original)(lambda *a, **k: repair(original, *a, **k)))

    return replace


@_around(checkpoint_utils, "load_checkpoint_to_cpu")
def _load_only_data(original: Any, path: str, *args: Any, **kwargs: Any) -> Any:
    """torch loads only plain data by default, and fairseq's checkpoints hold a little more."""
    with safely_loading(path):
        state = original(path, *args, **kwargs)
    if any(word.endswith("adversarial_titling") for word in sys.argv):
        # fairseq-validate would otherwise build whatever task and model the file names.
        require_known(getattr(state["cfg"].model, "_name", None))
        if getattr(state["cfg"].task, "_name", None) != "adversarial_titling":
            raise UserError(f"{path} was not trained with --task adversarial_titling")
    return state


@_around(checkpoint_utils, "load_checkpoint_to_cpu")
def _complete_an_export(
    original: Any, path: str, arg_overrides: Any = None, *args: Any, **kwargs: Any
) -> Any:
    """fairseq-validate overrides only settings that a file has, and model.pt leaves most out."""
    state = original(path, arg_overrides, *args, **kwargs)
    cfg: Any = state.get("cfg") or {}
    name = "adversarial_titling"
    if "criterion" not in cfg and getattr(cfg.get("task"), "_name", None) == name:
        known = {field.name for field in fields(TASK_DATACLASS_REGISTRY[name])}
        with open_dict(cfg):
            cfg.task.update({k: v for k, v in (arg_overrides or {}).items() if k in known})
            cfg.criterion = {"_name": "title_loss"}
    return state


@_around(PathManager, "copy")
def _copy_atomically(original: Any, source: str, destination: str, overwrite: bool = False) -> bool:
    """The last and best checkpoints are plain copies, which a kill would leave cut off."""
    with atomic(Path(destination)) as path:
        shutil.copyfile(source, path)
    return True


@_around(utils, "import_user_module")
def _skip_this_package(original: Any, args: Any) -> None:
    """fairseq compares an unnormalised path, and takes this package for a namesake."""
    user_dir = getattr(args, "user_dir", None)
    if user_dir is None or Path(user_dir).name != __package__:
        original(args)


def _patience() -> dict[str, Any]:
    """Early stopping keeps its count on a function, and checkpoints leave it out."""
    return vars(_TRAIN_COMMAND.should_stop_early) if _TRAIN_COMMAND else {}


@_around(Trainer, "state_dict")
def _save_patience(original: Any, trainer: Trainer) -> Any:
    state = original(trainer)
    state["extra_state"]["patience"] = dict(_patience())
    return state


@_around(checkpoint_utils, "load_checkpoint")
def _resume(original: Any, cfg: Any, trainer: Trainer, **kwargs: Any) -> Any:
    # Broadcasting a checkpoint pickles its configuration, which torch then refuses.
    trainer.cfg.checkpoint.load_checkpoint_on_all_dp_ranks = True
    extra_state, epoch_iterator = original(cfg, trainer, **kwargs)
    if trainer.get_num_updates():  # not when a new stage starts from another's weights
        _patience().update(extra_state.get("patience", {}))
    return extra_state, epoch_iterator


@_around(distributed_utils, "infer_init_method")
def _join_torchrun(original: Any, cfg: Any, **kwargs: Any) -> None:
    """Under torchrun on CPUs, fairseq trains each rank alone, or divides by its 0 GPUs."""
    if int(os.getenv("WORLD_SIZE", 1)) == 1:
        original(cfg, **kwargs)
        return
    cfg.distributed_init_method, cfg.distributed_no_spawn = "env://", True
    cfg.distributed_world_size = int(os.environ["WORLD_SIZE"])
    cfg.distributed_rank = int(os.environ["RANK"])
    cfg.device_id = int(os.getenv("LOCAL_RANK", 0))
    if "--cpu" in sys.argv or not torch.cuda.is_available():  # fairseq's usual wrapper names a GPU
        cfg.distributed_backend, cfg.ddp_backend = "gloo", "legacy_ddp"


@_around(AMPOptimizer, "step")
def _unscale_once(original: Any, optimizer: AMPOptimizer) -> None:
    """--amp unscales the gradients to clip them, and then again in the step.

    It gives torch's scaler the inner optimiser first and its wrapper next, which look like two.
    """
    gradients = [p.grad for p in optimizer.params if p.grad is not None]
    if torch.stack([gradient.isfinite().all() for gradient in gradients]).all():
        optimizer.fp32_optimizer.step()
    optimizer.scaler.update()


def _mend_flags(original: Any, args: Any) -> Any:
    """--bf16 switches --tpu on, and fairseq-generate reads its shard from the wrong flags."""
    if getattr(args, "bf16", False) and "--tpu" not in sys.argv:
        args.tpu = False
    if hasattr(args, "max_update") and args.fp16 and not torch.cuda.is_available():
        raise UserError("training with --fp16 needs a GPU")
    if getattr(args, "lr_scheduler", None) == "polynomial_decay" and not args.total_num_update:
        args.total_num_update = args.max_update  # its documented default, which the parser loses
    if hasattr(args, "beam") and args.num_shards > 1:
        args.distributed_world_size, args.distributed_rank = args.num_shards, args.shard_id
    return original(args)


def _stay_stopped(original: Any, cfg: Any, trainer: Any, task: Any, epoch_itr: Any) -> Any:
    """fairseq makes an update before it asks whether to stop, so resuming would add one."""
    spent = 0 < cfg.checkpoint.patience <= _patience().get("num_runs", 0)
    if spent or 0 < cfg.optimization.max_update <= trainer.get_num_updates():
        return [None], True
    return original(cfg, trainer, task, epoch_itr)


for _command in ("train", "generate", "validate"):
    if _module := sys.modules.get(f"fairseq_cli.{_command}"):
        _around(_module, "convert_namespace_to_omegaconf")(_mend_flags)
if _TRAIN_COMMAND:
    _around(_TRAIN_COMMAND, "train")(_stay_stopped)


def _explain(
    original: Any, kind: type[BaseException], error: BaseException, traceback: TracebackType
) -> None:
    """fairseq's commands show every error as a traceback, some wrapped in a vaguer one."""
    cause: BaseException | None = error
    while cause is not None and not isinstance(cause, UserError | FloatingPointError | OSError):
        cause = cause.__context__
    if isinstance(error, KeyboardInterrupt):
        return
    if cause is None:
        original(kind, error, traceback)
    elif isinstance(cause, FloatingPointError):
        print(
            "error: training stopped on a NaN or infinite gradient; saved checkpoints are intact. "
            "Try a lower --lr",
            file=sys.stderr,
        )
    else:
        print(f"error: {cause}", file=sys.stderr)


if any(name.startswith("fairseq_cli.") for name in sys.modules):
    _around(sys, "excepthook")(_explain)
    # Its usage is hundreds of lines long, and would bury the message that follows it.
    _around(argparse.ArgumentParser, "print_usage")(lambda *_: None)
    os.environ.setdefault("HYDRA_FULL_ERROR", "1")  # or Hydra prints a traceback of its own
    # An import inside fairseq sets the root logger to DEBUG before its commands can set it.
    if logging.root.level == logging.DEBUG:
        logging.root.setLevel(os.environ.get("LOGLEVEL", "INFO").upper())
    warnings.filterwarnings("ignore", module=r"hydra\.")  # fairseq calls it in deprecated ways
    for _noise in ("Hydra 1", "version_base", "'pin_memory'", "`torch.cuda.amp.autocast"):
        warnings.filterwarnings("ignore", f"(?s).*{_noise}")
