# cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build
cmake_minimum_required(VERSION 4.4)
project(takt_examples LANGUAGES CXX)

find_package(takt REQUIRED)

foreach(example barbershop job_shop machine_repair)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE takt::engine)
endforeach()
