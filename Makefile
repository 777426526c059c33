PYTHON ?= python3
COMPOSE ?= docker compose
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --editable
BENCHMARKS ?= stream communities communities_trust communities_speed influence influence_live \
	segments recommend people people_topics readers bluesky explorer serving interfaces

# Every process that a test starts would otherwise compile our source again.
unexport PYTHONDONTWRITEBYTECODE

# FILE reaches the shell in the environment, so neither make nor the shell reads its characters.
unexport FILE
export INPUT := $(value FILE)
FIND_INPUT = case "$$INPUT" in "~/"*) INPUT="$$HOME/$${INPUT\#"~/"}";; esac
# The container's user may not read a private file, so that comes on standard input. The folder of a
# Twitter archive is mounted.
SEND_INPUT = if test -d "$$INPUT"; then FILE="$$(CDPATH= cd -- "$$INPUT" && pwd)" $(COMPOSE) run --rm file; \
	else $(COMPOSE) run --rm -T stdin < "$$INPUT"; fi

.PHONY: run test check wheel tools bench faults soak up down constraints

run: .venv/run-installed ## Serve the demo.
	$(BIN)/flockwatch demo

test: tools ## All tests. Those on public data need FLOCKWATCH_DATASETS.
	$(BIN)/pytest --numprocesses 3 --dist loadfile

check: .venv/test-installed ## Style, types and the import contract.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

wheel: .venv/test-installed ## Build the wheel, and try it outside the checkout.
	$(BIN)/python scripts/try_wheel.py

tools: .venv/test-installed ## Kafka, Redis and the other programs that tests use.
	deploy/install-tools.sh

bench: tools .venv/bench-installed ## All benchmarks, or BENCHMARKS="stream people".
	set -e; for name in $(BENCHMARKS); do echo "== $$name"; $(BIN)/python -m benchmarks.$$name; done

faults: tools ## A hundred faults; SEED=n changes them.
	FAULTS=100 $(BIN)/pytest -s tests/system/test_faults.py -k lose_nothing

soak: tools ## Memory over half an hour.
	$(BIN)/python -m benchmarks.soak

up: ## Start the compose stack. PROFILES="demo monitoring" adds to it; FILE=path feeds it a file.
	$(if $(INPUT),@$(FIND_INPUT); test -r "$$INPUT" || { printf 'cannot read %s\n' "$$INPUT" >&2; exit 1; })
	$(COMPOSE) build api
	$(COMPOSE) up --detach --wait
	$(if $(PROFILES),$(COMPOSE) $(addprefix --profile ,$(PROFILES)) up --detach)
	$(if $(INPUT),@$(FIND_INPUT); $(SEND_INPUT))
	@address=$$($(COMPOSE) port api 8000) && \
		link=$$($(COMPOSE) exec -T api flockwatch token --link --url "http://$$address") && \
		echo "Open $$link"

down: ## Stop the compose stack, and keep its data.
	$(COMPOSE) --profile '*' down

constraints: .venv/test-installed ## Pin the newest versions that pyproject.toml allows.
	$(BIN)/uv pip compile --quiet --upgrade --universal --python-version 3.15 --extra test \
		--no-header --no-annotate --output-file constraints.txt pyproject.toml

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) . && touch $@

.venv/test-installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) '.[test]' && touch $@

# Without the pins: some peers need older versions of what we share with them.
.venv/bench-installed: .venv/test-installed
	$(BIN)/pip install --quiet --editable '.[bench]' && touch $@
