PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

# uv is several times faster than pip, but does not read pip's settings, which may name the only reachable index.
install = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python $(1) || $(BIN)/python -m pip install --quiet $(1)

.PHONY: run install install-dev test lint pins

# Builds the sample, prints a login and serves the UI.
run: install
	$(BIN)/ontology-builder demo --port $(PORT)

install: $(VENV)/.installed

install-dev: $(VENV)/.installed-dev

test: install-dev
	$(BIN)/pytest

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy
	ONTOLOGY_BUILDER_HOME=$(VENV)/workspace DATABASE_URL= $(BIN)/python manage.py makemigrations --check --dry-run

# Run after changing the dependencies in pyproject.toml. Existing pins stay where they can.
pins: $(BIN)/uv
	$(COMPILE) --output-file requirements.txt
	$(COMPILE) --extra test --extra lint --constraint requirements.txt --output-file requirements-dev.txt

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=...")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

$(VENV)/.installed: requirements.txt pyproject.toml | $(BIN)/uv
	@echo "Installing into $(VENV)"
	@$(call install,--requirement requirements.txt --editable .)
	@$(BIN)/python -m compileall -q classifiers ontology_builder relations review
	@touch $@

$(VENV)/.installed-dev: requirements-dev.txt $(VENV)/.installed
	@echo "Installing the test tools into $(VENV)"
	@$(call install,--requirement requirements-dev.txt)
	@touch $@
