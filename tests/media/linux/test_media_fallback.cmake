include(${CMAKE_CURRENT_LIST_DIR}/../support/media.cmake)
set(labels race)
target_sources(${test} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/decoder_double.c)
target_link_libraries(${test} PRIVATE vidwall_media_objects)
foreach(name vw_wall_get_stats_sized vw_stream_acquire_sized avcodec_send_packet avcodec_receive_frame
        av_hwframe_transfer_data direct_open_device direct_survives direct_lend)
    target_link_options(${test} PRIVATE LINKER:--wrap=${name})
endforeach()
