target_link_options(${test} PRIVATE
    "LINKER:--wrap=gpu_backend_get,--wrap=os_window_open,--wrap=os_window_close,--wrap=os_window_get_state")
