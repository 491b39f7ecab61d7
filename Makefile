# The first of these that is supported makes the environment.
PYTHON ?= python3 python3.13 python3.12 python3.11 python3.14
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
COMPILE := $(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --no-header --no-annotate

# uv is several times faster than pip, but does not read pip's settings, which may name the only reachable index.
install = $(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python $(1) || $(BIN)/python -m pip install --quiet $(1)

# mwparserfromhell has no wheel for Python 3.14. With this, it builds as pure Python where there is no compiler.
export WITH_EXTENSION ?= optional

# These are the limits of onnxruntime's wheels. Darwin 22 is macOS 13.
define REFUSE_UNSUPPORTED
import platform, sys
python = tuple(map(int, platform.python_version_tuple()[:2]))
darwin = int(platform.release().split(".")[0]) if platform.system() == "Darwin" else None
newest = 13 if darwin and (darwin < 23 or platform.machine() != "arm64") else 14
if darwin and darwin < 22:
    sys.exit("macOS 13 or later is needed.")
if platform.system() == "Linux":
    libc, version = platform.libc_ver()
    if libc != "glibc" or tuple(map(int, version.split(".")[:2])) < (2, 28):
        sys.exit("A Linux with glibc 2.28 or later is needed.")
if not (3, 11) <= python <= (3, newest):
    sys.exit("This machine needs Python 3.11 to 3.%d, not %d.%d. Install one, or name it: make PYTHON=..." % (newest, *python))
endef
export REFUSE_UNSUPPORTED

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
	@for python in $(PYTHON); do \
		$$python -c "$$REFUSE_UNSUPPORTED" 2>/dev/null && exec $$python -m venv $(VENV); \
	done; \
	$(firstword $(PYTHON)) -c "$$REFUSE_UNSUPPORTED"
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
