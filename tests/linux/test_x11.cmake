target_sources(${test} PRIVATE ${folder}/child.c)
set(labels race)
set(restrictions cpu_scaling)
