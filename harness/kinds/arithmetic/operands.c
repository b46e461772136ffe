#include "kinds/arithmetic/operands.h"

#include "base/random.h"

enum {
    MOST_SETS = 6000, /* more than the pairs of any type */
    FEW_SETS = 128
};

static bool is_bit_position(const struct overload *overload, uint32_t operand)
{
    return !overload->is_conversion && operations[overload->operation].operands[operand] == TYPE_SCALAR_UINT;
}

static size_t value_count(const struct overload *overload, uint32_t operand)
{
    return is_bit_position(overload, operand) ? scalar_width(overload->type) + 1
                                              : scalar_corner_count(overload_operand_type(overload, operand));
}

/* Fills in the result, and tells whether all devices must give it. They may flush denormal floats, but not
 * denormal doubles. */
static bool settle(const struct overload *overload, struct operand_set *set)
{
    set->result = overload_apply(overload, set->operands);
    if (set->result.certainty == RESULT_IF_DENORMAL)
        return overload->type != SCALAR_FLOAT && overload_result_type(overload) != SCALAR_FLOAT;
    return set->result.certainty == RESULT_EXACT || set->result.certainty == RESULT_NAN;
}

static struct operand_set combination(const struct overload *overload, uint64_t number)
{
    struct operand_set set = {0};
    for (uint32_t operand = overload_arity(overload); operand-- > 0;) {
        const size_t index = number % value_count(overload, operand);
        number /= value_count(overload, operand);
        set.operands[operand] = is_bit_position(overload, operand)
                                    ? index
                                    : scalar_corner(overload_operand_type(overload, operand), index);
    }
    return set;
}

static size_t calls_per_pass(const struct operand_table *table)
{
    return divide_up(table->set_count, table->overload->lanes);
}

static uint64_t combination_count(const struct overload *overload)
{
    uint64_t count = 1;
    for (uint32_t operand = 0; operand < overload_arity(overload); operand++)
        count *= value_count(overload, operand);
    return count;
}

uint64_t operand_table_most_bytes(const struct overload *overload)
{
    const uint64_t sets = min_u64(combination_count(overload), MOST_SETS);
    return max_u64(sets, (uint64_t)FEW_SETS * overload->lanes) * sizeof(struct operand_set);
}

struct operand_table operand_table_of(const struct overload *overload, struct arena *arena)
{
    const uint64_t combinations = combination_count(overload);
    const bool sampled = combinations > MOST_SETS;
    const size_t tried = sampled ? MOST_SETS : combinations;

    struct operand_table table = {overload, arena_alloc(arena, tried, sizeof *table.sets), 0, 0};
    for (size_t i = 0; i < tried; i++) {
        table.sets[table.set_count] = combination(overload, sampled ? random_at(overload->lanes, i) : i);
        table.set_count += settle(overload, &table.sets[table.set_count]);
    }
    table.calls = calls_per_pass(&table) * (table.set_count <= FEW_SETS ? overload->lanes : 1);
    return table;
}

/* Each pass over the sets moves them on by a lane. */
static struct operand_set set_in_lane(const struct operand_table *table, size_t call, uint32_t lane)
{
    const uint32_t lanes = table->overload->lanes;
    const size_t pass = call / calls_per_pass(table);
    return table->sets[(call % calls_per_pass(table) * lanes + (lane + pass) % lanes) % table->set_count];
}

struct operand_set operand_table_at(const struct operand_table *table, size_t call, uint32_t lane)
{
    const struct overload *overload = table->overload;
    struct operand_set set = set_in_lane(table, call, lane);
    if (overload_operand_lanes(overload, overload_arity(overload) - 1) == overload->lanes)
        return set;
    /* The scalars come from another lane in each call, so that none of their values is passed over. */
    const struct operand_set lender = set_in_lane(table, call, (uint32_t)(call % overload->lanes));
    for (uint32_t operand = 0; operand < overload_arity(overload); operand++)
        if (overload_operand_lanes(overload, operand) == 1)
            set.operands[operand] = lender.operands[operand];
    return settle(overload, &set) ? set : lender;
}
