foreach(kind qt widgets)
    add_library(test_main_${kind} STATIC suite.cpp main_${kind}.cpp)
    target_link_libraries(test_main_${kind} PUBLIC core_text)
    sightglass_configure(test_main_${kind} ${kind}_test)
endforeach()
set_source_files_properties(suite.cpp PROPERTIES
    COMPILE_DEFINITIONS TEST_DATA_DIR="${PROJECT_SOURCE_DIR}/tests/data")
sightglass_add_folders()
