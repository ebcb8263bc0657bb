PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= 8000
LOCK := requirements.lock
BIN := .venv/bin
# uv leaves compiling to the first import. Where Python may not keep the result, every start pays.
COMPILE := $(if $(PYTHONDONTWRITEBYTECODE),--compile-bytecode)
SIZE := $(if $(DATABASE_URL), and not one_size)
# Names the files that use a marker, since each worker takes seconds to collect all the others.
marked = -m "$1$(SIZE)" $$(grep -rlw --include='test_*.py' 'mark.$1' tests)

.PHONY: run test test-stack test-device test-browser test-slow install lint lock skill

run: install
	$(BIN)/wearly serve --host $(HOST) --port $(PORT)

test: install
	$(BIN)/pytest -n auto -m "not browser and not device and not stack and not slow$(SIZE)"

# These mostly wait for leases and sweeps, so they run side by side on any machine.
test-stack: install
	$(BIN)/pytest -n 2 --dist loadfile $(call marked,stack)

test-device: install node_modules/.installed
	$(BIN)/pytest -n auto $(call marked,device)

test-browser: install
	$(BIN)/pytest -n 2 --dist loadfile $(call marked,browser)

test-slow: install
	weights=$$($(BIN)/python scripts/fetch-test-weights) && REMBG_HOME=$$weights \
		$(BIN)/pytest -n 2 --dist loadfile $(call marked,slow)

install: .venv/installed

lint: install node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/wearly makemigrations --check --dry-run
	npm run --silent lint

skill: install
	$(BIN)/python -m skills.write_references

# This form of lock holds versions and hashes, and no address of any index.
lock: $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --group dev --universal --python-version 3.11 \
		--generate-hashes --no-header --quiet -o $(LOCK)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Wearly needs Python 3.11 or later. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check uv

.venv/installed: requirements.lock pyproject.toml | $(BIN)/uv
	$(BIN)/uv pip install --python $(BIN)/python $(COMPILE) --require-hashes -r requirements.lock
	$(BIN)/uv pip install --python $(BIN)/python --no-deps --no-build-isolation --editable .
	touch $@

# Node.js only checks the browser's code. Running Wearly needs none.
node_modules/.installed: package.json package-lock.json
	npm ci --no-audit --no-fund
	touch $@
