/* What can be told from OpenCL C source without a compiler. It depends on no driver, so a driver's wrong
 * answer cannot turn into a mistake in the case. */
#pragma once

#include "base/strbuf.h"
#include "device/parameter.h"
#include "testlib/element.h"

/* Looks for a character outside comments and strings that is not ASCII, and describes the first. */
bool source_has_stray_character(const char *source, struct strbuf *description);

/* Whether the identifier stands anywhere outside comments. */
bool source_mentions(const char *source, const char *word);

struct signature {
    bool known;
    size_t count;
    struct parameter *parameters;
};

/* Known only where the kernel is declared once, in words that no macro can change. */
struct signature source_signature(struct arena *arena, const char *source, const char *options,
                                  const char *kernel);

struct value_type {
    const struct element *element; /* NULL for a struct, void, or anything else that cannot be told */
    uint32_t lanes;
};

/* What a type's name stands for, through the source's plain typedefs. */
struct value_type source_type(const char *source, const char *name);
/* Whether the name is that of an image or a sampler. */
bool source_type_is_opaque(const char *name);
