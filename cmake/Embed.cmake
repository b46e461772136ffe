# Script: writes OUTPUT, a C file that holds FILES (separated by |) as the table of base/embedded.h.
string(REPLACE "|" ";" FILES "${FILES}")
set(index 0)
foreach(path IN LISTS FILES)
    file(READ ${path} hex HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
    string(APPEND texts "static const char file${index}[] = \"${bytes}\";\n")
    string(APPEND rows "    {\"${path}\", file${index}, sizeof file${index} - 1},\n")
    math(EXPR index "${index} + 1")
endforeach()
file(WRITE ${OUTPUT} "#include \"base/embedded.h\"\n${texts}"
                     "const struct embedded_file embedded_files[] = {\n${rows}    {NULL, NULL, 0}};\n")
