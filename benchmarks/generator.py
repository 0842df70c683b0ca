"""The speed of a generator, which is what a user would otherwise split with."""

import time
from collections.abc import Sequence

from wrg.errors import WrgError

GENERATOR = "google-t5/t5-small"
_SENTENCES = 96
_BATCH = 16


def generator_rate(texts: Sequence[str], references: Sequence[str]) -> float:
    """Sentences a second for greedy decoding in batches of like length, forced to the references' length."""
    try:
        from transformers import AutoModelForSeq2SeqLM, AutoTokenizer
        from transformers.utils import logging
    except ImportError as error:
        raise WrgError("it needs the extra `bench`") from error
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(GENERATOR)
        model = AutoModelForSeq2SeqLM.from_pretrained(GENERATOR, use_safetensors=True).eval()
    except OSError as error:
        raise WrgError(f"{GENERATOR} could not be downloaded") from error
    pairs = list(zip(texts, references, strict=True))[:: max(1, len(texts) // _SENTENCES)]
    sample = sorted((len(tokenizer(reference).input_ids), text) for text, reference in pairs)
    batches = [sample[at : at + _BATCH] for at in range(0, len(sample), _BATCH)]

    def generate(batch: list[tuple[int, str]]) -> None:
        length = round(sum(size for size, _ in batch) / len(batch))
        inputs = tokenizer([text for _, text in batch], return_tensors="pt", padding=True)
        model.generate(**inputs, min_new_tokens=length, max_new_tokens=length, do_sample=False, num_beams=1)

    generate(batches[0][:2])
    start = time.perf_counter()
    for batch in batches:
        generate(batch)
    return len(sample) / (time.perf_counter() - start)
