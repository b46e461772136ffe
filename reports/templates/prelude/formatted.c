static char formatted_text[8192];
#define formatted(...) (snprintf(formatted_text, sizeof formatted_text, __VA_ARGS__), formatted_text)
