# make dotnet        builds the binding and its samples, and packs it into build-dotnet/feed/
# make test-dotnet   tests it on Linux, the control under Wine, and the packages from a new project
# make bench-dotnet  times the same work from C# and from C (with ARGS)

.PHONY: dotnet dotnet-linux dotnet-win-x64 dotnet-win-x86 test-dotnet bench-dotnet

DOTNET_RELEASE = --configuration Release -maxCpuCount:1

dotnet-linux:
	@tools/install-packages build run dotnet
	$(CONFIGURE) -B build
	cmake --build build --target vidwall_media dotnet_bench_peer

dotnet-win-x64: windows-tools
	$(CONFIGURE) -B build-dotnet-x64 $(FOR_X64) $(WINDOWS_OPTIONS) -DVIDWALL_TESTS=ON
	cmake --build build-dotnet-x64 --target vidwall_media

dotnet-win-x86: windows-tools
	@tools/windows-deps x86 --player >/dev/null
	$(CONFIGURE) -B build-dotnet-x86 $(FOR_X86) $(WINDOWS_OPTIONS) -DVIDWALL_MEDIA=ON
	cmake --build build-dotnet-x86 --target vidwall_media

dotnet: dotnet-linux dotnet-win-x64 dotnet-win-x86
	tools/dotnet-stage
	tools/dotnet build bindings/dotnet $(DOTNET_RELEASE)
	tools/dotnet pack bindings/dotnet $(DOTNET_RELEASE) --no-build -p:PackageOutputPath='$(CURDIR)/build-dotnet/feed'

test-dotnet: dotnet
	@tools/install-packages test
	cmake --build build-dotnet-x64 --target dotnet_direct3d_peer
	tools/test-env tools/dotnet-test

bench-dotnet: dotnet-linux
	tools/dotnet build bindings/dotnet/bench $(DOTNET_RELEASE)
	LD_LIBRARY_PATH=build tools/dotnet build-dotnet/bin/Vidwall.Bench/release/Vidwall.Bench.dll $(ARGS)
