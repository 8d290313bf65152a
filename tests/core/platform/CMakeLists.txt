# The other tests use the functions of this system. These use the ones for every system but Linux.
set(platform ${PROJECT_SOURCE_DIR}/core/platform)
file(GLOB sources CONFIGURE_DEPENDS ${platform}/plain/*.cpp ${platform}/*.cpp)
add_library(plain_platform STATIC ${sources} ${platform}/child_process.h)
set_target_properties(plain_platform PROPERTIES AUTOMOC ON)
target_link_libraries(plain_platform PUBLIC Qt6::Core)
sightglass_test(plain_platform USES qt LINKS plain_platform)
