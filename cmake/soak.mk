# make soak-losses  loses the device a thousand times under sixteen streams, watching memory

.PHONY: soak-losses

# Without sanitizers or the validation layer, whose own memory grows.
soak-losses:
	@tools/install-packages build run test
	$(CONFIGURE) -B build-soak -DVIDWALL_TESTS=ON
	cmake --build build-soak --target soak_losses
	build-soak/soak_losses
