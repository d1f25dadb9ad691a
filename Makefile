# Everything here needs only Python 3.11 or newer. Name another one with PYTHON=...
IS_NEW_ENOUGH = -c 'import sys; sys.exit(sys.version_info < (3, 11))'
PYTHON ?= $(shell for python in python3 python3.14 python3.13 python3.12 python3.11; do \
	$$python $(IS_NEW_ENOUGH) 2>/dev/null && echo $$python && break; done)
UV_VERSION = 0.13.15
UV = .tools/bin/uv
BIN = .venv/bin

.PHONY: help setup demo test lint format docs freeze

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "make %-8s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

setup: .venv/.synced ## Build .venv from uv.lock

demo: setup ## Serve the example stores; pass options as ARGS="--port 9000"
	$(BIN)/handrail demo $(ARGS)

test: setup ## Run the tests, getting Chromium, PostgreSQL and Node if they are missing
	@.ci/get-chromium
	@.ci/get-postgres >/dev/null
	@.ci/get-stripe-mock
	$(BIN)/pytest --numprocesses 3 --dist loadfile $(ARGS)

lint: setup ## Check style, types and the direction of imports
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: setup ## Format the code
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: setup ## Write docs/commands.md from the commands
	$(BIN)/python tests/support/command_reference.py

freeze: setup ## Record this version in tests/releases, for later ones to pass
	env -u HANDRAIL_DATABASE_URL PYTHONPATH=tests $(BIN)/python -m releases.freeze $(ARGS)

.tools/.uv-$(UV_VERSION):
	@test -n "$(PYTHON)" || { echo "Handrail needs Python 3.11 or newer." >&2; exit 1; }
	$(PYTHON) -m venv .tools
	.tools/bin/python -m pip install --quiet uv==$(UV_VERSION)
	@touch $@

# --inexact leaves alone the plugins that you have installed. Bytecode is compiled here, as pip
# would, because a start takes twice as long without it and Python may not be allowed to write it.
.venv/.synced: .tools/.uv-$(UV_VERSION) pyproject.toml uv.lock
	$(UV) sync --frozen --inexact --compile-bytecode --python .tools/bin/python
	$(BIN)/python -m compileall -q server plugins
	@touch $@

include web/vendor.mk
