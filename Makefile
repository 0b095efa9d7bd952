# Every target sets up .venv first: from environment.yml if micromamba, mamba or conda is on the
# PATH, and otherwise with venv and pip. `make book CONDA=` takes the pip route regardless.
CONDA ?= $(firstword $(foreach tool,micromamba mamba conda,$(shell command -v $(tool))))
# Exits with 0 only on a Python that pyproject.toml allows.
SUPPORTED := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))'
PYTHON ?= $(firstword $(foreach name,python3 python3.11 python3.12 python3.13,\
	$(shell $(name) $(SUPPORTED) 2>/dev/null && echo $(name))) python3)
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
NOTEBOOKS := $(BIN)/python -m cltc_book.building.notebooks
READY := .venv/.ready

.PHONY: book test setup peers lint installs browse manual numbers reference clean

# A .venv whose Python is unsupported, or gone, is made again.
ifneq ($(shell $(BIN)/python $(SUPPORTED) 2>/dev/null && echo yes),yes)
.PHONY: .venv/.created
endif

book: $(READY)
	$(BIN)/cltc build $(ARGS)

test: $(READY)
	$(BIN)/python -m pytest -q --numprocesses logical $(ARGS)

# Also installs JupyterLab, and brings each chapter's .py and .ipynb into step.
setup: $(READY)
	$(INSTALL) ".[jupyter]"
	$(NOTEBOOKS)

# The libraries that the speed chapter races against. faiss has no wheels for macOS before 15.
peers: $(READY)
	$(INSTALL) ".[peers]"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The tests that need a package index and the model hub, which `make test` must do without.
installs: $(READY)
	$(BIN)/python -m pytest -q .ci/test_installing.py

# Opens every page of the built book in Chromium.
browse: book
	CLTC_HTML=_build/html $(BIN)/python -m pytest -q tests/book/test_in_browser.py tests/book/test_rows_and_figures.py

# Runs the commands that the pages show, at a small size. It is quicker after `make book`.
manual: $(READY)
	$(BIN)/python -m pytest -q --numprocesses logical .ci/test_manual.py .ci/test_walkthrough.py $(ARGS)

# Declares the chapters' code to be that of the stored run, and writes its numbers into the text.
numbers: $(READY)
	$(BIN)/python -m cltc_book.building.published
	$(BIN)/python -m cltc_book.findings.headline
	CLTC_UPDATE_NUMBERS=1 $(BIN)/python -m pytest -q tests/book/prose

# Replaces the stored run. See book/contributing.md for what it needs.
reference: peers
	$(BIN)/cltc build --scale paper --strict $(ARGS)
	rm -rf book/results
	cp -R _build/results book/results
	rm book/results/.cltc-written
	$(MAKE) numbers

clean:
	rm -rf _build

.venv/.created:
ifeq ($(strip $(CONDA)),)
	@$(PYTHON) $(SUPPORTED) || { echo "$(PYTHON) is not Python 3.11, 3.12 or 3.13:" \
		"install one, or micromamba, or name one with PYTHON=" >&2; exit 1; }
	rm -rf .venv
	$(PYTHON) -m venv .venv
else
	rm -rf .venv
	CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$(CONDA)" env create --prefix "$(CURDIR)/.venv" --file environment.yml
endif
	touch $@

$(READY): .venv/.created pyproject.toml constraints.txt
	$(INSTALL) ".[test]"
	$(NOTEBOOKS)
	touch $@
