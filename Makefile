PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
# Claude Code runs with no network but loopback. Where that cannot be had, its tests skip themselves.
ISOLATE = $(shell $(BIN)/python tests/claude/claude_rig.py isolate true 2>/dev/null && echo $(BIN)/python tests/claude/claude_rig.py isolate)

.PHONY: setup run test lint test-server test-claude bench format migration lock

setup: .venv/.installed

run: setup
	@exec $(BIN)/scribe serve

test: lint test-server test-claude

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

test-server: setup
	$(BIN)/pytest --ignore tests/claude -n 2 --dist loadfile

test-claude: setup tests/claude/node_modules/.installed
	$(BIN)/python -m tests.support.downloads
	$(ISOLATE) $(BIN)/pytest tests/claude

bench: setup
	$(BIN)/python -m tests.bench.search $(DATA)
	$(BIN)/python -m tests.bench.rules $(DATA)

format: setup
	$(BIN)/ruff format -q .
	$(BIN)/ruff check -q --fix .

migration: setup
	$(BIN)/python -m scripts.new_migration "$(NAME)"
	$(MAKE) format

lock: $(BIN)/uv
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --extra dev --no-header --no-annotate pyproject.toml -o requirements.lock

$(BIN)/uv:
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet uv

.venv/.installed: requirements.lock pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	touch $@

tests/claude/node_modules/.installed: tests/claude/package-lock.json
	cd tests/claude && npm ci --ignore-scripts
	touch $@
