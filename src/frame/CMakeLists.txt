target_sources(vidwall_core PRIVATE color.c describe.c format.c frame.c marks.c pool.c)
