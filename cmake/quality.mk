# make quality ARGS='hdr|scaling|deinterlacing CLIP...'  compares pictures with libplacebo's and FFmpeg's

.PHONY: quality

quality: build-bench
	@tools/install-packages quality
	cmake --build build-bench --target quality_render
	bench/quality/compare.py build-bench/quality_render $(ARGS)
