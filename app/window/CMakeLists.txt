sightglass_program(sightglass USES widgets LINKS core_platform_desktop ui_diagrams ui_shell)
set_target_properties(sightglass PROPERTIES
    WIN32_EXECUTABLE ON
    MACOSX_BUNDLE ON
    MACOSX_BUNDLE_BUNDLE_NAME Sightglass
    MACOSX_BUNDLE_GUI_IDENTIFIER org.sightglass.Sightglass
    MACOSX_BUNDLE_BUNDLE_VERSION ${PROJECT_VERSION}
    MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
