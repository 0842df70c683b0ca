"""Hugging Face models: fetch one by name, and keep it whole in a folder of ours."""

import json
from pathlib import Path
from typing import Any

from torch import nn

from wrg.errors import WrgError
from wrg.extras import optional_module


def _transformers() -> Any:
    transformers = optional_module("transformers", "bench", "a Hugging Face model")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def fetch(name: str, kind: str) -> tuple[Any, Any]:
    """The network of class `kind` and its `tokenizers.Tokenizer`, from a name on the hub or a folder."""
    transformers = _transformers()
    try:
        network = getattr(transformers, kind).from_pretrained(
            name, use_safetensors=True, trust_remote_code=False
        )
        tokenizer = transformers.AutoTokenizer.from_pretrained(
            name, trust_remote_code=False
        ).backend_tokenizer
    except (OSError, ValueError, AttributeError) as error:
        cause = str(error).strip().partition("\n")[0][:150]
        mend = "give the name or folder of a Hugging Face model with safetensors weights and a fast tokenizer"
        raise WrgError(f"{name}: cannot load this model ({cause}); {mend}") from error
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return network.float(), tokenizer


def describe(network: Any, tokenizer: Any) -> dict[str, str]:
    """The files from which `rebuild` makes both again, weights apart."""
    return {"config.json": network.config.to_json_string(), "tokenizer.json": tokenizer.to_str()}


def rebuild(folder: Path, kind: str) -> tuple[Any, Any]:
    """A network with random weights, and its tokenizer."""
    transformers = _transformers()
    from tokenizers import Tokenizer

    config = transformers.AutoConfig.for_model(**json.loads((folder / "config.json").read_bytes()))
    network = getattr(transformers, kind).from_config(config, trust_remote_code=False)
    return network.float(), Tokenizer.from_file(str(folder / "tokenizer.json"))


def without_dropout(network: nn.Module) -> None:
    """Drawing the masks is a third of a step on a CPU, and an epoch or two does not overfit."""
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = 0.0
        elif isinstance(getattr(module, "dropout", None), float):
            module.dropout = 0.0  # type: ignore[assignment]
