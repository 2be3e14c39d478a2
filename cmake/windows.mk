# make windows       cross-builds into build-windows/, with the library for 32 bits in x86/ and without zimg in small/
# make test-windows  checks those, and runs the tests on each Direct3D (RUNS picks; see tools/test-windows)
# In MSYS2 both build for, and run on, that Windows itself.

.PHONY: windows test-windows windows-tools

WINDOWS_OPTIONS = -DCMAKE_BUILD_TYPE=Release -DVIDWALL_EXAMPLES=ON -DCMAKE_C_FLAGS=-s

ifdef MSYSTEM

windows:
	$(CONFIGURE) -B build-windows $(WINDOWS_OPTIONS) -DCMAKE_SHARED_LINKER_FLAGS=-static-libgcc
	cmake --build build-windows

test-windows:
	$(CONFIGURE) -B build-windows-test $(TEST_OPTIONS) -DVIDWALL_WERROR=OFF
	cmake --build build-windows-test
	RUNS='$(or $(RUNS),d3d11 level10 d3d12)' tools/test-windows $(PICK_TESTS)

else

FOR_X64 = --toolchain cmake/mingw-x64.cmake
FOR_X86 = --toolchain cmake/mingw-x86.cmake -DVIDWALL_MEDIA=OFF

windows-tools:
	@tools/install-packages windows
	@tools/windows-deps x64 >/dev/null
	@tools/windows-deps x86 >/dev/null

windows: windows-tools
	$(CONFIGURE) -B build-windows $(FOR_X64) $(WINDOWS_OPTIONS)
	cmake --build build-windows
	$(CONFIGURE) -B build-windows/x86 $(FOR_X86) $(WINDOWS_OPTIONS)
	cmake --build build-windows/x86
	$(CONFIGURE) -B build-windows/small $(FOR_X64) $(WINDOWS_OPTIONS) -DVIDWALL_MEDIA=OFF \
		-DVIDWALL_CPU_SCALING=OFF
	cmake --build build-windows/small --target vidwall_msvc

test-windows: windows
	@tools/install-packages run test
	$(CONFIGURE) -B build-windows-test $(FOR_X64) $(TEST_OPTIONS)
	cmake --build build-windows-test
	$(CONFIGURE) -B build-windows-test/x86 $(FOR_X86) $(TEST_OPTIONS)
	cmake --build build-windows-test/x86 --target test_pixels test_walls test_win32_window \
		test_direct3d_host test_direct3d_hooks
	tools/test-env bash tests/windows/check_release.sh
	RUNS='$(RUNS)' tools/test-env tools/test-windows $(PICK_TESTS)

endif
