"""Tell how a file's bytes spell its text, and refuse those that cannot be told."""

import codecs
import re

from wrg.errors import InputError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_SIGNATURES = (
    (rb"PK\x03\x04", "a zip archive or an Office document; unpack it, or save it as CSV or plain text"),
    (rb"\xd0\xcf\x11\xe0", "an Office document; save it as CSV or plain text"),
    (rb"%PDF-\d", "a PDF; export its text"),
    (rb"\{\\rtf1", "rich text (RTF); save it as plain text"),
    (rb"PAR1\x15", "a Parquet table; export it as JSON Lines or CSV"),
    (rb"BZh\d1AY&SY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf", "compressed, but not with gzip; unpack it"),
    (rb"(?s).{257}ustar[\x00 ][0 ]", "a tar archive; unpack it"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Accents, curly quotes and emoji as UTF-8 spells them; Windows-1252 prose has no such runs.
_SURELY_UTF8 = re.compile(rb"[\xc2\xc3][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}|\xf0\x9f[\x80-\xbf]{2}")
# What other alphabets, and Mac or DOS accents and quotes, turn into when read as Windows-1252.
_OTHER_CODE_PAGE = re.compile("[À-ÿ]{5}|[a-z][ÒÓÔÕŽ‚ˆ]|[‚ƒ][^ -~][‚ƒ]")


def detect_encoding(name: str, head: bytes) -> str:
    """The codec for a file that starts with `head`. UTF-8 stands for Windows-1252 too."""
    for signature, what in _SIGNATURES:
        if re.match(signature, head):
            raise InputError(name, f"this is {what}")
    head = head[:4096]
    encoding = next((codec for mark, codec in _MARKS if head.startswith(mark)), None) or _unmarked(head)
    sample = head.decode(encoding, "replace")
    if len(_CONTROL.findall(sample)) > max(2, len(sample) // 30):
        raise InputError(name, "this is a binary file, not text; save it as UTF-8 text")
    return encoding


def _unmarked(head: bytes) -> str:
    """English in UTF-16 has a zero in every second byte."""
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > max(len(head) / 6, 4 * min(even, odd)):
        return "utf-16-le" if odd > even else "utf-16-be"
    return "utf-8"


class Decoder:
    """Settles between UTF-8 and Windows-1252 piece by piece, as the first accent may come late."""

    def __init__(self, encoding: str, head: bytes) -> None:
        self._encoding = encoding
        self._seen_utf8 = head.startswith(codecs.BOM_UTF8)
        self._seen_windows = False
        self.errors = "surrogateescape" if encoding == "utf-8" else "surrogatepass"

    def finish(self, text: str) -> tuple[str, str | None]:
        """Turn a piece decoded with `errors` into its true text. One with a problem is left as it is."""
        if "\0" in text:
            return text, "there is a NUL byte, which text does not have; remove it or save the file as UTF-8"
        if text.isascii():
            return text, None
        valid = not _SURROGATE.search(text)
        if self._encoding != "utf-8":
            damage = f"the {self._encoding[:6].upper()} text is damaged; retype the broken character"
            return text, None if valid else damage
        data = text.encode("utf-8", self.errors)
        if valid and (not self._seen_windows or _SURELY_UTF8.search(data)):
            self._seen_utf8 = True
            return text, None
        if not valid and (self._seen_utf8 or _SURELY_UTF8.search(data)):
            return text, "UTF-8 is mixed with bytes of another encoding; retype the broken character"
        windows = data.decode("cp1252", "replace")
        if "\ufffd" in windows or _OTHER_CODE_PAGE.search(windows):
            if valid:
                return text, None
            return text, "the encoding is not UTF-8, UTF-16 or Windows-1252; save the file as UTF-8"
        self._seen_windows = True
        return windows, None
