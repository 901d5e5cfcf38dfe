PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
CYTHON_SOURCES := $(wildcard engine/gistline/*/*.pyx engine/gistline/*/*.pxd)
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo test lint bench

demo: $(VENV)/installed
	@echo "== Summarize"
	$(BIN)/gistline summarize examples/ferry-report.md --words 60
	@echo "\n== Highlight"
	$(BIN)/gistline highlight examples/ferry-report.md
	@echo "\n== Check, by the rules alone. The summary has faults, so this exits 1"
	$(BIN)/gistline check examples/ferry-report.summary.md --model none; test $$? -eq 1

test: $(VENV)/with-test
	$(BIN)/python -m pytest

lint: $(VENV)/with-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(CYTHON_SOURCES)
	$(BIN)/mypy

bench: $(VENV)/with-bench
	$(BIN)/python -m benchmarks.speed $(FILES)

$(VENV)/installed: pyproject.toml setup.py constraints.txt $(CYTHON_SOURCES)
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

$(VENV)/with-%: $(VENV)/installed
	$(PIP) $$($(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
	touch $@
