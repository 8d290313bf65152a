# The kinds of target in this project, and the settings that keep them quick to build.

add_compile_definitions(QT_NO_FOREACH SIGHTGLASS_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# A few precompiled headers serve every target: `std` for the pure pipeline, `qt` and `widgets`, and the
# last two again for tests, which take far longer to optimise than to run.
set(std_headers
    <algorithm> <array> <deque> <functional> <map> <memory> <optional> <set> <span> <string>
    <string_view> <unordered_map> <unordered_set> <variant> <vector>)
set(qt_headers ${std_headers} <QHash> <QList> <QObject> <QPointer> <QString> <QTimer> <QUrl>)
set(widgets_headers ${qt_headers}
    <QAbstractItemModel> <QAction> <QApplication> <QBoxLayout> <QKeyEvent> <QLabel> <QPainter>
    <QPushButton> <QStyleOption> <QTextLayout> <QWidget>)
set(qt_libraries Qt6::Core)
set(widgets_libraries Qt6::Widgets)
set(kinds std qt widgets)
if(BUILD_TESTING)
    # Qt Test's other definitions differ from folder to folder, which a shared header cannot.
    set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
    foreach(kind qt widgets)
        list(APPEND kinds ${kind}_test)
        set(${kind}_test_headers ${${kind}_headers} <QSignalSpy> <QTemporaryDir> <QTest>)
        set(${kind}_test_libraries ${${kind}_libraries} Qt6::Network Qt6::Test)
        set(${kind}_test_options ${unoptimised})
    endforeach()
endif()
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
foreach(kind ${kinds})
    add_library(pch_${kind} OBJECT ${PROJECT_BINARY_DIR}/empty.cpp)
    set_target_properties(pch_${kind} PROPERTIES UNITY_BUILD OFF)
    target_link_libraries(pch_${kind} PRIVATE ${${kind}_libraries})
    target_compile_options(pch_${kind} PRIVATE ${${kind}_options})
    target_precompile_headers(pch_${kind} PRIVATE ${${kind}_headers})
endforeach()

function(sightglass_configure target kind)
    target_precompile_headers(${target} REUSE_FROM pch_${kind})
    # The same flags as libraries get, or the compiler would refuse the precompiled header.
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    # Each test file names its helpers as it likes, and is quick to compile anyway.
    if(kind MATCHES "_test$")
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endif()
    target_compile_options(${target} PRIVATE ${position_independent} ${${kind}_options})
    # For packaging/dev/includes.mjs: a line each for the sources, the links, and the links that are passed on.
    set(property $<TARGET_PROPERTY:${target})
    file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/targets/${target}
         CONTENT "${property},SOURCES>\n${property},LINK_LIBRARIES>\n${property},INTERFACE_LINK_LIBRARIES>")
    if(NOT kind STREQUAL "std")
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
        # CMake 3.25 runs moc again when an included file changes, but not when a glob finds a new source.
        get_target_property(sources ${target} SOURCES)
        file(CONFIGURE OUTPUT ${target}_sources.cmake CONTENT "# ${sources}")
        include(${CMAKE_CURRENT_BINARY_DIR}/${target}_sources.cmake)
        target_link_libraries(${target} PUBLIC ${${kind}_libraries})
    endif()
endfunction()

# sightglass_library(NAME USES std|qt|widgets LINKS ... [SOURCES ...]): by default, every source in the calling folder.
function(sightglass_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "LINKS;SOURCES")
    if(NOT arg_SOURCES)
        file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS *.cpp *.h)
    endif()
    add_library(${name} STATIC ${arg_SOURCES})
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
    sightglass_configure(${name} ${arg_USES})
endfunction()

# sightglass_program(NAME USES qt|widgets LINKS ...): every source in the calling folder.
function(sightglass_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "LINKS")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
    add_executable(${name} ${sources})
    if(MSVC)
        target_sources(${name} PRIVATE ${PROJECT_SOURCE_DIR}/packaging/windows.manifest)
    endif()
    target_link_libraries(${name} PUBLIC ${arg_LINKS})
    if(CMAKE_CXX_FLAGS_DEBUG MATCHES "-fsanitize=thread")
        target_link_libraries(${name} PRIVATE qt_hand_overs)
    endif()
    sightglass_configure(${name} ${arg_USES})
endfunction()

# sightglass_test_library(NAME USES qt|widgets LINKS ...): code that test programs share.
function(sightglass_test_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "LINKS")
    sightglass_library(${name} USES ${arg_USES}_test LINKS ${arg_LINKS})
endfunction()

# sightglass_test(NAME USES qt|widgets LINKS ...): one program for the test classes of a folder.
function(sightglass_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "USES" "LINKS")
    sightglass_program(test_${name} USES ${arg_USES}_test LINKS test_main_${arg_USES} ${arg_LINKS})
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300)
endfunction()

# sightglass_interop_test(NAME USES qt|widgets LINKS ...): a test that needs the peers of ./dev interop.
function(sightglass_interop_test name)
    sightglass_test(interop_${name} ${ARGN})
    set_target_properties(test_interop_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    # They share the servers, and some look at all the threads there.
    set_tests_properties(interop_${name} PROPERTIES LABELS interop RUN_SERIAL ON TIMEOUT 600)
    add_dependencies(interop_tests test_interop_${name})
endfunction()

# sightglass_benchmark(NAME USES qt|widgets LINKS ...): an optimised program that only ./dev bench builds.
function(sightglass_benchmark name)
    sightglass_program(bench_${name} ${ARGN})
    set_target_properties(bench_${name} PROPERTIES EXCLUDE_FROM_ALL ON UNITY_BUILD OFF)
    add_dependencies(benchmarks bench_${name})
endfunction()

# Adds each folder below the calling one that has a CMakeLists.txt.
function(sightglass_add_folders)
    file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(list ${lists})
        cmake_path(GET list PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endfunction()
