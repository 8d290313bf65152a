include(GNUInstallDirs)
if(APPLE OR WIN32)
    include(cmake/MacAndWindows.cmake)
    return()
endif()

set(share ${CMAKE_INSTALL_DATADIR})
set(CMAKE_INSTALL_DOCDIR ${share}/doc/sightglass)

install(TARGETS sightglass sightglass-cli)
install(FILES sightglass.desktop DESTINATION ${share}/applications)
install(FILES org.sightglass.Sightglass.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES mime-type.xml DESTINATION ${share}/mime/packages RENAME sightglass.xml)
install(FILES ../resources/logo.svg DESTINATION ${share}/icons/hicolor/scalable/apps RENAME sightglass.svg)
foreach(program sightglass sightglass-cli)
    install(FILES completion.bash DESTINATION ${share}/bash-completion/completions RENAME ${program})
    install(FILES completion.fish DESTINATION ${share}/fish/vendor_completions.d RENAME ${program}.fish)
endforeach()
install(FILES completion.zsh DESTINATION ${share}/zsh/vendor-completions RENAME _sightglass)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ../docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The manual pages are made from --help, so they cannot fall behind the programs.
find_program(HELP2MAN help2man)
if(HELP2MAN AND NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT man1/sightglass.1.gz
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-pages.sh ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} man1
        DEPENDS sightglass sightglass-cli man-pages.sh)
    add_custom_target(man_pages ALL DEPENDS man1/sightglass.1.gz)
    install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/man1 DESTINATION ${CMAKE_INSTALL_MANDIR})
else()
    message(STATUS "There will be no manual pages, which need help2man.")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME sightglass)
set(CPACK_PACKAGE_CONTACT "The Sightglass authors <maintainers@sightglass.invalid>"
    CACHE STRING "The maintainer that the package names")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"A chat, an approval console and a visual debugger for agents that speak
AG-UI, LangGraph, Google ADK, A2A, the Vercel AI SDK, Agent Relay or mngr, and
for coding agents that speak ACP. The command line runs, records, checks,
tests, compares and replays the same conversations.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these as plugins, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "ca-certificates, fonts-inter, fonts-jetbrains-mono, fonts-lmodern, fonts-material-design-icons-iconfont, \
fonts-noto-color-emoji, libsecret-1-0, qt6-image-formats-plugins, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "fonts-noto-cjk")

# Debian wants a changelog in every package, though the history is in git.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(CONFIGURE OUTPUT changelog CONTENT
"sightglass (${PROJECT_VERSION}) unstable; urgency=medium

  * Version ${PROJECT_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
find_program(GZIP gzip)
if(GZIP)
    execute_process(COMMAND ${GZIP} --best --no-name --force changelog WORKING_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/changelog.gz DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

include(CPack)
