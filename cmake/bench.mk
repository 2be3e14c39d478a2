# make bench      builds build-bench/vidwall-bench with libplacebo beside it, and runs it (with ARGS)
# make bench-decode CLIP=FILE  times hardware decoding of that file beside FFmpeg alone
# LIBPLACEBO=PREFIX takes that one instead of fetching it from conda-forge; LIBPLACEBO= does without.

LIBPLACEBO ?= $$(tools/libplacebo || echo "bench: going on without libplacebo" >&2)

.PHONY: bench build-bench bench-decode

build-bench:
	@tools/install-packages build run
	libplacebo=$(LIBPLACEBO) && $(CONFIGURE) -B build-bench -DVIDWALL_BENCH=ON -DVIDWALL_MEDIA=OFF \
		-DVIDWALL_LIBPLACEBO="$$libplacebo"
	cmake --build build-bench --target vidwall-bench

bench: build-bench
	build-bench/vidwall-bench $(ARGS)

bench-decode:
	@tools/install-packages build run
	$(CONFIGURE) -B build-bench -DVIDWALL_BENCH=ON -DVIDWALL_MEDIA=ON
	cmake --build build-bench --target vidwall-bench-decode
	build-bench/vidwall-bench-decode $(CLIP)
