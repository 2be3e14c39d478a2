target_link_options(${test} PRIVATE
    "LINKER:--wrap=os_alloc,--wrap=os_free,--wrap=os_alloc_pages,--wrap=os_free_pages")
