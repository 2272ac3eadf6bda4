cmake_minimum_required(VERSION 3.25)
project(takt VERSION 0.1.0 LANGUAGES CXX DESCRIPTION "Discrete-event simulator")

option(TAKT_WINDOW "Build the desktop application" ON)
option(TAKT_TESTS "Build the tests and benchmarks" ON)
option(TAKT_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${TAKT_WERROR})
# Designated initializers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
# Qt's `emit` and `slots` macros would break engine headers.
add_compile_definitions(QT_NO_KEYWORDS)

include(GNUInstallDirs)
include(cmake/sources.cmake)

add_subdirectory(engine)
if(TAKT_WINDOW)
  find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets Charts Svg)
  add_subdirectory(ui)
endif()
add_subdirectory(app)
if(TAKT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
