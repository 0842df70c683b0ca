"""Where a network runs, and in what precision it trains there."""

import torch

from wrg.errors import WrgError


def choose_device(name: str) -> torch.device:
    """`auto` is the GPU if there is one."""
    if name not in ("auto", "cpu", "cuda"):
        raise WrgError(f"unknown device {name!r}: use auto, cpu or cuda")
    if name == "cuda" and not torch.cuda.is_available():
        raise WrgError("PyTorch finds no CUDA GPU; use --device cpu, or install a CUDA build of PyTorch")
    return torch.device("cuda" if name != "cpu" and torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the device computes in bfloat16 natively. Of a CPU, older PyTorch cannot tell."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return hasattr(torch.cpu, "get_capabilities") and bool(torch.cpu.get_capabilities().get("avx512_bf16"))
