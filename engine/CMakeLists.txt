find_package(Boost 1.74 REQUIRED)
find_package(EXPAT REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS i18n uc)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)

add_library(takt_engine STATIC)
add_library(takt::engine ALIAS takt_engine)
takt_sources(takt_engine)
# The kinds of block share most of their headers, so they are compiled in few units.
foreach(unit "facility" "generator;queue;machine_group;component" "stock;take;put" "conveyor;transport" "batch;delay;join;release;seize;sink;split;unbatch")
  list(TRANSFORM unit REPLACE "(.+)" "blocks/\\1/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  list(GET unit 0 first)
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP engine_blocks_${first})
endforeach()
# Lets the compiler clamp two draws at a time.
set_source_files_properties(random/durations.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
set_source_files_properties(io/study_workbook.cpp PROPERTIES COMPILE_DEFINITIONS TAKT_VERSION="${PROJECT_VERSION}")
# Packing neighbouring fields into vectors, and guessing at virtual calls, cost the inner loops more than they save.
target_compile_options(takt_engine PRIVATE -fno-tree-slp-vectorize -fno-devirtualize-speculatively)
target_compile_features(takt_engine PUBLIC cxx_std_23)
target_include_directories(takt_engine PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                              $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/library/include>)
target_link_libraries(takt_engine PUBLIC Boost::headers fmt::fmt Threads::Threads
                                  PRIVATE EXPAT::EXPAT ICU::i18n ICU::uc ZLIB::ZLIB csv zip
                                          xlsxwriter $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_target_properties(takt_engine PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(takt_engine PRIVATE -fno-semantic-interposition -fno-math-errno)
