# Both main targets build their own environment in .venv. They need only Python 3.11 or newer.

PYTHON ?= python3
UV ?= .venv/bin/uv
# Test processes. 0 runs the tests in one, as a debugger needs.
JOBS ?= auto
HOST ?= 127.0.0.1
PORT ?= 8000
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
COMPILE := $(UV) pip compile pyproject.toml --quiet --universal --python-version 3.11 --generate-hashes --no-header --no-annotate

export OHNO_DATA_DIR ?= $(CURDIR)/.data
# Packages are installed uncompiled, which is quicker, so let Python keep what it compiles.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run admin demo test test-all test-js clients lint lint-js bench drill lock schemas sdk pin

run: .venv/runtime
	@exec $(BIN)/ohno serve --host $(HOST) --port $(PORT)

admin: .venv/runtime
	@OHNO_LISTEN=$(HOST):$(PORT) $(BIN)/ohno staff --role admin

demo: .venv/runtime
	@OHNO_LISTEN=$(HOST):$(PORT) $(BIN)/ohno demo

test: .venv/dev
	@$(BIN)/python -m pytest --numprocesses $(JOBS) --dist loadfile $(ARGS)

test-all: .venv/dev
	@OHNO_TEST_SLOW=1 $(MAKE) --no-print-directory test

# The client library's quick tests. Needs Node.
test-js:
	@node --test --test-reporter=spec sdk/test/*.test.js

# Needs Node, npm, a JDK, Maven and Swift 6.
clients: .venv/dev
	@OHNO_TEST_CLIENTS=1 $(BIN)/python -m pytest tests/clients $(ARGS)

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	OHNO_DATA_DIR=.venv/lint-data $(BIN)/ohno makemigrations --check --dry-run

lint-js: .ci/javascript/node_modules
	cd .ci/javascript && node check.js

pin: .venv/dev
	$(BIN)/python -m tests.upgrade.pin

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

drill: .venv/dev
	$(BIN)/python -m benchmarks.drill $(ARGS)

schemas: .venv/runtime
	$(BIN)/ohno export_schemas docs
	$(BIN)/python -m sdk.generate

# Needs Node and npm.
DIST ?= dist
sdk: .ci/javascript/node_modules
	@node sdk/pack.js $(DIST)

lock:
	$(COMPILE) -o requirements.lock
	$(COMPILE) --extra dev -o tests/requirements.lock

.ci/javascript/node_modules: .ci/javascript/package-lock.json
	cd .ci/javascript && npm ci --no-audit --no-fund --ignore-scripts
	@touch $@

.venv/runtime: requirements.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed. Try: make PYTHON=python3.11")'
	@echo "Installing into .venv, which takes a minute the first time."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) --no-compile --require-hashes -r requirements.lock
	@$(INSTALL) --no-deps --editable .
	@touch $@

.venv/dev: .venv/runtime tests/requirements.lock
	@$(INSTALL) --no-compile --require-hashes -r tests/requirements.lock
	@touch $@
