/* One running test, as a kind sees it.
 *
 * The test owns every OpenCL object and all scratch memory, and releases them when the kind returns.
 * Its first observation sticks and turns later calls into no-ops, so a kind needs no cleanup ladder: it
 * checks test_ok() only to leave a loop, or before it trusts data that a call should have delivered. Handles
 * are never NULL, even from a call that failed or was not made.
 *
 * Every call is traced, may have an error injected, and is retried by the case's policy. Every command's
 * event is checked when it ends. After a failed event the runner calls the kind again from the start, so a
 * kind keeps no state outside its test. */
#pragma once

#include "base/arena.h"
#include "model/codes.h"
#include "model/exchange.h"
#include "model/info.h"
#include "model/observation.h"

struct test;

bool test_ok(const struct test *test);
bool test_saw_wrong_data(const struct test *test);
const struct device_info *test_device(const struct test *test);
/* Scratch memory that lasts as long as the test. */
struct arena *test_arena(struct test *test);
/* Page-aligned and zeroed, for data that the driver is given. It outlives the test's OpenCL objects. With
 * `guard_pages: end` it is aligned only for the largest vector type. */
void *test_host_memory(struct test *test, size_t size);
/* The same for an array whose size the case chose: it then ends right at the guard page, however that aligns
 * it. */
void *test_host_array(struct test *test, size_t size);
/* Says that every object which was given this memory has been released. Once a few MiB have come together,
 * it waits for the test's commands, if no user event is in the way, and frees them. */
void test_release_host_memory(struct test *test, void *memory);
/* The host memory that this test may use, in bytes: at least what its kind estimated. */
uint64_t test_budget(const struct test *test);
/* Whether the case ships with the harness. A user's kernel that does not build is the user's mistake. */
bool test_is_builtin(const struct test *test);
struct data_exchange *test_exchange(struct test *test);
/* Tells the supervisor that a long stretch without OpenCL calls is not a hang. */
void test_progress(struct test *test);
/* Has the worker replaced after this test, whatever its verdict. */
void test_taint(struct test *test);

/* The rule that the case states, or else the kind's own. */
const struct rule *test_rule(const struct test *test);
/* For what the case itself expects: the rule that it states, or else the rule `case`. */
const struct rule *test_case_rule(const struct test *test);

/* Observations. Only the first counts. */
void test_observe(struct test *test, enum symptom symptom, const struct rule *rule, const char *format, ...)
    PRINTF_LIKE(4);
void test_skip(struct test *test, const char *format, ...) PRINTF_LIKE(2);
void test_mistake(struct test *test, const char *format, ...) PRINTF_LIKE(2);
/* For a check that has found wrong data, and was then cut short by a refused call or a failed event: takes
 * back the retry or the refusal, so that the wrong data can be observed. */
void test_overrule_refusal(struct test *test);
/* Something permitted that hurts users. The test goes on, and ends as `warn` unless worse follows. */
void test_warn(struct test *test, const char *format, ...) PRINTF_LIKE(2);
/* The message of a pass, for what its reader must know, such as checks that were skipped. */
void test_note(struct test *test, const char *format, ...) PRINTF_LIKE(2);
/* A further line under the message, for the diagnosis or for the record. */
void test_detail(struct test *test, const char *format, ...) PRINTF_LIKE(2);

/* A test that ends with neither bytes nor facts checked is an `error`. */
void test_checked_bytes(struct test *test, uint64_t bytes);
void test_checked_fact(struct test *test);

/* Lets calls work again after an observation, to gather evidence for test_detail(). Nothing in between
 * changes the observation. test_diagnosis_end() tells whether all of those calls succeeded and nothing was
 * observed. */
void test_diagnosis_begin(struct test *test);
bool test_diagnosis_end(struct test *test);

/* Measurements go to the journal at once, so they survive a crash, and a reproducer can read them by name. */
void test_measure(struct test *test, const char *name, double value, const char *unit);
void test_measure_limit(struct test *test, const char *name, uint64_t advertised, uint64_t achieved);
/* `values[k]` is the amount after `rounds[k]` rounds. */
void test_measure_curve(struct test *test, const char *name, const char *unit, const double *rounds,
                        const double *values, size_t count);

/* A probe is for calls that may fail. Between its begin and its end, the first call or event that fails is
 * not judged: it makes the remaining calls no-ops, and is handed to the kind. A probe that enqueues a command
 * does not answer for those from before it. Probes do not nest. */
enum probe_mode {
    PROBE_ONCE,    /* nothing is retried */
    PROBE_RETRIED, /* a refused call is first repeated with the remedies that keep the test as it is */
};

struct probe {
    cl_int code;      /* CL_SUCCESS where nothing failed */
    const char *call; /* the call that failed, or else the last one made */
    bool in_event;    /* the call returned success, and its event failed */
    bool blocking;    /* it was a blocking transfer */
};

void probe_begin(struct test *test, enum probe_mode mode);
struct probe probe_end(struct test *test);
/* Counts a fact as checked where the probe ended in one of `codes`, and observes a wrong code otherwise. */
void probe_expect(struct test *test, struct probe probe, const cl_int *codes, size_t count,
                  const struct rule *rule);
/* Treats a probe's failure as if there had been no probe: a resource error is a refusal, any other a wrong
 * code. */
void probe_escalate(struct test *test, struct probe probe);

/* Runs `body` on `count` host threads at once. Each gets a test of its own, with its own queue and objects,
 * on the same context. It may use the parent's buffers and programs. What they observe and check comes back
 * to `test`. */
void test_in_threads(struct test *test, size_t count,
                     void (*body)(struct test *test, size_t index, void *shared), void *shared);
