import pytest
import torch

import wrg
from wrg.benchmarks.baselines.generators import fit_generator

needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA GPU")
TEXTS = [
    "Sokuhi was born in Fujian and was ordained at 17.",
    "The mill, which was very old, burned down in May, and nobody rebuilt it.",
    "The plant will close unless a buyer appears.",
]


@needs_gpu
@pytest.mark.parametrize("mode", ["faithful", "all"])
def test_the_gpu_agrees_with_the_cpu(mode):
    cpu, gpu = (
        [clause for result in wrg.Splitter.load(mode=mode, device=device).pipe(TEXTS) for clause in result]
        for device in ("cpu", "cuda")
    )
    assert [(c.text, c.spans) for c in gpu] == [(c.text, c.spans) for c in cpu]
    assert [c.confidence for c in gpu] == pytest.approx([c.confidence for c in cpu], abs=0.02)


@needs_gpu
def test_a_model_trained_and_resumed_on_the_gpu_runs_on_the_cpu(graphs, corpus, tmp_path):
    wrg.fit(graphs, tmp_path / "m", epochs=1, device="cuda")
    wrg.fit(graphs, tmp_path / "m", epochs=3, device="cuda", resume=True)
    assert wrg.evaluate(corpus, splitter=wrg.Splitter.load(tmp_path / "m", device="cpu"))["all"].exact > 90


@needs_gpu
@pytest.mark.parametrize("pretrained", [False, True])
def test_a_preset_learns_on_the_gpu(graphs, corpus, glove, tiny_bert, tmp_path, pretrained):
    words = {"encoder": str(tiny_bert)} if pretrained else {"vectors": str(glove)}
    wrg.fit(graphs, tmp_path / "m", preset="abcd-bilinear", epochs=3, device="cuda", **words)
    assert wrg.evaluate(corpus, splitter=wrg.Splitter.load(tmp_path / "m", device="cuda"))["all"].match > 90


@needs_gpu
@pytest.mark.parametrize("kind", ["copy512", "t5-small"])
def test_a_generator_learns_on_the_gpu(graphs, tiny_t5, tmp_path, kind):
    history = fit_generator(kind, graphs, tmp_path / "g", init=str(tiny_t5), epochs=6, device="cuda")
    assert history[-1].loss < history[0].loss / 2


def test_asking_for_a_missing_gpu_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(wrg.WrgError, match="no CUDA GPU; use --device cpu"):
        wrg.Splitter.load(device="cuda")
