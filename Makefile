# Each target does all of its own set-up. Pass options with ARGS, as in: make serve ARGS="--port 9000"

BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check
REDIS_PORT ?= 8751
TEST_WORKERS ?= 2

# Debian keeps nginx in /usr/sbin, which is not on a user's PATH.
export PATH := $(PATH):/usr/sbin

.PHONY: help serve serve-redis test lint chaos bench pins node-tools

help:
	@echo "make serve        Serve, with the embedded store"
	@echo "make serve-redis  Serve, with a durable local Redis on port $(REDIS_PORT)"
	@echo "make test         Run the tests"
	@echo "make lint         Check style, types and layers"
	@echo "make chaos        Play through faults, and check that no move was lost"
	@echo "make bench        Measure speed against the peers"
	@echo "make pins         Pin the newest dependencies in constraints.txt"

serve: .venv/installed
	$(BIN)/errante serve --show-key $(ARGS)

serve-redis: .venv/installed
	@sh scripts/require.sh redis-server
	$(BIN)/python scripts/serve_with_redis.py .data/redis $(REDIS_PORT) --show-key $(ARGS)

test: .venv/installed-dev node-tools
	@sh scripts/require.sh redis-server chromium nginx openssl
	$(BIN)/python -m pytest -n $(TEST_WORKERS) --dist worksteal $(ARGS)

lint: .venv/installed-dev node-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports
	npm run check

chaos: .venv/installed-dev
	@sh scripts/require.sh redis-server
	$(BIN)/python -m tests.chaos $(ARGS)

bench: .venv/installed benchmarks/.venv/installed benchmarks/node_modules/.package-lock.json
	@sh scripts/require.sh redis-server node
	$(BIN)/python -m benchmarks $(ARGS)

pins:
	rm -rf build/pins
	sh scripts/make_venv.sh build/pins
	build/pins/bin/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	echo "# The versions that Errante is tested with. Made by: make pins" > build/pins/list
	build/pins/bin/python -m pip list --format freeze --disable-pip-version-check \
		--exclude errante --exclude pip --exclude setuptools >> build/pins/list
	mv build/pins/list constraints.txt
	rm -rf build/pins

.venv/installed: pyproject.toml constraints.txt
	@sh scripts/make_venv.sh .venv
	$(INSTALL) --constraint constraints.txt --editable .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt
	@sh scripts/make_venv.sh .venv
	$(INSTALL) --constraint constraints.txt --editable ".[dev]"
	@touch .venv/installed $@

node-tools: node_modules/.package-lock.json
	@sh scripts/require.sh node npm

node_modules/.package-lock.json: package-lock.json
	@sh scripts/require.sh node npm
	npm ci --no-audit --no-fund

benchmarks/.venv/installed: benchmarks/peers/requirements.txt
	@sh scripts/make_venv.sh benchmarks/.venv
	benchmarks/$(INSTALL) --requirement $<
	@touch $@

benchmarks/node_modules/.package-lock.json: benchmarks/package-lock.json
	@sh scripts/require.sh node npm
	cd benchmarks && npm ci --no-audit --no-fund
