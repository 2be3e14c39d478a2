# Builds ../host.c against each of the installed package's targets in FORMS.
cmake_minimum_required(VERSION 3.16)
project(host C)

find_package(vidwall 0.1 REQUIRED COMPONENTS ${FORMS})
foreach(form IN LISTS FORMS)
    add_executable(host-${form} ../host.c)
    target_link_libraries(host-${form} PRIVATE vidwall::${form})
    if(form MATCHES "media")
        target_compile_definitions(host-${form} PRIVATE WITH_MEDIA)
    endif()
endforeach()
