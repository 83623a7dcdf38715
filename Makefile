# Every Cargo command sees the whole workspace, so that dependencies are built once, with one set of features.
RUN := cargo run --locked --quiet --bin
TEST := cargo test --locked --workspace
WASM := wasm32-wasip1
POLICIES := $(notdir $(wildcard policies/*))

.PHONY: build demo test test-kwctl lint generate wasm-target

build: wasm-target ## Write the annotated modules to dist/
	$(RUN) xtask -- build

demo: build ## Run the modules on examples/
	@echo "The first run compiles a Wasm runtime, which takes some minutes."
	$(RUN) demo

test: build ## Run every test that needs only Rust, and the cases under kwctl if it is on PATH
	$(TEST)
	@if command -v kwctl >/dev/null; then $(MAKE) --no-print-directory -o build test-kwctl; \
	else echo "NOT RUN: the cases under kwctl, which is not on PATH"; fi

test-kwctl: build ## Run the cases under real kwctl
	$(TEST) --test kwctl -- --ignored

lint: wasm-target ## Check formatting, and run clippy natively and for Wasm
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	cargo clippy --locked --target $(WASM) --all-targets $(addprefix -p ,capi-model capi-yaml capi-engine $(POLICIES)) -- -D warnings

generate: ## Rewrite the files that derive from the declarations
	$(RUN) xtask -- generate

wasm-target:
	@test -d "$$(rustc --print target-libdir --target $(WASM))" || rustup target add $(WASM)
