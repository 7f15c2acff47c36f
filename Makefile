# `make` sets everything up in .venv; `make run` and `make test` do that first.
PYTHON ?= python3
BIN := .venv/bin
UV := $(shell command -v uv || echo .tools/bin/uv)
KERNEL := $(shell find src/tilewright/kernel -name '*.py' -o -name '*.pxd' -o -name '*.h')
EXAMPLE := 7W1O5/7HAH5/6RIN6/5CODA6/5OU1L1P4/1QUEANS1O1A4/5TE1G1I4/3ZERDAS1T4/5O4R4/5L1UNAIRED1/FoREWENT2C4/10KY3/11A3/11U3/11P3 EFGJLRX/ 345/299 0
KERNEL_TESTS := tests/evaluation tests/search tests/arena/test_kernel_games.py tests/arena/test_luck.py tests/arrays \
	tests/env tests/fuzz \
	tests/game/test_generator.py tests/training tests/scavenge/test_kernel.py \
	tests/scavenge/test_solvers.py tests/words/test_finder.py tests/words/test_graph.py \
	tests/words/test_graph_files.py tests/words/test_lexicon_cache.py tests/robustness/test_threads.py

.PHONY: all run test lint firefox sanitize races wheel builds pins clean

all: .venv/compiled
	@$(BIN)/python -m compileall -q src

.tools/bin/uv:
	$(PYTHON) -m venv .tools
	.tools/bin/pip install --quiet uv

.venv/installed: pyproject.toml requirements-dev.txt | $(UV)
	test -x $(BIN)/python || $(UV) venv --quiet --python $(PYTHON) .venv
	$(UV) pip install --quiet --python $(BIN)/python --compile-bytecode -r requirements-dev.txt
	@echo "Compiling the kernel"
	$(UV) pip install --quiet --python $(BIN)/python --no-build-isolation --no-deps --editable .
	touch $@

.venv/compiled: .venv/installed setup.py $(KERNEL)
	$(BIN)/python setup.py --quiet build_ext --inplace
	touch $@

run: all
	@$(BIN)/tilewright moves --cgp "$(EXAMPLE)"

test: all node_modules
	$(BIN)/pytest -q -n auto

# The web app's main paths in a stock Firefox, which with geckodriver must be on PATH.
firefox: all
	$(UV) pip install --quiet --python $(BIN)/python selenium==4.51.0
	SE_OFFLINE=true $(BIN)/pytest -q tests/firefox/main_paths.py

node_modules: package.json
	npm install --silent --no-audit --no-fund
	touch $@

lint: all node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

# The tests that reach the kernel, with AddressSanitizer and UBSan. Reports must bypass pytest's capture.
sanitize: all
	TILEWRIGHT_TEST_POSITIONS=100 .ci/instrumented address $(BIN)/pytest -q -n auto --capture=sys $(KERNEL_TESTS) $(ONLY)

# Vector code shares nothing that plain code does not, so it is not built here.
races: all
	TILEWRIGHT_KERNEL=plain .ci/instrumented thread $(BIN)/pytest -q --capture=sys tests/robustness/test_threads.py

# This tries the packaging, which optimising would only slow.
wheel: all
	TILEWRIGHT_CFLAGS=-O0 .ci/try-wheel

# One after another even under `make -j`, since they share the C that Cython writes.
# The sanitizers slow a test threefold, so here they get a sample of the cases and no long training.
builds: all
	$(MAKE) -j1 lint races wheel sanitize ONLY="--sample 2 -k 'not learns_enough and not neither_threads'"

pins: | $(UV)
	echo '# Exact versions for development and CI. Refresh with `make pins`.' > requirements-dev.txt
	$(UV) pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header \
		--all-extras --group dev pyproject.toml >> requirements-dev.txt

clean:
	rm -rf .venv .tools node_modules build dist src/*.egg-info .hypothesis .*_cache
	find src \( -name '*.so' -o -name '*.pyd' \) -delete
	find . -name __pycache__ -type d -prune -exec rm -rf {} +
