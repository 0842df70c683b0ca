"""The model card of a newly trained model."""

from pathlib import Path

from wrg.models.abcd.model import AbcdModel
from wrg.models.model import Model
from wrg.version import VERSION


def model_card(model: Model | AbcdModel) -> str:
    """Markdown that says what the model learned from, and how well."""
    run = model.training
    best = max(reversed(run["history"]), key=lambda epoch: epoch["score"])
    parameters = sum(tensor.numel() for tensor in model.network.parameters() if tensor.requires_grad)
    source = run["init"]
    design = "wrg's default"
    if isinstance(model, AbcdModel):
        design = f"ABCD, {'bilinear' if model.settings.bilinear else 'MLP'}, with {model.labels} labels"
        source = source or (model.settings.is_pretrained and Path(model.settings.encoder).name)
    rows = {
        "Design": design,
        "Modes": ", ".join(f"`{mode}` ({run['sentences'][mode]:,} sentences)" for mode in model.modes),
        "Parser": f"`{model.parser}`",
        "Started from": f"`{source}`, whose card and licence apply too" if source else "random weights",
        "Word vectors": f"{len(model.vocabulary.vector_words):,}",
        "Trained parameters": f"{parameters:,}",
        "Epoch kept": f"{best['number']} of {len(run['history'])}, seed {run['seed']}",
        "Validation score": f"{best['score']:.1f} (the mean of match and BLEU on held-out sentences)",
    }
    table = "".join(f"| {name} | {value} |\n" for name, value in rows.items())
    return (
        f"# A wrg sentence splitter\n\nTrained by `wrg fit` (wrg {VERSION}). It splits English sentences "
        "as its training pairs do, and uses only words of the source. "
        "Run it with `wrg split --model FOLDER`.\n\n"
        f"| | |\n|---|---|\n{table}\nBefore you share it, state here the source and licence of those pairs.\n"
    )
