"""The settings of a network and of its training."""

from dataclasses import dataclass

from wrg.errors import WrgError


@dataclass(frozen=True, kw_only=True)
class NetworkSettings:
    """Sizes, saved beside the weights. `hidden` and `edge_width` count both directions of an LSTM.

    The benchmark's ablations turn `edge_attention` or `dependencies` off.
    """

    input_width: int = 192
    hidden: int = 256
    message_width: int = 96
    edge_width: int = 96
    heads: int = 4
    suffix_buckets: int = 2048
    dropout: float = 0.15
    edge_attention: bool = True
    dependencies: bool = True


@dataclass(frozen=True, kw_only=True)
class FitSettings:
    """How to train.

    Batches have `batch_tokens` tokens, or else `batch_sentences` sentences. An epoch reads at most
    `epoch_sentences` of the training sentences. With a `rate_decay`, training is plain Adam whose rate is
    multiplied by it after each epoch: no warm-up, weight decay or averaging.
    """

    epochs: int = 10
    seed: int = 0
    validation: float = 0.05
    patience: int = 3
    learning_rate: float = 2.5e-3
    batch_tokens: int = 1600
    batch_sentences: int | None = None
    epoch_sentences: int | None = None
    rate_decay: float | None = None

    def __post_init__(self) -> None:
        for name in ("epochs", "patience", "batch_tokens", "learning_rate"):
            if not (value := getattr(self, name)) > 0:
                raise WrgError(f"{name} is {value}; make it more than 0")
        if not 0 < self.validation < 1:
            raise WrgError(f"validation is {self.validation}; make it a share between 0 and 1")
        if self.seed < 0:
            raise WrgError(f"seed is {self.seed}; make it 0 or more")
