sightglass_program(sightglass USES widgets LINKS ui_shell)

include(GNUInstallDirs)
install(TARGETS sightglass)
install(FILES ${PROJECT_SOURCE_DIR}/packaging/sightglass.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/logo.svg
    DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps RENAME sightglass.svg)
