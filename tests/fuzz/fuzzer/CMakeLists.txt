sightglass_library(fuzz_entry USES widgets LINKS fuzz_targets)
# Every build compiles it, so that it stays in step, but only clang has the rest of the program.
if(SIGHTGLASS_FUZZ)
    add_executable(fuzzer $<TARGET_OBJECTS:fuzz_entry>)
    target_link_libraries(fuzzer PRIVATE fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
