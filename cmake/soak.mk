# make soak         plays 64 streams through losses, resizes and reconnects, for MINUTES (30)
# make soak-losses  loses the device a thousand times under sixteen streams, watching memory

MINUTES = 30

.PHONY: soak soak-losses configure-soak

# Without sanitizers or the validation layer, whose own memory grows.
configure-soak:
	@tools/install-packages build run test
	$(CONFIGURE) -B build-soak -DVIDWALL_TESTS=ON

soak: configure-soak
	cmake --build build-soak --target soak_wall
	VIDWALL_SOAK_MINUTES=$(MINUTES) build-soak/soak_wall

soak-losses: configure-soak
	cmake --build build-soak --target soak_losses
	build-soak/soak_losses
