PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
UV := .uv/bin/uv
# Claude Code runs with no network but loopback. Where that cannot be had, its tests skip themselves.
ISOLATE = $(shell $(BIN)/python tests/claude/claude_rig.py isolate true 2>/dev/null && echo $(BIN)/python tests/claude/claude_rig.py isolate)
WEB_BIN := web/node_modules/.bin
WEB_SOURCES := $(shell find web/src web/public ! -name schema.d.ts ! -path web/src/api) $(wildcard web/*.html web/*.ts)
PRETTIER := $(WEB_BIN)/prettier --config web/prettier.config.js --cache --cache-location web/node_modules/.cache/prettier.json --log-level warn "{web,tests/e2e}/**/*.{ts,tsx,js,css,html}"
FIND_CHROMIUM := command -v "$$CHROMIUM" || command -v chromium || command -v chromium-browser || command -v google-chrome
# Or every start of Scribe would compile it again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup run test lint lint-server lint-web test-web e2e test-server test-claude samples chaos bench installs docs format migration lock

setup: .venv/.installed app/scribe/static/index.html

run: setup
	@exec $(BIN)/scribe serve

# The server's tests take longest, so the rest run beside them.
test: setup
	$(BIN)/python -m tests.support.downloads
	$(MAKE) -j2 test-server lint test-web e2e test-claude

lint: lint-server lint-web

lint-server: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-web: web/src/api/schema.d.ts
	web/node_modules/typescript-7/bin/tsc -p web
	$(WEB_BIN)/eslint --config web/eslint.config.js --cache --cache-location web/node_modules/.cache/eslint web tests/e2e
	$(PRETTIER) --check

test-web: web/node_modules/.installed
	$(WEB_BIN)/vitest run --root web src

e2e: setup
	$(FIND_CHROMIUM) || scripts/apt_install.sh chromium || $(WEB_BIN)/playwright install --only-shell chromium
	CHROMIUM="$$($(FIND_CHROMIUM))" $(WEB_BIN)/playwright test --config tests/e2e $(ONLY)

test-server: setup
	$(BIN)/pytest --ignore tests/claude -n 2 --dist loadfile

test-claude: setup tests/claude/node_modules/.installed
	$(BIN)/python -m tests.support.downloads
	$(ISOLATE) $(BIN)/pytest tests/claude

samples: setup
	DATA=$(abspath $(DATA)) $(WEB_BIN)/vitest run --root web samples
	DATA=$(abspath $(DATA)) $(BIN)/pytest -s tests/samples

chaos: .venv/.installed
	timeout 1200 $(BIN)/python -m tests.chaos.kills
	timeout 400 $(BIN)/python -m tests.chaos.full_disk
	timeout 400 $(BIN)/python -m tests.chaos.corrupt_model

bench: setup tests/claude/node_modules/.installed
	$(BIN)/python -m tests.bench.search $(DATA)
	$(BIN)/python -m tests.bench.prior_art
	$(BIN)/python -m tests.bench.scan
	$(BIN)/python -m tests.bench.rules $(DATA)
	$(BIN)/python -m tests.bench.side_by_side $(DATA)
	$(BIN)/python -m tests.bench.scale $(DATA)
	$(BIN)/python -m tests.bench.width $(DATA)
	$(BIN)/python -m tests.bench.backup $(DATA)
	$(ISOLATE) $(BIN)/python -m tests.bench.tool_wait
	BENCH=1 $(MAKE) e2e
	$(BIN)/python -m tests.bench.duplicates $(DATA)

installs: .venv/.installed tests/claude/node_modules/.installed
	$(BIN)/python -m tests.installs.run $(ARGS)

docs: .venv/.installed
	$(BIN)/python -m scripts.references

format: .venv/.installed web/node_modules/.installed
	$(PRETTIER) --write
	$(BIN)/ruff format -q .
	$(BIN)/ruff check -q --fix .

migration: .venv/.installed
	$(BIN)/python -m scripts.new_migration "$(NAME)"
	$(MAKE) format

lock: $(UV)
	$(UV) pip compile -q --universal $(ARGS) --extra dev --no-header --no-annotate pyproject.toml -o requirements.lock

$(UV):
	$(PYTHON) -m venv .uv
	.uv/bin/pip install --quiet uv

# uv finds the Python that .python-version names, or downloads it.
.venv/pyvenv.cfg: .python-version | $(UV)
	$(UV) venv --clear .venv

.venv/.installed: .venv/pyvenv.cfg requirements.lock pyproject.toml | $(UV)
	$(UV) pip install --python $(BIN)/python --compile-bytecode -r requirements.lock -e .
	touch $@

tests/claude/node_modules/.installed: tests/claude/package-lock.json
	cd tests/claude && npm ci --ignore-scripts
	touch $@

web/node_modules/.installed: web/package-lock.json
	cd web && npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel error
	ln -sfn ../../web/node_modules tests/e2e/node_modules
	touch $@

web/src/api/schema.d.ts: .venv/.installed web/node_modules/.installed $(shell find app/scribe -name '*.py')
	$(BIN)/python -m scripts.openapi > web/node_modules/.openapi.json
	$(WEB_BIN)/openapi-typescript web/node_modules/.openapi.json --default-non-nullable false --output $@

app/scribe/static/index.html: web/node_modules/.installed $(WEB_SOURCES)
	cd web && npm run --silent build -- --logLevel warn
