target_sources(${test} PRIVATE ${PROJECT_SOURCE_DIR}/src/media/lag.c)
