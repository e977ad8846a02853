PYTHON ?= python3
BIN := .venv/bin
SOURCES := setup.py $(shell find src -name '*.py' -o -name '*.pxd' -o -name '*.h')
INSTALL := $(BIN)/pip install -qq --disable-pip-version-check --no-compile
# The tests start the command hundreds of times, so Python must be allowed to keep its bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --quiet --numprocesses auto --maxprocesses 4
FUZZ_SECONDS ?= 600

# Stops unless the programs $1 are there. $2 says how Debian gets them.
needs = for program in $1; do PATH=$$PATH:/usr/games command -v $$program >/dev/null || \
	{ echo "This needs $1, and $$program is missing. On Debian: $2"; exit 1; }; done

.PHONY: build demo serve test test-programs laws has-programs test-lowest lint wheel-check bench bench-collection bench-filters bench-threads chart bench-variants bench-page bench-repair bench-prose fit-weights bench-mating bench-accuracy fuzz fuzz-short clean

build: .venv/built .venv/installed

.venv/created:
	@echo "Making the environment .venv"
	@$(PYTHON) -m venv .venv
	@$(INSTALL) 'setuptools>=77' 'Cython>=3.3,<4'
	@touch $@

# Only the modules whose source has changed are compiled again, or all if a .pxd has changed.
.venv/built: .venv/created $(SOURCES)
	@echo "Translating changed modules to C (a minute or two for all, with the compiler)"
	@$(BIN)/python setup.py --quiet build_ext --inplace
	@$(BIN)/python -m compileall -q src cli
	@touch $@

.venv/installed: pyproject.toml | .venv/built
	@echo "Installing Rokade and its dependencies"
	@$(INSTALL) --no-build-isolation --editable .
	@touch $@

.venv/with-%: pyproject.toml | .venv/installed
	@echo "Installing what the extra '$*' needs"
	@$(BIN)/python -c "import tomllib; print(*tomllib.load(open('pyproject.toml', 'rb'))['project']['optional-dependencies']['$*'], sep='\n')" >$@.txt
	@$(INSTALL) --requirement $@.txt
	@touch $@

demo: build
	$(BIN)/rokade validate fixtures/club.pgn
	$(BIN)/rokade translate fixtures/verslag.html
	$(BIN)/rokade export fixtures/club.pgn -o build/games.parquet --moves build/moves.parquet

serve: build .venv/with-web
	$(BIN)/rokade serve

test: build .venv/with-test
	$(PYTEST) -m 'not needs_programs'

test-programs: build .venv/with-test has-programs .venv/tools
	PATH=$$PATH:$(CURDIR)/.venv/tools/bin $(PYTEST) -m needs_programs

laws: build .venv/with-test
	@$(call needs,pgn-extract,apt-get install pgn-extract)
	$(PYTEST) tests/roads $(if $(FILES),--games $(FILES))

has-programs:
	@$(call needs,chromium chromedriver firefox-esr pgn-extract stockfish,apt-get install chromium chromium-driver firefox-esr fonts-dejavu-core pgn-extract stockfish)

# Biome and TypeScript check the page, geckodriver drives Firefox, and actionlint checks the workflow.
.venv/tools: | .venv/created
	@$(call needs,micromamba npm,apt-get install npm; micromamba comes from mamba.readthedocs.io)
	micromamba create --yes --quiet --prefix $(CURDIR)/$@ --override-channels -c conda-forge actionlint biome geckodriver
	npm install --silent --no-save --no-package-lock --prefix $@ typescript@5.9
	touch $@

lint: .venv/with-lint .venv/with-test .venv/tools
	.venv/tools/bin/biome ci --error-on-warnings cli/rokade_cli/web/static
	.venv/tools/node_modules/.bin/tsc --project cli/rokade_cli/web
	.venv/tools/bin/actionlint .github/workflows/release.yml
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	! $(BIN)/radon cc --min D --exclude '*/pgn/game_end.py' src cli | grep .
	PYTHONPATH=src:cli $(BIN)/lint-imports --no-cache

wheel-check: build .venv/with-lint
	bash .ci/wheel-check

bench: build .venv/with-bench
	$(BIN)/python benchmarks/speed.py $(PGN)

bench-collection: build
	$(BIN)/python benchmarks/collection.py $(PGN)

bench-filters: build .venv/with-bench
	$(BIN)/python benchmarks/filters.py $(PGN)

bench-threads: build
	$(BIN)/python benchmarks/threads.py $(PGN)

chart: .venv/with-bench
	$(BIN)/python benchmarks/chart.py

bench-variants: build .venv/with-bench
	$(BIN)/python benchmarks/variants.py

bench-page: build .venv/with-bench
	$(BIN)/python benchmarks/page.py $(ARTICLE)

bench-repair: build .venv/with-bench
	$(BIN)/python benchmarks/repairs.py $(PGN)

bench-prose: build .venv/with-bench
	$(BIN)/python benchmarks/prose.py $(PGN)

fit-weights: build .venv/with-bench
	$(BIN)/python benchmarks/fit_weights.py $(PGN)

bench-mating: build .venv/with-bench
	$(BIN)/python benchmarks/mating.py $(POSITIONS)

bench-accuracy: build .venv/with-test
	PYTHONPATH=tests $(BIN)/python benchmarks/accuracy.py $(PGN)

fuzz: .venv/with-fuzz
	bash fuzz/run -max_total_time=$(FUZZ_SECONDS)

fuzz-short: .venv/with-fuzz
	bash fuzz/run -seed=1 -runs=5000

clean:
	rm -rf .venv build src/*.egg-info *.egg-info
	find src -name '*.so' -delete

# The tests, with every dependency at the lowest version that pyproject.toml allows.
test-lowest:
	PYTHON=$(PYTHON) bash .ci/lowest
