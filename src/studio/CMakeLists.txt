cantrip_layer(studio USES devtools)

cantrip_embed(cantrip_studio default_settings_files ${CMAKE_CURRENT_SOURCE_DIR}/settings
  ${CMAKE_CURRENT_SOURCE_DIR}/settings/default_settings.txt)

set(system ${PROJECT_SOURCE_DIR}/runtime/system)
file(GLOB files CONFIGURE_DEPENDS ${system}/*.lua ${system}/*.p8)
cantrip_embed(cantrip_studio system_files ${system} ${files})

set(carts ${PROJECT_SOURCE_DIR}/carts)
file(GLOB files CONFIGURE_DEPENDS ${carts}/*.lua ${carts}/*.p8)
cantrip_embed(cantrip_studio shipped_files ${carts} ${files})

file(GLOB editor CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/system/editor/*.lua)
cantrip_embed(cantrip_studio editor_files ${PROJECT_SOURCE_DIR}/runtime/system/editor ${editor})
