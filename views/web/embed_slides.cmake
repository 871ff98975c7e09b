# Writes OUTPUT, a C file with all of an exported page but its slides.
cmake_minimum_required(VERSION 3.18)
include(${CMAKE_CURRENT_LIST_DIR}/join.cmake)

join_document(slides.js layout)
string(HEX "${html}" hex)
string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
file(WRITE ${OUTPUT} "#include \"export/slides.h\"\nconst unsigned char SLIDES_PAGE[] = {${bytes}0};\n")
