add_library(takt_ui STATIC)
takt_sources(takt_ui)
set_target_properties(takt_ui PROPERTIES AUTOMOC ON)
target_link_libraries(takt_ui PUBLIC takt::engine Qt6::Widgets Qt6::Svg PRIVATE Qt6::Charts cgif)
target_compile_definitions(takt_ui PRIVATE TAKT_VERSION="${PROJECT_VERSION}")
# The window's time is spent inside Qt and the engine, and it compiles twice as fast this way.
target_compile_options(takt_ui PRIVATE -O1)

# Each is found under its path in the project, such as ":/resources/icons/queue.svg".
file(GLOB bundled CONFIGURE_DEPENDS style/*.qss ${PROJECT_SOURCE_DIR}/resources/icons/*.svg
     ${PROJECT_SOURCE_DIR}/resources/examples/*.takt ${PROJECT_SOURCE_DIR}/resources/examples/halls/*.svg
     ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/images/*.png)
qt_add_resources(takt_ui bundled PREFIX / BASE ${PROJECT_SOURCE_DIR} FILES ${bundled})
