PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: check test lint benchmark

check: $(VENV)/installed
	$(BIN)/pigou check

test: $(VENV)/installed
	$(BIN)/pytest -q -n auto

lint: $(VENV)/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/basedpyright --pythonpath $(BIN)/python
	$(BIN)/lint-imports

# Idle BLAS threads spin, which would count against the numpy baselines as CPU time.
benchmark: $(VENV)/installed
	$(BIN)/pip install --quiet --editable ".[benchmarks]"
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q benchmarks

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
