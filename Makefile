PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test install

demo: .venv/.installed
	@$(BIN)/wrg split "Sokuhi was born in Fujian and was ordained at 17."

test: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	@# From here mypy would see only the folder wrg/, not the installed package with all its parts.
	cd tests && ../$(BIN)/mypy --config-file ../pyproject.toml -p wrg
	$(BIN)/pytest

# A strict editable install lets mypy and editors follow the folder mapping. It links each file, so run
# this again after adding one.
install: .venv/.installed
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,ray]' --config-settings editable_mode=strict

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -m venv .venv >&2
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable . --config-settings editable_mode=strict >&2
	@touch $@
