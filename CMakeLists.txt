cmake_minimum_required(VERSION 3.18)
project(keystep VERSION 0.1.0 LANGUAGES C)

option(BUILD_TESTING "Build the tests (needs cmocka)" ON)
option(KEYSTEP_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(KEYSTEP_STRICT "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wformat=2
                    -Wstrict-prototypes -Wmissing-prototypes -Wundef -Wvla)
if(KEYSTEP_STRICT)
  add_compile_options(-Werror)
endif()
if(KEYSTEP_SANITIZE)
  # Sanitizers cannot see inside an arena, so this build gives every block its own malloc.
  add_compile_definitions(KEYSTEP_ARENA_MODE=ARENA_PASS_THROUGH)
  add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)

# A layer is a library whose headers only the layers above it can see: views -> sim -> core.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  add_library(keystep_${name} STATIC ${sources})
  target_include_directories(keystep_${name} PUBLIC ${PROJECT_SOURCE_DIR}/${name})
  target_link_libraries(keystep_${name} PUBLIC ${ARGN})
endfunction()

add_layer(core m)

pkg_check_modules(MD4C REQUIRED IMPORTED_TARGET md4c)
find_library(UNISTRING_LIBRARY unistring REQUIRED)
add_layer(sim keystep_core PkgConfig::MD4C ${UNISTRING_LIBRARY})

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
