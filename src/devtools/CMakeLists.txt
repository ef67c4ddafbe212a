include(WebPlayer)

cantrip_layer(devtools USES session)
target_link_libraries(cantrip_devtools PRIVATE cantrip_web_player dep::json)

file(GLOB_RECURSE templates CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/templates/*)
cantrip_embed(cantrip_devtools template_files ${PROJECT_SOURCE_DIR}/runtime/templates ${templates})

cantrip_embed(cantrip_devtools licence_files ${PROJECT_SOURCE_DIR}/packaging
  ${PROJECT_SOURCE_DIR}/packaging/licences.txt)
cantrip_embed(cantrip_devtools test_api_files ${PROJECT_SOURCE_DIR}/runtime/testing
  ${PROJECT_SOURCE_DIR}/runtime/testing/api.lua)
cantrip_embed(cantrip_devtools test_declaration_files ${PROJECT_SOURCE_DIR}/runtime/testing
  ${PROJECT_SOURCE_DIR}/runtime/testing/declarations.lua)
cantrip_embed(cantrip_devtools flame_graph_files ${CMAKE_CURRENT_SOURCE_DIR}/profile
  ${CMAKE_CURRENT_SOURCE_DIR}/profile/flame_graph.html)
