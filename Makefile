PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test test-slow lint format config lock bench

run: $(READY)  ## Run the whole workflow. Pass Snakemake's arguments in ARGS.
	$(BIN)/snakemake --cores all $(ARGS)

test: $(READY)  ## The quick tests.
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

test-slow: $(READY)  ## The others.
	$(BIN)/pytest -n auto --dist worksteal -m slow $(ARGS)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow/rules

config: $(READY)  ## Write config/config.yaml and config/README.md from the settings classes.
	$(BIN)/python -m lexigrid.config_docs config

bench: $(READY)  ## Time the kernels. See docs/performance.md.
	$(BIN)/python benchmarks/kernels.py $(ARGS)

lock:  ## Needs uv.
	uv pip compile --quiet --universal --python-version 3.11 --extra dev --no-header --no-annotate \
		--output-file requirements.lock pyproject.toml

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lexigrid needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --no-deps --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
