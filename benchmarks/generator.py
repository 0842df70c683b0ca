"""The speed of a generator, which is what a user would otherwise split with."""

import time
from collections.abc import Sequence

from wrg.benchmarks.baselines.names import T5_SMALL
from wrg.benchmarks.baselines.t5 import T5

_SENTENCES = 96
_BATCH = 16


def generator_rate(texts: Sequence[str], references: Sequence[str]) -> float:
    """Sentences a second for greedy decoding in batches of like length, forced to the references' length."""
    t5 = T5.new(T5_SMALL)
    pairs = list(zip(texts, references, strict=True))[:: max(1, len(texts) // _SENTENCES)]
    sample = sorted((len(t5.tokenizer.encode(reference)), text) for text, reference in pairs)
    batches = [sample[at : at + _BATCH] for at in range(0, len(sample), _BATCH)]

    def generate(batch: list[tuple[int, str]]) -> None:
        length = round(sum(size for size, _ in batch) / len(batch))
        inputs = t5.inputs([text for _, text in batch])
        t5.network.generate(
            **inputs, min_new_tokens=length, max_new_tokens=length, do_sample=False, num_beams=1
        )

    generate(batches[0][:2])
    start = time.perf_counter()
    for batch in batches:
        generate(batch)
    return len(sample) / (time.perf_counter() - start)
