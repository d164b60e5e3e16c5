# Each target sets up what it needs in .venv, and rebuilds the compiled module when it is stale.
PYTHON ?= python3
BOARD ?= mrf-sna-opu-gci
BUILDS ?= asan tsan portable avx2

BIN := .venv/bin
NATIVE := $(shell find native -name '*.cpp' -o -name '*.hpp')
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# Without cached bytecode, each process that a test starts compiles every module again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: solve serve test lint kernels format clean

solve: .venv/built
	@$(BIN)/wordlace solve "$(BOARD)"

serve: .venv/built
	@$(BIN)/wordlace serve

# SLOW=1 adds the tests in a browser, and others that take seconds each.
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

# tools/test_kernels.sh describes the builds. `make -j2 kernels` runs two at once.
kernels: $(BUILDS:%=kernels-%)

kernels-%: .venv/built .venv/test.txt .venv/build.txt
	@MAKEFLAGS= tools/test_kernels.sh $*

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
	@echo "Building wordlace in .venv, which takes a minute or two." >&2
	@$(INSTALL) --editable .
	@touch $@

# Without npm, the tests that need axe say that they are skipped.
.venv/node: .venv/created package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent --ignore-scripts && touch $@; fi

.venv/%.txt: .venv/created pyproject.toml
	@$(BIN)/python tools/requirements.py $* > $@.new
	@$(INSTALL) --no-compile --requirement $@.new
	@mv $@.new $@
