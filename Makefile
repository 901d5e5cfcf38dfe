PYTHON ?= python3
VENV ?= .venv
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?= engine readers
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt
CYTHON_SOURCES := $(shell find engine -name "*.pyx" -o -name "*.pxd")
export PATH := $(abspath $(BIN)):$(PATH)

.PHONY: demo test lint bench vsix test-editors fuzz

demo: $(VENV)/installed
	@echo "== Summarize"
	$(BIN)/gistline summarize examples/ferry-report.md --words 60
	@echo "\n== Highlight"
	$(BIN)/gistline highlight examples/ferry-report.md
	@echo "\n== Check, by the rules alone. The summary has faults, so this exits 1"
	$(BIN)/gistline check examples/ferry-report.summary.md --model none; test $$? -eq 1

test: $(VENV)/with-test $(VENV)/with-rewrite
	$(BIN)/python -m pytest

lint: $(VENV)/with-lint node_modules/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/cython-lint $(CYTHON_SOURCES)
	$(BIN)/mypy
	npm run --silent lint

bench: $(VENV)/with-bench build/sumy/installed
	$(BIN)/gistline model download
	$(BIN)/python -m benchmarks.speed $(DATA) --plot build/scaling.png

build/sumy/installed: constraints.txt
	$(PYTHON) -m venv build/sumy
	build/sumy/bin/python -m pip install --quiet --constraint constraints.txt sumy numpy
	touch $@

fuzz: $(VENV)/with-test $(VENV)/with-fuzz
	GISTLINE_BOUNDS_CHECKS=1 CC="$(CC) -fsanitize=address" LDSHARED="$(CC) -shared" \
		$(BIN)/python setup.py --quiet build --force --build-base build/fuzz --build-lib build/fuzz/lib
	for target in $(FUZZ_TARGETS); do \
		PYTHONPATH=build/fuzz/lib:. PYTHONMALLOC=malloc ASAN_OPTIONS=detect_leaks=0 \
		LD_PRELOAD="$$($(BIN)/python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so" \
		$(BIN)/python tests/fuzz/fuzz.py $$target -max_total_time=$(FUZZ_SECONDS) -timeout=30 -max_len=600 \
			-len_control=0 -artifact_prefix=build/fuzz/ || exit 1; \
	done

# The wheel is built from the sdist, which proves the sdist whole.
vsix: $(VENV)/with-package node_modules/installed
	rm -rf vscode-client/bundled dist/*.vsix
	$(BIN)/python -m build --quiet --outdir vscode-client/bundled
	cp LICENSE vscode-client/
	mkdir -p dist
	npm run --silent --workspace vscode-client build
	cd vscode-client && npx vsce package --no-dependencies --allow-missing-repository --out ../dist \
		--target $$(node --print 'process.platform + "-" + process.arch')

test-editors: vsix
	tests/editors/run

node_modules/installed: package.json vscode-client/package.json
	npm install --silent
	touch $@

$(VENV)/installed: pyproject.toml setup.py constraints.txt $(CYTHON_SOURCES)
	test -x $(BIN)/python || $(PYTHON) -m venv $(VENV)
	$(PIP) --editable .
	touch $@

$(VENV)/with-%: $(VENV)/installed
	$(PIP) $$($(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'])")
	touch $@
