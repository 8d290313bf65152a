find_package(Qt6 REQUIRED COMPONENTS DBus)
sightglass_library(ui_approvals USES widgets LINKS core_inbox ui_requests)
target_link_libraries(ui_approvals PRIVATE Qt6::DBus)
