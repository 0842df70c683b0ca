"""Word lists, written as plain strings."""


def word_set(words: str) -> frozenset[str]:
    """The words of a string, which white space separates."""
    return frozenset(words.split())
