"""Split complex English sentences into simple ones."""

from pkgutil import extend_path

__path__ = extend_path(__path__, __name__)
