PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready
TOOLS := .venv/.tools
PYTEST := $(BIN)/pytest -n auto --dist worksteal
INSTALLER ?= $(BIN)/pip install
LOCK := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate

.PHONY: run test test-slow test-arm lint format config lock bench

run: $(READY)  ## Run the whole workflow. Pass Snakemake's arguments in ARGS.
	@$(BIN)/snakemake --cores all $(ARGS)

test: $(TOOLS)  ## The quick tests, or with SLOW=too all of them.
	$(PYTEST) $(if $(SLOW),,-m "not slow") $(ARGS)

test-slow: $(TOOLS)  ## The others.
	$(PYTEST) -m slow $(ARGS)

test-arm: $(TOOLS)  ## The kernels' tests, on an emulated Arm.
	.ci/arm $(ARGS)

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules

format: $(TOOLS)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/snakefmt Snakefile workflow/rules

config: $(READY)  ## Write config/config.yaml and config/README.md from the settings classes.
	$(BIN)/python -m lexigrid.config_docs config

bench: $(READY)  ## Race the kernels against textbook C. See docs/performance.md.
	$(BIN)/python benchmarks/kernels.py $(ARGS)

lock: $(TOOLS)
	$(LOCK) --output-file requirements.lock pyproject.toml
	$(LOCK) --output-file requirements-dev.lock --constraint requirements.lock --extra dev pyproject.toml

$(READY): requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "lexigrid needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	@echo "Installing lexigrid in .venv" >&2
	@test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	@$(INSTALLER) --quiet --no-deps --requirement requirements.lock
	@$(INSTALLER) --quiet --no-deps --editable .
	@touch $@

$(TOOLS): $(READY) requirements-dev.lock
	$(INSTALLER) --quiet --no-deps --requirement requirements-dev.lock
	@touch $@
