target_sources(vidwall_core PRIVATE color.c copy.c describe.c format.c frame.c marks.c pool.c)
