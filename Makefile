PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Tests start many processes, and each would compile Scathe anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-installed test-bundle lint bundle

# Opens the table in a browser, with an example fight for each system. ARGS go to `scathe serve`.
run: .venv/installed
	$(BIN)/scathe serve $(ARGS)

test: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m 'not slow'

test-slow: .venv/installed-dev
	$(BIN)/pytest -q -n auto -m slow || [ $$? = 5 ]

test-installed: .venv/installed-dev
	$(BIN)/python -m tools.installed

test-bundle: .venv/installed-dev
	$(BIN)/python -m tools.unpacked

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Zips for Windows and Linux that hold their own Python, in dist/. It needs micromamba.
bundle: .venv/installed-dev
	$(BIN)/python -m tools.bundle

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/python
	$(PIP) -e .
	touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/python
	$(PIP) -e '.[dev]'
	touch $@ .venv/installed
