// Preprocessed, this is the arguments that make `atomcheck run` execute each case in cases.h.

#include "list.h"

// clang-format off
#define band_op and
#define bor_op or
#define bxor_op xor
#define add_op add
#define sub_op sub
#define min_op min
#define max_op max
#define inc_op inc
#define dec_op dec
#define xchg_op xchg
#define update_op xchg
#define cmpxchg_op cas
#define ARGUMENTS(CLASS, OP, T) --function call::OP##_ --op OP##_op --type T
EACH_CASE(ARGUMENTS)
