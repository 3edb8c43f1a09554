# Each target does its own set-up. Python 3.11 or newer is all that has to be installed.
PYTHON ?= python3
UV_VERSION := 0.13.15
UV := $(or $(shell command -v uv),.tools/bin/uv)
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test test-slow test-agents test-newest generate lint format eval eval-memory bench build lock

run: $(READY)  ## Draft lessons from this machine's sessions; with none, show the demo
	@$(BIN)/rem-reflect run --or-demo

test: $(READY)  ## Every package's tests and the everyday end-to-end ones
	UV="$(UV)" $(BIN)/pytest -q -n auto -m "not slow" $(ARGS)

test-slow: $(READY)  ## The tests that `make test` leaves out
	UV="$(UV)" $(BIN)/pytest -q -n auto -m slow $(ARGS)

test-agents: $(READY)  ## The real agents' CLIs against a scripted model; AGENTS="claude-code codex" for fewer
	UV="$(UV)" AGENTS="$(AGENTS)" PYTHONPATH=tests $(BIN)/python -m agents $(ARGS)

test-newest: $(UV)  ## Both sets on Python 3.13, with no command forked; NEWEST=path/to/python names one
	UV="$(UV)" UV_PROJECT_ENVIRONMENT=.venv-newest REM_REFLECT_REAL_PROCESSES=1 \
	  "$(UV)" run --quiet --python $(or $(NEWEST),3.13) pytest -q -n auto $(ARGS)

generate: $(READY)  ## The reference pages, the promised surface, and a store of a new version
	PYTHONPATH=tests $(BIN)/python -m generate

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: $(READY)
	$(BIN)/ruff format .
	$(BIN)/ruff check --fix .

eval: $(READY)  ## Score the drafts against a labelled history; HISTORY="folder ..." ANSWER=file ARGS=--verbose (docs/lessons.md)
	PYTHONPATH=tests $(BIN)/python -m measure.lesson_quality $(HISTORY) $(if $(ANSWER),--answer "$(ANSWER)") $(ARGS)

eval-memory: $(READY)  ## Recall@5 with and without the semantic extra, whose model it downloads
	UV_PROJECT_ENVIRONMENT=.venv-semantic PYTHONPATH=tests "$(UV)" run --quiet --python $(BIN)/python \
	  --no-dev --extra semantic python -m measure.retrieval

bench: $(READY)  ## Speed beside the floors and peers (docs/performance.md); ARGS="--megabytes 200" for less
	UV="$(UV)" PYTHONPATH=tests $(BIN)/python -m measure.bench $(ARGS)

build: $(UV)
	"$(UV)" build

lock: $(UV)  ## Move every dependency to its newest version and pin it in pyproject.toml
	$(PYTHON) .ci/pin.py "$(UV)"

$(READY): pyproject.toml $(wildcard packages/*/pyproject.toml apps/*/pyproject.toml) | $(UV)
	"$(UV)" sync --quiet --python "$$($(PYTHON) -c 'import sys; print(sys.executable)')"
	@touch $@

# Debian's Python may have pip without venv, or the reverse.
.tools/bin/uv:
	$(PYTHON) -m pip install --quiet --target .tools uv==$(UV_VERSION) 2>/dev/null \
	  || { $(PYTHON) -m venv .tools && .tools/bin/pip install --quiet uv==$(UV_VERSION); }
