cmake_minimum_required(VERSION 3.20...3.31)
project(wordlace LANGUAGES CXX)

option(WORDLACE_WERROR "Treat compiler warnings as errors" OFF)
set(WORDLACE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(_native PRIVATE native)

if(MSVC)
  target_compile_options(_native PRIVATE /utf-8 /W4 /wd4324 $<$<BOOL:${WORDLACE_WERROR}>:/WX>)
else()
  target_compile_options(_native PRIVATE -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion
                                         $<$<BOOL:${WORDLACE_WERROR}>:-Werror>)
  # Fused multiply-adds round differently, so a seed would give another fill on Arm or with AVX-512.
  target_compile_options(_native PRIVATE -ffp-contract=off)
endif()

if(WORDLACE_SANITIZE)
  target_compile_options(_native PRIVATE -fsanitize=${WORDLACE_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  # Checked indexing: in libstdc++, in libc++ 16, and in later libc++.
  target_compile_definitions(_native PRIVATE _GLIBCXX_ASSERTIONS
    $<IF:$<VERSION_LESS:${CMAKE_CXX_COMPILER_VERSION},18>,_LIBCPP_ENABLE_ASSERTIONS=1,_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE>)
  # The bindings are slow to optimise, and take no time to run.
  list(FILTER sources INCLUDE REGEX "(bindings|module)\\.cpp$")
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -O0)
  target_compile_options(nanobind-static PRIVATE -O0)
  target_link_options(_native PRIVATE -fsanitize=${WORDLACE_SANITIZE})
endif()

install(TARGETS _native LIBRARY DESTINATION wordlace)
