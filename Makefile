# `make play` and `make test` each set up whatever they need first.

ARGS ?=

# Ape looks for anvil on the path, and for the compiler here.
export PATH := $(CURDIR)/.venv/bin:$(PATH)
export SOLCX_BINARY_PATH := $(CURDIR)/toolchain

.PHONY: play setup test lint format compile contracts bench browser lock matrix mutants deep worst

play: setup
	@.venv/bin/nightwolf play $(ARGS)

setup: .venv/.ready

.venv/.ready: $(wildcard requirements/*.txt) pyproject.toml package-lock.json toolchain/set-up
	@toolchain/set-up
	@touch $@

test: lint compile browser
	.venv/bin/python -m scripts.matrix --quiet
	.venv/bin/ape test tests/contracts
	.venv/bin/pytest -p no:ape_test --ignore tests/contracts

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
	.venv/bin/lint-imports --no-cache
	.venv/bin/forge fmt --check
	node_modules/.bin/solhint --disc --noPoster --max-warnings 0 'contracts/**/*.sol'
	.venv/bin/python -m scripts.analyse

format: setup
	.venv/bin/ruff check --fix-only .
	.venv/bin/ruff format .
	.venv/bin/forge fmt

# Forced, because Ape does not notice when only a library has changed.
compile: setup
	.venv/bin/ape compile --force --verbosity success

# After a change to the contracts: renew the package's copy of them, and the gas snapshot.
contracts: compile
	.venv/bin/ape run manifest
	.venv/bin/ape run gas --save

matrix: setup
	@.venv/bin/python -m scripts.matrix

mutants: setup
	@.venv/bin/python -m scripts.mutate $(ARGS)

# The stateful tests, for ten minutes or for DEEP_SECONDS. See docs/invariants.md.
deep: DEEP_SECONDS ?= 600
deep: compile
	DEEP_SECONDS=$(DEEP_SECONDS) .venv/bin/ape test tests/contracts/properties -k deep_run -s

worst: setup
	.venv/bin/ape test tests/contracts/worst.py tests/contracts/test_limits.py -q -s

bench: browser
	.venv/bin/python scripts/bench.py

browser: setup
	@toolchain/install-browser

# After a change to the dependencies in pyproject.toml.
lock:
	.venv/bin/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --no-header --no-annotate --quiet --output-file requirements/all.txt
