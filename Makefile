# Every Cargo command sees the whole workspace, so that dependencies are built once, with one set of features.
RUN := cargo run --locked --quiet --bin
# Cargo builds an example with the tests' features, so the demo and the benchmark reuse the tests' Wasm runtime.
RUN_EXAMPLE := cargo run --locked --quiet --example
TEST := cargo test --locked --workspace
WASM := wasm32-wasip1
POLICIES := $(notdir $(wildcard policies/*))
# The commit of each release whose policy crates must still compile: 0.1.0.
RELEASED_COMMITS := 07522d253ff4248853b1ad5b3c4e9e747d12fccf
FUZZ_TARGETS ?= $(basename $(notdir $(wildcard fuzz/targets/*.rs)))
FUZZ_SECONDS ?= 600
# The release of Cluster API whose CRDs `make schema` is given.
CAPI_RELEASE := v1.13
SCHEMA_TABLE = $(RUN) capi-schema-table -- --release $(CAPI_RELEASE) --output shared/schema/src/table.rs \
	--crds "$(or $(CRD_DIR),$(error CRD_DIR must name a folder with Cluster API's CRDs))"
FLAG_TABLES = $(RUN) capi-flag-tables -- --tables policies/kubeadm-config/src/facts/generated.rs $(abspath $(KUBE_BIN_DIRS))

.PHONY: build demo test test-kwctl test-kubeadm test-jinja check-flags e2e e2e-registry e2e-chart e2e-cluster bench fuzz push lint generate wasm-target
.PHONY: test-chart check-interface

build: wasm-target ## Write the annotated modules to dist/
	$(RUN) xtask -- build

demo: build ## Run the modules on examples/
	@echo "The first run compiles a Wasm runtime, which takes some minutes."
	$(RUN_EXAMPLE) demo

test: build ## Run every test that needs only Rust, and the cases under kwctl if it is on PATH
	$(TEST)
	@if command -v kwctl >/dev/null; then $(MAKE) --no-print-directory -o build test-kwctl; \
	else echo "NOT RUN: the cases under kwctl, which is not on PATH"; fi

test-kwctl: build ## Run the cases under real kwctl
	$(TEST) --test kwctl -- --ignored

test-kubeadm: ## Compare the rules on addresses, values and phases with real kubeadm
	$(TEST) --test kubernetes address_rules -- --ignored --nocapture
	$(TEST) --test kubeadm -- --ignored --nocapture

test-jinja: ## Compare the Jinja rule with real Jinja2, which python3 must have
	$(TEST) --test jinja -- --ignored --nocapture

.PHONY: test-cost
test-cost: build ## Count the instructions of requests that are built to be costly
	$(TEST) --test cost -- --ignored --nocapture

.PHONY: test-shells
test-shells: ## Compare the script rule with real bash and dash
	$(TEST) --test shells -- --ignored --nocapture

.PHONY: test-cloud-init
test-cloud-init: ## Compare bootstrap-format with cloud-init's library, which python3 must be able to import
	$(TEST) --test cloud_init -- --ignored --nocapture

.PHONY: test-templates
test-templates: ## Compare Go templates with results of real Go: make test-templates TEMPLATE_VECTORS=FILE
	TEMPLATE_VECTORS="$(abspath $(or $(TEMPLATE_VECTORS),$(error TEMPLATE_VECTORS must name a file of vectors)))" \
		$(TEST) --test template_vectors -- --ignored --nocapture

test-chart: ## Render the chart with real Helm
	$(TEST) --test chart -- --ignored --skip an_api_server

check-interface: wasm-target ## Compile the released policy crates against today's shared crates
	for commit in $(RELEASED_COMMITS); do $(RUN) xtask -- check-released-crates $$commit || exit; done

check-flags: ## Compare the flag tables with real programs: make check-flags KUBE_BIN_DIRS="1.33/bin 1.34/bin"
	KUBE_BIN_DIRS="$(abspath $(KUBE_BIN_DIRS))" $(TEST) --test kubernetes flag_table -- --ignored --nocapture
	KUBE_BIN_DIRS="$(abspath $(KUBE_BIN_DIRS))" $(TEST) --test flag_values -- --ignored --nocapture
	$(FLAG_TABLES) --check

.PHONY: flag-tables
flag-tables: ## Rewrite the tables of flags, gates and plugins, asking the programs in KUBE_BIN_DIRS
	$(FLAG_TABLES)

e2e: ## Run the three tiers below
	@missing=; for program in docker-registry etcd helm kube-apiserver kubectl policy-server; do \
		command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	if [ -n "$$missing" ]; then echo "not on PATH:$$missing" >&2; exit 1; fi
	$(MAKE) --no-print-directory e2e-registry e2e-chart e2e-cluster

e2e-registry: build ## Push to a real registry, and pull back
	$(TEST) --test registry -- --ignored --nocapture --skip kwctl
	@if command -v kwctl >/dev/null; then $(TEST) --test registry kwctl -- --ignored --nocapture; \
	else echo "NOT RUN: pulling a module with kwctl, which is not on PATH"; fi

e2e-chart: ## Install the chart on a real API server; needs CRD_DIR
	$(TEST) --test chart -- --ignored

e2e-cluster: build ## Run kubectl against a real API server and policy-server; needs CRD_DIR
	$(TEST) --test cluster -- --ignored --nocapture

.PHONY: e2e-capi e2e-capi-needs
e2e-capi: e2e-capi-needs build ## Run Cluster API's real controllers under the policies; needs CAPI_DIR and CRD_DIR
	$(TEST) --config "target.'cfg(unix)'.runner='e2e/loopback-only'" --test capi -- --ignored --nocapture

e2e-capi-needs:
	@missing=; for program in capd-manager etcd helm ip kube-apiserver kube-controller-manager kubeadm-bootstrap-manager \
		kubeadm-control-plane-manager kubectl manager policy-server unshare; do \
		command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	status=0; \
	[ -z "$$missing" ] || { echo "not on PATH:$$missing" >&2; status=1; }; \
	[ -d "$(CAPI_DIR)/config/crd/bases" ] || { echo "CAPI_DIR must name a checkout of Cluster API" >&2; status=1; }; \
	[ -d "$(CRD_DIR)" ] || { echo "CRD_DIR must name a folder with Kubewarden's CRDs" >&2; status=1; }; \
	exit $$status

bench: build ## Measure the modules and capi-check; MANIFESTS and CLASSES may name folders to measure as well
	$(RUN) xtask -- baselines
	cargo build --locked --quiet --release --package capi-check
	$(RUN_EXAMPLE) bench -- $(MANIFESTS)

# Naming the target keeps the coverage flags away from build scripts.
FUZZ_HOST = $(shell rustc --print host-tuple)
FUZZ_BUILT = fuzz/target/$(FUZZ_HOST)/fuzz
FUZZ_FLAGS = --cfg fuzzing -Cpasses=sancov-module \
	$(addprefix -Cllvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table trace-compares)
fuzz: ## Run each fuzz target for FUZZ_SECONDS; needs a C++ compiler
	RUSTFLAGS="$(FUZZ_FLAGS)" cargo build --locked --manifest-path fuzz/Cargo.toml --target-dir fuzz/target \
		--profile fuzz --target $(FUZZ_HOST) --bins --examples
	$(FUZZ_BUILT)/examples/seeds
	mkdir -p fuzz/artifacts
	for target in $(FUZZ_TARGETS); do \
		$(FUZZ_BUILT)/$$target fuzz/corpus/$$target -dict=fuzz/words.dict -max_len=8192 -timeout=10 -close_fd_mask=2 \
			-artifact_prefix=$(CURDIR)/fuzz/artifacts/$$target- -max_total_time=$(FUZZ_SECONDS) || exit; \
	done

push: build ## Publish the modules, and write dist/published.yaml: make push REGISTRY=host/path
	@test -n "$(REGISTRY)" || { echo "usage: make push REGISTRY=registry.example.com/capi-policies" >&2; exit 2; }
	$(RUN) capi-publish -- $(PUSH_FLAGS) "$(REGISTRY)"

.PHONY: package package-checker package-policies test-package
package: package-checker package-policies ## Write archives of capi-check, the modules and the chart to dist/package/

package-checker: ## Only capi-check; CHECKER_TARGET may name a Rust target
	$(RUN) xtask -- package-checker $(if $(CHECKER_TARGET),--target "$(CHECKER_TARGET)")

package-policies: build ## Only the modules and the chart; PUBLISHED may name the file that `make push` wrote
	$(RUN) xtask -- package-policies $(if $(PUBLISHED),--published "$(PUBLISHED)")

test-package: package ## Use the archives outside the checkout, and through the GitHub action and the pre-commit hook
	$(TEST) --test package -- --ignored

lint: wasm-target ## Check formatting, and run clippy natively and for Wasm
	cargo fmt --all --check
	cargo fmt --manifest-path fuzz/Cargo.toml --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir target --all-targets -- -D warnings
	cargo clippy --locked --target $(WASM) --all-targets $(addprefix -p ,capi-budget capi-gotemplate capi-model capi-schema capi-topology capi-yaml capi-engine capi-baseline $(POLICIES)) -- -D warnings

generate: ## Rewrite the files that derive from the declarations
	$(RUN) xtask -- generate

.PHONY: schema check-schema
schema: ## Rewrite the table of Cluster API's fields from the CRDs in CRD_DIR
	$(SCHEMA_TABLE)

check-schema: ## Fail if that table does not match the CRDs in CRD_DIR
	$(SCHEMA_TABLE) --check

wasm-target:
	@test -d "$$(rustc --print target-libdir --target $(WASM))" || rustup target add $(WASM)
