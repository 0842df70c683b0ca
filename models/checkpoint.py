"""All that training needs to go on after an interruption, kept in safetensors."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save
from torch import nn

from wrg.errors import InputError
from wrg.folders import FolderFormat

CHECKPOINT = FolderFormat("wrg-checkpoint", 1, "wrg fit")


def checkpoint_beside(output: str | PathLike[str]) -> Path:
    """Where the run that makes `output` keeps its checkpoint. It raises if something else is there."""
    path = Path(f"{Path(output).resolve()}.checkpoint")
    CHECKPOINT.check_target(path)
    return path


@dataclass
class TrainingState:
    """`run` holds what a resumed run must share with this one. `average` trails `network`."""

    run: dict[str, Any]
    network: nn.Module
    average: nn.Module
    best: nn.Module
    optimiser: torch.optim.Optimizer
    history: list[tuple[Any, ...]] = field(default_factory=list)

    def _networks(self) -> dict[str, nn.Module]:
        return {"network": self.network, "average": self.average, "best": self.best}

    def save(self, path: Path) -> None:
        groups = {name: learned(network) for name, network in self._networks().items()}
        groups |= {str(n): moments for n, moments in self.optimiser.state_dict()["state"].items()}
        tensors = {
            f"{g}/{name}": t.detach().cpu() for g, group in groups.items() for name, t in group.items()
        }
        with CHECKPOINT.write(path, {"run": self.run, "history": self.history}) as folder:
            (folder / "state.safetensors").write_bytes(save(tensors))

    def load(self, path: Path) -> None:
        """Take up the checkpoint at `path`. If there is none, training starts from the beginning."""
        if not path.exists():
            return
        with CHECKPOINT.read(path) as (folder, settings):
            if changed := [name for name in self.run if settings["run"].get(name) != self.run[name]]:
                problem = f"that run had other {' and '.join(changed)}; give the same, or leave out --resume"
                raise InputError(path, problem)
            groups: dict[str, dict[str, torch.Tensor]] = {}
            for key, tensor in load_file(folder / "state.safetensors").items():
                group, name = key.split("/")
                groups.setdefault(group, {})[name] = tensor
            for name, network in self._networks().items():
                network.load_state_dict(network.state_dict() | groups.pop(name))
            moments = {int(n): group for n, group in groups.items()}
            self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": moments})
            self.history = [tuple(row) for row in settings["history"]]


def learned(network: nn.Module) -> dict[str, torch.Tensor]:
    """What training changes: the parameters that are not frozen, and buffers such as running means."""
    kept = network.state_dict()
    buffers = {
        name: t for name, t in network.named_buffers() if name in kept and not name.endswith("vectors")
    }
    return {name: t for name, t in network.named_parameters() if t.requires_grad} | buffers
