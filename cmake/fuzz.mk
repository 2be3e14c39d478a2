# make fuzz  runs each of FUZZERS for FUZZ_SECONDS; what fails is left in build-fuzz/

FUZZERS = frame options layout url subtitles
FUZZ_SECONDS = 60

.PHONY: fuzz

fuzz:
	@tools/install-packages build run test fuzz
	$(CONFIGURE) -B build-fuzz -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=Debug \
		-DCMAKE_C_FLAGS_DEBUG='-g -O1' -DVIDWALL_TESTS=ON \
		-DVIDWALL_SANITIZE=fuzzer-no-link,address,undefined
	cmake --build build-fuzz --target fuzzers
	for name in $(FUZZERS); do \
		mkdir -p build-fuzz/corpus/$$name && \
		build-fuzz/fuzz_$$name -max_total_time=$(FUZZ_SECONDS) -timeout=60 -verbosity=0 \
			-print_funcs=0 -print_final_stats=1 -artifact_prefix=build-fuzz/$$name- \
			build-fuzz/corpus/$$name tests/fuzz/seeds/$$name || exit; \
	done
