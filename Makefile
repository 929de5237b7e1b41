MODULES := . sdkv2 sdkcompat examples bench
OTHER_TARGETS := windows/amd64 darwin/arm64 linux/386
GOLANGCI_LINT_VERSION := v2.12.2
GOLANGCI_LINT := $(CURDIR)/.tools/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(CURDIR)/.tools/actionlint-$(ACTIONLINT_VERSION)/actionlint

# The CLIs to run, separated by colons. PROVIDERMUX_CLIS overrides the choice.
WITH_CLIS = PROVIDERMUX_CLIS=$${PROVIDERMUX_CLIS:-$$(scripts/clis.sh)} && export PROVIDERMUX_CLIS

.PHONY: demo test test-module-path test-newest-sdks lint lint-workflows generate bench

demo:
	@$(WITH_CLIS) && scripts/demo.sh "$${PROVIDERMUX_CLIS%%:*}"

test:
	@$(WITH_CLIS) && for module in $(MODULES); do go -C $$module test -race -count=1 -timeout 30m ./... || exit; done

test-module-path:
	@scripts/test-module-path.sh

test-newest-sdks:
	@$(WITH_CLIS) && scripts/test-newest-sdks.sh

# Cached results hold paths, so one checkout cannot use those of another.
lint: export GOLANGCI_LINT_CACHE = $(CURDIR)/.tools/lint-cache
lint: lint-workflows $(GOLANGCI_LINT)
	@for module in $(MODULES); do (cd $$module && go vet ./... && $(GOLANGCI_LINT) run) || exit; done
	@for module in $(MODULES); do for target in $(OTHER_TARGETS); do \
		GOOS=$${target%/*} GOARCH=$${target#*/} go -C $$module vet ./... || exit; done; done

lint-workflows: $(ACTIONLINT)
	@$(ACTIONLINT) .github/workflows/*.yml

# go generate lists the files first, and would fail at one that the generator then removes.
generate:
	go run ./internal/protocol/gen

bench:
	go -C bench run ./inprocess
	@$(WITH_CLIS) && plan() { go -C bench run ./plan "$$@"; } && \
		plan -rounds 11 -workloads 4 -variants dropin,serve,sdkv2,sdkv2+concurrent,sdkv2+merged,types,sdkv2+types && \
		plan -workloads 500,17x2 -variants serve,sdkv2 && \
		plan -size small && \
		for other in "-protocol 6" "-cli 2"; do \
			plan $$other -workloads 4 -variants sdkv2,types,sdkv2+types && plan $$other -rounds 5 -workloads 500,17x2 || exit; done

$(GOLANGCI_LINT):
	GOBIN=$(dir $@) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

$(ACTIONLINT):
	GOBIN=$(dir $@) go install github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)
