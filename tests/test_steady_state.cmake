target_link_options(${test} PRIVATE -Wl,--wrap=os_alloc,--wrap=os_alloc_pages)
set(restrictions no_in_place no_import cpu_scaling)
