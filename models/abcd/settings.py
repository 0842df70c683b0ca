"""The sizes of the paper's models, and how each is trained."""

from dataclasses import dataclass

from wrg.models.settings import FitSettings

PRESETS = ("abcd-mlp", "abcd-bilinear")
BILSTM = "bilstm"
WRG_ENCODER = "wrg"
"""The default model's encoder, which with the paper's edges shows what predicate edges add."""

DEFAULT_VECTORS = "en_core_web_md"


@dataclass(frozen=True, kw_only=True)
class AbcdSettings:
    """`encoder` is `bilstm`, `wrg` or a Hugging Face name, of which the top `layers` learn (None: all).

    The benchmark's ablations turn off the `position`al encoding, the `class_weights`, or their `correction`.
    """

    bilinear: bool = False
    encoder: str = BILSTM
    layers: int | None = 2
    hidden: int = 256
    heads: int = 4
    dropout: float = 0.2
    position: bool = True
    class_weights: bool = True
    correction: bool = True

    @property
    def is_pretrained(self) -> bool:
        return self.encoder not in (BILSTM, WRG_ENCODER)


PAPER_HIDDEN = 800
PAPER_TRAINING = FitSettings(epochs=100, learning_rate=1e-4, batch_sentences=64, rate_decay=0.99)
BILSTM_TRAINING = FitSettings(epochs=6, learning_rate=3e-3, batch_tokens=800)
PRETRAINED_TRAINING = FitSettings(epochs=2, learning_rate=1e-3, batch_tokens=640)
