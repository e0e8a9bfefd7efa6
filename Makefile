PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LOCK := uv pip compile --quiet --universal --python-version 3.11 --generate-hashes --no-header

# The tests start Python hundreds of times, and should not compile the grader each time.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint image image-test lock

# The examples are our own code, so they may run unconfined on a machine that cannot confine.
demo: ISOLATION = $(shell GRADER_ENGINE=none $(BIN)/grader doctor >/dev/null && echo auto || echo none)
demo: $(VENV)/requirements.installed
	rm -rf build/demo
	$(BIN)/grader grade examples/class/ivaroga.py -a regression --isolation $(ISOLATION) \
	  --json build/demo/report.json --html build/demo/feedback.html
	$(BIN)/grader batch examples/class -a regression --isolation $(ISOLATION) \
	  --roster examples/roster.csv --out build/demo/class
	$(BIN)/grader export build/demo/class --gradebook examples/gradebook.csv --column Regression \
	  --out build/demo/upload.csv

test: $(VENV)/requirements-dev.installed
	$(BIN)/pytest -n auto --dist loadfile

lint: $(VENV)/requirements-dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

image: $(VENV)/requirements.installed
	$(BIN)/grader image
	mkdir -p build
	"$$($(BIN)/grader image --print-engine)" run --rm --network none --read-only --tmpfs /tmp \
	  --cap-drop ALL --user "$$(id -u)" -v "$$PWD/examples/class:/work:ro" \
	  scratch-grader grade ivaroga.py -a regression --json - > build/report.json
	$(BIN)/grader convert build/report.json --to markdown --out -

image-test: $(VENV)/requirements-dev.installed
	$(BIN)/pytest tests/container/engine

# Needs uv. It keeps the locked versions; to raise them, delete the locks first.
lock:
	$(LOCK) pyproject.toml --output-file requirements.lock
	$(LOCK) pyproject.toml --extra dev --constraint requirements.lock --output-file requirements-dev.lock

$(VENV)/%.installed: %.lock pyproject.toml
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.13")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --require-hashes --requirement $<
	$(BIN)/pip install --quiet --no-deps --editable .
	touch $@
