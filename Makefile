# Each target sets up what it needs in .venv, and rebuilds the compiled module when it is stale.
PYTHON ?= python3
BOARD ?= mrf-sna-opu-gci

BIN := .venv/bin
NATIVE := $(shell find native -name '*.cpp' -o -name '*.hpp')
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: solve serve test lint sanitize format clean

solve: .venv/built
	@$(BIN)/wordlace solve "$(BOARD)"

serve: .venv/built
	@$(BIN)/wordlace serve

# SLOW=1 adds the tests in a browser, and runs of the kernels' tests with narrower vectors.
test: .venv/built .venv/test.txt .venv/node
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile \
		$(if $(SLOW),,-m "not slow")

lint: .venv/built .venv/test.txt .venv/lint.txt .venv/node
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(NATIVE)
	npm run --silent lint

sanitize: .venv/built .venv/test.txt
	bash tools/sanitize.sh

format: .venv/lint.txt .venv/node
	$(BIN)/ruff check --fix-only --quiet .
	$(BIN)/ruff format --quiet .
	@$(BIN)/clang-format -i $(NATIVE)
	@npm run --silent format

clean:
	rm -rf .venv build dist node_modules

.venv/created:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit( \
		"wordlace needs Python 3.11 or later. Name one, as in: make PYTHON=python3.12")'
	@$(PYTHON) -m venv .venv
	@touch $@

.venv/built: .venv/created pyproject.toml CMakeLists.txt $(NATIVE)
	@echo "Building wordlace in .venv, which takes about a minute." >&2
	@$(INSTALL) --editable .
	@touch $@

# Without npm, the tests that need axe say that they are skipped.
.venv/node: .venv/created package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent --ignore-scripts && touch $@; fi

.venv/%.txt: .venv/created pyproject.toml
	@$(BIN)/python tools/requirements.py $* > $@.new
	@$(INSTALL) --requirement $@.new
	@mv $@.new $@
