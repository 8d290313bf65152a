# The options that differ from one compiler to another.

if(MSVC)
    # /W3 and more would report each conversion between Qt's sizes and the standard library's.
    add_compile_options(/W2 /utf-8 /permissive- /Zc:preprocessor /bigobj $<$<BOOL:${SIGHTGLASS_WERROR}>:/WX>)
    set(unoptimised /Od)
else()
    # Members left out of a designated initializer take their defaults, which is the point of using one.
    add_compile_options(-Wall -Wextra -Wno-missing-field-initializers $<$<BOOL:${SIGHTGLASS_WERROR}>:-Werror>)
    set(unoptimised -O0)
endif()
if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
else()
    set(position_independent -fPIC)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # g++ 12 reports these inside std::string and std::variant for correct code (GCC bugs 105329, 80635).
    add_compile_options(-Wno-restrict -Wno-maybe-uninitialized)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # It reports that the stable algorithms of libstdc++ 12 call a deprecated function of their own.
    add_compile_options(-Wno-deprecated-declarations)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Qt needs -fPIC, under which g++ otherwise inlines no function that another library could replace.
    add_compile_options(-fno-semantic-interposition)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    # It takes each source of a batch for a header.
    add_compile_options(-Wno-subobject-linkage)
endif()
