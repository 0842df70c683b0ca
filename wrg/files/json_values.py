"""Parse and write one JSON value so that nothing in it changes on the way through."""

import json
import re
from collections.abc import Mapping
from typing import Any, Self

from wrg.files.limits import MAX_JSON_DEPTH, TOO_DEEP
from wrg.files.rows import RowError, listing

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])')
# Surrogates have no UTF-8 form, and some tools end a line at the others.
_UNSAFE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")
_ENCODER = json.JSONEncoder(ensure_ascii=False)


class SpelledNumber(float):
    """A number that remembers its digits, because a float would write other ones."""

    digits: str

    def __new__(cls, digits: str) -> Self:
        number = super().__new__(cls, digits)
        number.digits = str(digits)
        return number


def _float(digits: str) -> float:
    number = float(digits)
    return number if repr(number) == digits else SpelledNumber(digits)


def _integer(digits: str) -> float:
    # Python may refuse to convert more than 640 digits.
    return int(digits) if len(digits) <= 640 else SpelledNumber(digits)


def _object(items: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(items)
    if len(fields) < len(items):
        for key, value in items:
            if value is not fields[key] and value != fields[key]:
                raise RowError(f"the key {listing([key])} has two values; remove one")
    return fields


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_float=_float, parse_int=_integer, strict=False)


def _check_depth(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_JSON_DEPTH:
        return
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += bool(token[1]) - bool(token[2])
        if depth > MAX_JSON_DEPTH:
            raise RowError(TOO_DEEP)


def parse_json(text: str) -> Any:
    """The value that `text` spells. Raises `RowError` if there is none."""
    _check_depth(text)
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        near = text[error.pos : error.pos + 20]
        cause = f"{error.msg.removesuffix(' at')} at {repr(near) if near else 'the end'}"
        raise RowError(f"this is not valid JSON ({cause}); mend it or set --input-format") from None


def _encode(value: Any) -> str:
    if isinstance(value, SpelledNumber):
        return value.digits
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_encode(str(key))}: {_encode(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_encode, value)) + "]"
    return _ENCODER.encode(value)


def json_line(record: Mapping[str, Any]) -> str:
    """One JSON Lines record with its newline. Only what could break a line or UTF-8 is escaped."""
    return _UNSAFE.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", _encode(record)) + "\n"
