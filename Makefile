PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
# Tests against a running site often wait, so three at a time suit even two cores.
# Reordered, the slow files of few tests would all be left for the end.
PYTEST := $(BIN)/pytest --numprocesses 3 --dist loadfile --no-loadscope-reorder
LOCALE := batak_site/locale
TRANSLATIONS := $(patsubst %.po,%.mo,$(wildcard $(LOCALE)/*/LC_MESSAGES/*.po))
INSTALLED := .venv/installed
INSTALLED_DEV := .venv/installed-dev

.PHONY: run install test test-quick test-services test-deployment test-server test-image
.PHONY: lint lock messages icons screenshot

run: install
	exec $(BIN)/python manage.py serve --port $(PORT)

install: $(INSTALLED) $(TRANSLATIONS)

test: install $(INSTALLED_DEV)
	$(PYTEST) $(ARGS)

# For daily work: all that needs no running site.
test-quick: install $(INSTALLED_DEV)
	$(PYTEST) -m 'not site' $(ARGS)

# All that uses the database, again on a throw-away PostgreSQL and Redis. A browser sees no difference,
# and test_services.py has run on them already.
test-services: install $(INSTALLED_DEV)
	$(BIN)/python -m tests.support.servers $(PYTEST) -m database --ignore tests/browser \
		--ignore tests/batak_site/test_services.py $(ARGS)

# The wheel, the stack, backups and a short chaos run. Their clocks need a machine that is not busy.
test-deployment: install $(INSTALLED_DEV)
	$(BIN)/pytest --numprocesses 2 --dist loadfile tests/deployment $(ARGS)

# Follows docs/running/server.md on fresh Debian systems. It needs root, debootstrap and systemd-nspawn.
test-server: install $(INSTALLED_DEV)
	$(BIN)/pytest --numprocesses 2 tests/server $(ARGS)

# Builds the Dockerfile, and runs it where only loopback exists. It needs root, debootstrap and buildah.
test-image: install $(INSTALLED_DEV)
	tests/server/build_image.sh
	unshare --net sh -c 'ip link set lo up && $(BIN)/pytest tests/server/image.py $(ARGS)'

lint: install $(INSTALLED_DEV) node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	npx tsc
	npm run --silent browsers
	npx prettier --check game/static batak_site/static
	$(BIN)/python manage.py makemigrations --check --dry-run

# Pins every package that the .in files lead to, for all systems. ARGS=--upgrade takes the newest.
lock: $(INSTALLED)
	$(BIN)/pip install --quiet uv==0.13.15
	for name in requirements requirements-dev; do \
		$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-strip-extras \
			--custom-compile-command 'make lock' $$name.in --output-file $$name.txt $(ARGS) || exit; \
	done

# Collects new strings into the Turkish catalogues. This alone needs GNU gettext.
messages: $(INSTALLED)
	for domain in django djangojs; do \
		$(BIN)/python manage.py makemessages --locale tr --domain $$domain --no-location \
			--no-obsolete --ignore node_modules --ignore tests || exit; \
	done

# Draws the home screen's icons from icon.svg. This alone needs rsvg-convert. A phone rounds the
# full-bleed ones itself, so their corners are filled with the icon's brass.
icons:
	cd batak_site/static/site && for size in 192 512; do \
		rsvg-convert icon.svg --width $$size --output icons/icon-$$size.png || exit; \
	done && for size in 180 512; do \
		rsvg-convert icon.svg --width $$size --background-color '#f0bd5a' \
			--output icons/full-bleed-$$size.png || exit; \
	done

# Plays a match on a scratch site, for the README's picture.
screenshot: install $(INSTALLED_DEV)
	$(BIN)/python -m tests.browser.screenshot docs/table.webp

$(INSTALLED): requirements.txt
	test -x $(BIN)/pip || { $(PYTHON) deploy/check_system.py && $(PYTHON) -m venv .venv; }
	$(BIN)/pip install --quiet --requirement $<
	touch $@

$(INSTALLED_DEV): requirements-dev.txt $(INSTALLED)
	$(BIN)/pip install --quiet --requirement $<
	touch $@

%.mo: %.po | $(INSTALLED)
	$(BIN)/pybabel --quiet compile --input-file $< --output-file $@

node_modules: package-lock.json
	npm ci
	touch $@
