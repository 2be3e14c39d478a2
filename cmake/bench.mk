# make bench      builds build-bench/vidwall-bench with libplacebo beside it, and runs it (with ARGS)
# LIBPLACEBO=PREFIX takes that one instead of fetching it from conda-forge; LIBPLACEBO= does without.

LIBPLACEBO ?= $$(tools/libplacebo)

.PHONY: bench build-bench

build-bench:
	@tools/install-packages build run
	libplacebo=$(LIBPLACEBO) && $(CONFIGURE) -B build-bench -DVIDWALL_BENCH=ON -DVIDWALL_MEDIA=OFF \
		-DVIDWALL_LIBPLACEBO="$$libplacebo"
	cmake --build build-bench --target vidwall-bench

bench: build-bench
	build-bench/vidwall-bench $(ARGS)
