# make            builds build/vidwall and the libraries
# make run        installs what is missing, builds, and plays the demo wall (or ARGS)
# make test       installs what is missing, and runs the tests under ASan and UBSan
# make test-tsan  runs the tests that race under ThreadSanitizer
# make lint       checks the C, the scripts (or FILES) and the compiled shaders
# make format     formats the C
# ONLY=REGEX picks tests by name. The files cmake/*.mk add the other targets.

MAKEFLAGS += --no-print-directory
CCACHE = $(shell command -v ccache)
CONFIGURE = cmake -S . -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER_LAUNCHER=$(CCACHE)
# Optimised a little, with assertions.
TEST_OPTIONS = -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-g -O1' -DVIDWALL_TESTS=ON \
	-DVIDWALL_EXAMPLES=ON -DVIDWALL_WERROR=ON
PICK_TESTS = $(if $(ONLY),-R '$(ONLY)')

.PHONY: all run test configure-test test-tsan lint format clean

all:
	$(CONFIGURE) -B build
	cmake --build build

run:
	@tools/install-packages build run
	@$(MAKE) all
	build/vidwall $(ARGS)

configure-test:
	@tools/install-packages build run test
	$(CONFIGURE) -B build-test $(TEST_OPTIONS) -DVIDWALL_SANITIZE=address,undefined,float-cast-overflow

test: configure-test
	cmake --build build-test
	tools/test-env tools/run-tests build-test $(PICK_TESTS)

test-tsan:
	@tools/install-packages build run test
	$(CONFIGURE) -B build-tsan $(TEST_OPTIONS) -DVIDWALL_SANITIZE=thread
	cmake --build build-tsan --target race_tests
	tools/test-env tools/run-tests build-tsan -L race $(PICK_TESTS)

lint:
	@tools/install-packages build test lint
	tools/compile-shaders --check
	tools/lint $(FILES)

format:
	@tools/install-packages lint
	tools/lint --fix $(FILES)

clean:
	rm -rf build build-*/

include $(wildcard cmake/*.mk)
