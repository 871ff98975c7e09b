# Writes OUTPUT, a C table of the lessons in this folder, so that the program needs no files.
# en/NN-name.md and zh/NN-name.md become the lesson `name`, in the order of NN. The first
# digit is its track, from 1.
file(GLOB files RELATIVE ${CMAKE_CURRENT_LIST_DIR}/en ${CMAKE_CURRENT_LIST_DIR}/en/*.md)
set(texts "")
set(rows "")
foreach(file ${files})
  string(REGEX REPLACE "^[0-9]+-(.*)\\.md$" "\\1" name ${file})
  string(SUBSTRING ${file} 0 1 track)
  string(MAKE_C_IDENTIFIER ${name} id)
  foreach(language en zh)
    file(READ ${CMAKE_CURRENT_LIST_DIR}/${language}/${file} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
    string(APPEND texts "static const unsigned char ${id}_${language}[] = {${bytes}0};\n")
  endforeach()
  string(APPEND rows "    {\"${name}\", ${track} - 1, {${id}_en, ${id}_zh}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"player/library.h\"\n${texts}"
                     "const Lesson LESSONS[] = {\n${rows}};\n"
                     "const size_t LESSON_COUNT = COUNT_OF(LESSONS);\n")
