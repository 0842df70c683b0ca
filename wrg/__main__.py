"""`python -m wrg`."""

from importlib import import_module

if __name__ == "__main__":
    import_module("wrg.cli.main").main()
