"""A bidirectional LSTM over padded sentences, in which padding never reaches a token."""

from contextlib import suppress
from typing import Any

import torch
from torch import Tensor, nn

_LSTM_CELL = 2  # oneDNN's number for this kind of cell
_MOST_ROWS = 48


class BiLSTM(nn.Module):
    """Two one-way LSTMs, since packed sequences would miss the CPU's fused kernel."""

    def __init__(self, width: int, hidden: int) -> None:
        super().__init__()
        self.ahead = nn.LSTM(width, hidden // 2, batch_first=True)
        self.back = nn.LSTM(width, hidden // 2, batch_first=True)
        self._frozen: list[_Frozen] = []

    def forward(self, x: Tensor, flip: Tensor | None) -> Tensor:
        """`x` [B, T, width] and `flip` from `flipping` -> [B, T, hidden]."""
        ahead, back = self._frozen or (self.ahead, self.back)
        return torch.cat([ahead(x)[0], _reverse(back(_reverse(x, flip))[0], flip)], dim=-1)

    def freeze(self) -> None:
        """Lay the weights out for the CPU's kernel once. They must not change or move afterwards.

        `nn.LSTM` does so on every call, which is half its time on one sentence. The operators are private to
        PyTorch, so they are used only if they exist and give the same result.
        """
        probe = torch.linspace(-1, 1, 15 * self.ahead.input_size).view(5, 3, -1)
        with suppress(AttributeError, RuntimeError, TypeError), torch.inference_mode():
            frozen = [_Frozen(self.ahead), _Frozen(self.back)]
            if torch.allclose(frozen[0](probe)[0], self.ahead(probe)[0], atol=1e-5):
                self._frozen = frozen


class _Frozen:
    def __init__(self, lstm: nn.LSTM) -> None:
        weights, self.biases, self.size = lstm.all_weights[0][:2], lstm.all_weights[0][2:], lstm.hidden_size
        self.weights = torch.ops.mkldnn._reorder_mkldnn_rnn_layer_weight(
            *weights, self.size, False, True, False, [20, 1, lstm.input_size]
        )

    def __call__(self, x: Tensor) -> tuple[Tensor]:
        """The kernel compiles and keeps code for each shape, so batches are cut into a few shapes."""
        steps = x.transpose(0, 1)
        if len(x) <= 4 and len(steps) <= 64:
            return (self._run(steps, [len(steps)]).transpose(0, 1),)
        lengths = [16] * (len(steps) // 16) + [size for size in (8, 4, 2, 1) if len(steps) & size]
        if spare := -len(x) % 4:
            steps = nn.functional.pad(steps, (0, 0, 0, spare))
        blocks = [self._run(block, lengths) for block in steps.split(_MOST_ROWS, dim=1)]
        return (_joined(blocks, 1)[:, : len(x)].transpose(0, 1),)

    def _run(self, steps: Tensor, lengths: list[int]) -> Tensor:
        """`steps` [T, B, width] -> [T, B, size], in stretches of these lengths."""
        hidden = cell = steps.new_zeros(1, steps.shape[1], self.size)
        options: tuple[Any, ...] = (False, [], _LSTM_CELL, self.size, 1, True, False, False, False)
        outputs = []
        for stretch in steps.contiguous().split(lengths):
            output, hidden, cell, _ = torch.ops.aten.mkldnn_rnn_layer.default(
                stretch, *self.weights, *self.biases, hidden, cell, *options
            )
            outputs.append(output)
        return _joined(outputs, 0)


def _joined(parts: list[Tensor], dim: int) -> Tensor:
    return torch.cat(parts, dim) if len(parts) > 1 else parts[0]


def flipping(mask: Tensor) -> Tensor | None:
    """`mask` [B, T] -> [B * T], the order that reverses each row but not its padding. None if it has none."""
    if mask.all():
        return None
    rows, length = mask.shape
    at = torch.arange(length, device=mask.device)
    flipped = torch.where(mask, mask.sum(1, keepdim=True) - 1 - at, at)
    return (flipped + length * torch.arange(rows, device=mask.device)[:, None]).flatten()


def _reverse(x: Tensor, flip: Tensor | None) -> Tensor:
    return x.flip(1) if flip is None else x.flatten(0, 1).index_select(0, flip).view(x.shape)
