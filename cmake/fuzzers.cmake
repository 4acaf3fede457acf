# One libFuzzer program for each tests/fuzz/*.c, built into fuzzers/ by the target `fuzzers`.

add_custom_target(fuzzers)
file(GLOB files CONFIGURE_DEPENDS tests/fuzz/*.c)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    # Other compilers only compile it, which keeps it within reach of the linter.
    if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
        add_executable(fuzz_${name} "${file}")
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
        set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY fuzzers)
    else()
        add_library(fuzz_${name} OBJECT "${file}")
    endif()
    target_link_libraries(fuzz_${name} PRIVATE unit_common unit_support)
    add_dependencies(fuzzers fuzz_${name})
endforeach()
