"""BERTScore, by the bert-score package."""

from collections.abc import Iterable

import torch

from wrg.errors import WrgError
from wrg.extras import optional_module
from wrg.models import pretrained
from wrg.models.devices import choose_device, has_bfloat16


class Scorer:
    """F1 without inverse document frequencies or rescaling, as the package has it by default."""

    def __init__(self, model: str, layer: int, device: str) -> None:
        package = optional_module("bert_score", "bench", "BERTScore")
        depth = pretrained.fetch(model, "AutoModel")[0].config.num_hidden_layers  # which refuses a pickle
        if layer > depth:
            raise WrgError(f"{model} has {depth} layers; give --bertscore-layer a number up to that")
        chosen = choose_device(device)
        self._scorer = package.BERTScorer(model_type=model, num_layers=layer, device=chosen.type)
        # The package asks for RoBERTa's leading space in a way that transformers 5 ignores.
        tokenizer = type(self._scorer._tokenizer)
        self._scorer._tokenizer = tokenizer.from_pretrained(model, add_prefix_space=True)
        # Only the network runs in bfloat16: a cosine near 1 needs more digits.
        cast = torch.autocast(chosen.type, torch.bfloat16, enabled=has_bfloat16(chosen))
        self._scorer._model.forward = cast(self._scorer._model.forward)

    def __call__(self, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str], float]:
        """The score, from 0 to 1, of each pair of a candidate and a reference. Neither may be blank."""
        scores = dict.fromkeys(pairs, 1.0)
        if unlike := [pair for pair in scores if pair[0] != pair[1]]:
            _, _, f1 = self._scorer.score(*map(list, zip(*unlike, strict=True)))
            scores.update(zip(unlike, f1.tolist(), strict=True))
        return scores
