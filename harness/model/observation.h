/* What a test saw go wrong. Kinds and the device layer observe; model/judge.h alone gives verdicts. */
#pragma once

#include "base/base.h"

enum symptom {
    SYMPTOM_NONE,
    SYMPTOM_WRONG_DATA,  /* data was computed wrongly, lost or overwritten */
    SYMPTOM_WRONG_CODE,  /* a call returned another code than it must, success included */
    SYMPTOM_WRONG_VALUE, /* a query or an advertised limit breaks its rule */
    SYMPTOM_BUILD,       /* a built-in kernel did not compile */
    SYMPTOM_REFUSED,     /* a resource error that the retries did not cure */
    SYMPTOM_LEAK,        /* something grows, or capacity sinks, without bound */
    SYMPTOM_NO_RECOVERY, /* work that fits is still refused after memory was released */
    SYMPTOM_CRASH,
    SYMPTOM_HANG,
    SYMPTOM_DEGRADED,    /* permitted, but it hurts users */
    SYMPTOM_UNSUPPORTED, /* the test cannot run on this device or within the budget */
    SYMPTOM_MISTAKE,     /* not the driver's fault: the case's, the harness's or the machine's */
};

enum rule_class {
    RULE_REQUIRED,
    RULE_ROBUSTNESS,
    RULE_CASE,
    RULE_INJECTED
};

struct rule {
    enum rule_class type;
    const char *text; /* one sentence */
    const char
        *link; /* required rules: an anchor in the API specification ("clCreateBuffer"), or a whole URL */
    uint32_t since; /* the first version that requires it: 300 for 3.0; 0 for all */
    uint32_t until; /* the last such version; 0 for all */
};

struct observation {
    enum symptom symptom;
    struct rule rule;
    const char *message; /* one line */
    const char *call;    /* the OpenCL function concerned, or NULL */
    int32_t code;        /* what it returned */
    bool injected;       /* an error of our own making led to it */
    bool modest;         /* the work was below an eighth of every limit */
};

/* By `enum symptom`, then NULL. */
extern const char *const symptom_names[];
/* By `enum rule_class`, then NULL. */
extern const char *const rule_class_names[];
