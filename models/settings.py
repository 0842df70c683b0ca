"""The settings of a network and of its training."""

from dataclasses import dataclass

from wrg.errors import WrgError


@dataclass(frozen=True, kw_only=True)
class NetworkSettings:
    """Sizes, saved beside the weights. `hidden` and `edge_width` count both directions of an LSTM."""

    input_width: int = 192
    hidden: int = 256
    message_width: int = 96
    edge_width: int = 96
    heads: int = 4
    suffix_buckets: int = 2048
    dropout: float = 0.15


@dataclass(frozen=True, kw_only=True)
class FitSettings:
    """How to train. Without a `learning_rate`, fine-tuning uses a tenth of what a new network gets."""

    epochs: int = 10
    seed: int = 0
    validation: float = 0.05
    patience: int = 3
    learning_rate: float | None = None
    batch_tokens: int = 1600

    def __post_init__(self) -> None:
        for name in ("epochs", "patience", "batch_tokens", "learning_rate"):
            if (value := getattr(self, name)) is not None and not value > 0:
                raise WrgError(f"{name} is {value}; make it more than 0")
        if not 0 < self.validation < 1:
            raise WrgError(f"validation is {self.validation}; make it a share between 0 and 1")
        if self.seed < 0:
            raise WrgError(f"seed is {self.seed}; make it 0 or more")
