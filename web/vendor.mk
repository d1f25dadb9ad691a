# Refreshes the copies of htmx that the pages load. Only this target needs npm.
HTMX_VERSION = 4.0.1
VENDOR = web/handrail_web/static/vendor

.PHONY: vendor
vendor:
	set -e; scratch=$$(mktemp -d); trap 'rm -rf "$$scratch"' EXIT; \
	npm pack --silent --pack-destination "$$scratch" htmx.org@$(HTMX_VERSION); \
	tar -xzf "$$scratch"/htmx.org-$(HTMX_VERSION).tgz -C "$$scratch"; \
	cd "$$scratch"/package; \
	cp dist/htmx.min.js dist/ext/hx-ws.min.js LICENSE "$(CURDIR)/$(VENDOR)"
