# One cmocka program for each tests/unit/test_*.c, built into unit/.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(unit_common INTERFACE)
target_include_directories(unit_common INTERFACE tests/unit)
target_link_libraries(unit_common INTERFACE deskhand_core PkgConfig::cmocka)

platform_sources(support_sources tests/unit/support/*.c)
add_library(unit_support OBJECT ${support_sources})
target_link_libraries(unit_support PRIVATE unit_common)

file(GLOB files CONFIGURE_DEPENDS tests/unit/test_*.c)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_executable(${name} "${file}")
    target_link_libraries(${name} PRIVATE unit_common unit_support)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY unit)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 120)
endforeach()
