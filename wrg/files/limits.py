"""What one record may hold, so that no input can exhaust memory."""

MAX_RECORD_BYTES = 10 * 2**20
MAX_JSON_DEPTH = 100
MAX_COLUMNS = 20_000

TOO_LARGE = "the record is over 10 MB; divide it into smaller records"
TOO_DEEP = f"the JSON is nested over {MAX_JSON_DEPTH} deep; flatten the record"


def size_of(text: str) -> int:
    """The length of `text` in UTF-8 bytes."""
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))
