"""A network's weights in a folder."""

from pathlib import Path

import torch
from safetensors.torch import load_file, save

_FILE = "weights.safetensors"


def write_weights(folder: Path, network: torch.nn.Module) -> None:
    """In half precision."""
    weights = {
        name: (tensor.half() if tensor.is_floating_point() else tensor).cpu().contiguous()
        for name, tensor in network.state_dict().items()
    }
    (folder / _FILE).write_bytes(save(weights))


def read_weights(folder: Path) -> dict[str, torch.Tensor]:
    return load_file(folder / _FILE)
