# make install          builds, and installs into PREFIX (/usr/local); DESTDIR is honoured
# make package          makes build/vidwall_*.deb
# make package-windows  makes build-windows/vidwall-*.zip
# make test-install     uses all of those from outside the checkout, and checks includes and links

.PHONY: install package package-windows test-install

install: all
	cmake --install build $(if $(PREFIX),--prefix '$(PREFIX)')

package:
	@tools/install-packages build package
	@$(MAKE) all
	cd build && cpack

package-windows: windows
	cd build-windows && cpack

test-install: package package-windows
	@tools/install-packages run test
	VIDWALL_BUILD=build bash tests/install/test_sources.sh
	VIDWALL_BUILD=build tools/test-env bash tests/install/test_linux.sh
	VIDWALL_BUILD=build-windows tools/test-env bash tests/install/test_windows.sh
